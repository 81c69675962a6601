"""Building a zoo from a table file, by placing each dinosaur under the game's own rules."""

from collections.abc import Iterator

from gamenight.common.text import one_of, quoted, slug, unknown
from gamenight.games.draftosaurus.pack.checks import OTHER_KEYS
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.species import species_meant, species_name
from gamenight.games.draftosaurus.rules.dinosaurs import (
    LAND_SPECIES,
    LARGEST_HERD,
    PLESIOSAUR,
    PTERODACTYL,
    SPECIES,
    only_species,
)
from gamenight.games.draftosaurus.rules.pens import Pen, Pyramid, Quarantine
from gamenight.games.draftosaurus.rules.zoo import Zoo
from gamenight.games.draftosaurus.view.refusals import pen_refusal, perch_refusal
from gamenight.packs.schema import Draft, Fault

_EXPANSION_OF = {PLESIOSAUR: "marina", PTERODACTYL: "aviary"}


class ZooReader:
    """Fills an empty zoo from its part of a table file, and collects the faults in `faults`.

    `who` names the zoo at the start of each fault.
    """

    def __init__(self, zoo: Zoo, printed: PrintedBoards, season: int, who: tuple[str, ...]) -> None:
        self._zoo = zoo
        self._printed = printed
        self._season = season
        self._who = who
        self.faults: list[Fault] = []

    def fill(self, typed: Draft) -> None:
        pens = self._zoo.board.pens
        printed, ids = self._printed.pens[self._season], self._printed.pen_ids[self._season]
        keys = [*ids, *OTHER_KEYS]
        key_for = {slug(pen.name): key for pen, key in zip(printed, ids, strict=True)}
        key_for |= {slug(key): key for key in keys}
        given = set()
        for word, part in typed.entries():
            key = key_for.get(slug(word))
            if key is None:
                self._fault("", self._no_such_pen(word, keys, key_for))
            elif key in given:
                self._fault("", f"{quoted(key)} is given twice. Put all of it in one place.")
            elif key in ids:
                number = ids.index(key)
                self._fill_pen(pens[number], part, f"{printed[number].name[:40]} ({key})")
            elif key == "river":
                self._fill_river(part)
            elif key != "name" and part.value:
                self._fill_expansion(key, part)
            given.add(key)

    def _fault(self, place: str, message: str) -> None:
        self.faults.append(
            Fault((*self._who, place) if place else self._who, message, "impossible-zoo")
        )

    def _no_such_pen(self, word: str, keys: list[str], key_for: dict[str, str]) -> str:
        side = self._printed.side_with_pen(word)
        if side is None:
            likely = {
                key: None for name, key in key_for.items() if f"-{slug(word)}-" in f"-{name}-"
            }
            if likely:
                return f"unknown pen {quoted(word)}. Did you mean {one_of(likely)}?"
            return unknown("pen", word, keys)
        fix = "Move it" if len(self._printed.seasons) > 1 else f'Set "side": "{side}", or remove it'
        return f"{quoted(word)} is a pen of the {side} board. {fix}."

    def _list(self, typed: Draft, place: str) -> list[Draft]:
        """The items of a list. Text counts as the words between its commas, and null as none."""
        if isinstance(typed.value, str):
            typed = Draft(typed.value.split(","))
        if typed.value is not None and not isinstance(typed.value, list):
            self._fault(place, f"must be a list in [brackets], not {quoted(typed.value)}.")
        elif typed.value and len(typed.value) > LARGEST_HERD:
            self._fault(place, f"{len(typed.value):,} given, and the limit is {LARGEST_HERD}.")
        elif any(isinstance(item, list) for item in typed.value or []):
            self._fault(
                place, "must be one list, from the bottom row up. Remove the inner brackets."
            )
            return []
        return typed.items(LARGEST_HERD)

    def _dinosaurs(self, typed: Draft, place: str) -> Iterator[tuple[int, int]]:
        """Each dinosaur's position and species. Null, or a dash, leaves a position empty."""
        for position, item in enumerate(self._list(typed, place)):
            if item.value is None or (isinstance(item.value, str) and not item.value.strip(" -")):
                continue
            try:
                yield position, SPECIES.index(species_meant(item.value))
            except ValueError as error:
                self._fault(place, str(error))

    def _fill_pen(self, pen: Pen, typed: Draft, place: str) -> None:
        faults_before = len(self.faults)
        dinosaurs = list(self._dinosaurs(typed, place))
        if len(self.faults) > faults_before:
            return  # with a dinosaur unread, the order of the rest means nothing
        by_space = isinstance(pen, Pyramid)
        size = dinosaurs[-1][0] + 1 if by_space and dinosaurs else len(dinosaurs)
        if size and isinstance(pen, Quarantine):
            self._fault(place, "its dinosaur moves before the scoring. List it where it went.")
        elif size > pen.holds:
            self._fault(place, f"{size} given, and it holds {pen.holds}. Move some to the river.")
        else:
            for position, species in dinosaurs:
                space = position if by_space else 0
                herd = self._zoo.herds[pen.number]
                if refusal := pen_refusal(pen, herd, only_species(species), space):
                    which = f"{'space' if by_space else 'dinosaur'} {position + 1}"
                    self._fault(
                        place, f"{which} cannot be a {species_name(species)}: {refusal.text}."
                    )
                    return
                self._zoo.put_in_pen(species, pen, space)

    def _fill_river(self, typed: Draft) -> None:
        for _, species in self._dinosaurs(typed, "river"):
            if species < LAND_SPECIES or self._is_on(_EXPANSION_OF[species]):
                self._zoo.put_in_river(species)
            else:
                self._fault("river", _needs(_EXPANSION_OF[species], f"a {species_name(species)}"))

    def _is_on(self, expansion: str) -> bool:
        return bool(self._printed.segments if expansion == "marina" else self._printed.spaces)

    def _fill_expansion(self, expansion: str, typed: Draft) -> None:
        if not self._is_on(expansion):
            self._fault(expansion, _needs(expansion, "this"))
        elif expansion == "marina":
            self._fill_marina(typed)
        else:
            self._fill_aviary(typed)

    def _fill_marina(self, typed: Draft) -> None:
        names = self._printed.segment_names
        if not isinstance(typed.value, dict):
            example = f"{{{quoted(names[1])}: 2}}"
            self._fault("marina", f"must count the Plesiosaurs in each segment, as in {example}.")
        words = [word for word, _ in typed.entries()]
        for at, segment in self._named(words, names[1:], "marina", "segment"):
            given = typed.entries()[at][1]
            plesiosaurs = 0 if given.value is None else given.number
            if plesiosaurs is None or not 0 <= plesiosaurs <= LARGEST_HERD:
                self._fault(
                    f"marina, {names[segment + 1][:50]}",
                    f"must be a number from 0 to {LARGEST_HERD}, not {quoted(given.value)}.",
                )
            else:
                self._zoo.put_in_marina(segment + 1, plesiosaurs)

    def _fill_aviary(self, typed: Draft) -> None:
        aviary, names = self._zoo.aviary, [space.name for space in self._printed.spaces]
        words = [item.value for item in self._list(typed, "aviary") if item.value is not None]
        waiting = [aviary.perches[n] for _, n in self._named(words, names, "aviary", "space")]
        while perch := next(filter(aviary.can_land, waiting), None):
            self._zoo.put_on_perch(perch)
            waiting.remove(perch)
        for perch in waiting:
            if refusal := perch_refusal(aviary, perch):
                self._fault(f"aviary, {names[perch.number][:50]}", f"{refusal.text}.")

    def _named(
        self, words: list[str], names: list[str], place: str, what: str
    ) -> Iterator[tuple[int, int]]:
        """For each word that is one of the names, its position among the words and the names."""
        slugs, seen = [slug(name) for name in names], set()
        for at, word in enumerate(words):
            key = Draft(word).word
            if key not in slugs:
                self._fault(place, unknown(what, word, names))
            elif key in seen:
                self._fault(place, f"{quoted(word)} is given twice. Remove one.")
            else:
                yield at, slugs.index(key)
            seen.add(key)


def _needs(expansion: str, what: str) -> str:
    return f'{what} needs its expansion. Add "{expansion}": "a" or "b" beside "side".'
