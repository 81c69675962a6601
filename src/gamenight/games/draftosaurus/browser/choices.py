"""What a seat may do in its own zoo, and what it has picked, place by place."""

from typing import NamedTuple

from gamenight.common.text import counted
from gamenight.engine.view import View
from gamenight.games.draftosaurus.browser import words
from gamenight.games.draftosaurus.browser.plan import RIVER, Plan


class Offer(NamedTuple):
    species: str
    move: str
    label: str
    gain: int


class Refusal(NamedTuple):
    species: str | None  # the one that is picked up: "" for none, and None for whichever
    why: str

    @property
    def brief(self) -> str:
        return words.in_brief(self.why)


def choices_in(view: View) -> View:
    """The part of a view that `Choices` reads. A replay's has placements, but no moves."""
    can_move = bool(view["moves"])
    return {
        "placements": view["placements"] if can_move else [],
        "closed": view["closed"] if can_move else {},
        "refusals": view["refusals"] if can_move else {},
        "swim": view["swim"],
        "can_move": can_move,
        "pick": view["pick"],
    }


class Choices:
    """Places are named as in moves, such as `river` or `pyramid 4`."""

    def __init__(self, plan: Plan, choices: View | None) -> None:
        self._plan = plan
        self._view = view = choices or {}
        self._offers: dict[tuple[bool, str], list[Offer]] = {}
        for placement in view.get("placements", []):
            _, species, place = placement["move"].split(" ", 2)
            offer = Offer(species, placement["move"], self._label(placement), placement["gain"])
            self._offers.setdefault((_is_a_perch(species, place), place), []).append(offer)
        self.pick: list[str] = (view.get("pick") or "").split(" ", 2)
        self.open_bridge: str | None = view["swim"]["to"] if view.get("swim") else None
        self.swimmers = int(self.pick[1]) if self.pick[0] == "swim" else 0
        self.can_fly = any(offer.species == "pterodactyl" for offer in self.offers(RIVER))

    def offers(self, place: str, is_a_perch: bool = False) -> list[Offer]:
        return self._offers.get((is_a_perch, place), [])

    def picked_for(self, place: str, is_a_perch: bool = False) -> str | None:
        if self.pick[0] == "place" and self.pick[2] == place:
            return self.pick[1] if _is_a_perch(*self.pick[1:]) == is_a_perch else None
        return None

    def refusals(self, place: str) -> list[Refusal]:
        by_species = self._view.get("refusals", {}).get(place, {})
        closed = self._view.get("closed", {}).get(place)
        # A pen that the die shuts, or that is full, says so once for every dinosaur.
        if closed and all(by_species.get(species, closed) == closed for species in words.ON_LAND):
            return [Refusal(None, closed)]
        at_rest = [Refusal("", closed)] if closed else []
        return at_rest + [Refusal(species, why) for species, why in by_species.items()]

    def swims(self) -> list[Offer]:
        """By the number of Plesiosaurs that swim, from none."""
        if not self.open_bridge or not self._view["can_move"]:
            return []
        name = self._plan.segments[self.open_bridge]["name"]
        offers = [Offer("plesiosaur", "stay", f"Let no Plesiosaur swim to {name}.", 0)]
        for n, gain in enumerate(self._view["swim"]["gains"][1:], 1):
            label = f"Send {counted(n, 'Plesiosaur')} to {name}: {words.gain(gain)}."
            offers.append(Offer("plesiosaur", f"swim {n}", label, gain))
        return offers

    def _label(self, placement: View) -> str:
        plan, species, place = self._plan, placement["species"], placement["place"]
        if place == RIVER:
            where = "in the river"
        elif _is_a_perch(species, place):
            where = f"on {plan.spaces[place]['name']}"
        else:
            space = f", space {placement['space']}" if placement["space"] else ""
            where = f"in {plan.pens[place].name}{space}"
        notes = [words.gain(placement["gain"]), *placement["effects"]]
        if placement["opens"]:
            notes.append(f"opens the bridge to {plan.segments[placement['opens']]['name']}")
        return f"Put the {words.NAMES[species]} {where}: {'; '.join(notes)}."


def _is_a_perch(species: str, place: str) -> bool:
    """A pen and a space of the Aviary may share an id."""
    return species == "pterodactyl" and place != RIVER
