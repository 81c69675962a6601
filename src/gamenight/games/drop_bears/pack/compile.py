"""Compiles a pack and the options into the fixed components that the rules read."""

from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, quoted, slug, unknown
from gamenight.engine.bit_sets import set_of
from gamenight.engine.pieces import pile_of
from gamenight.games.drop_bears.pack import card_text
from gamenight.games.drop_bears.pack.effects import Effect, Price, PrintedPower, When
from gamenight.games.drop_bears.pack.schema import (
    BearCard,
    DropBearsOptions,
    DropBearsPack,
    HeldPower,
    TileCard,
)
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.components import (
    BearProfile,
    CamperProfile,
    CompiledEffect,
    Condition,
    Cost,
    DropBearsBox,
    Power,
    Priority,
    Tile,
)

ABILITY_COST = 2
PANIC_AT = 4
FAINT_AT = 6
_NO_LIMIT = 999
_SAME_AS = {"furthest": "most-distance", "nearest": "fewest-distance"}
_SAME_AS |= {"expert": "most-expert", "not-expert": "fewest-expert"}


def compile_pack(pack: DropBearsPack, players: int, options: DropBearsOptions) -> DropBearsBox:
    """The components of one game. Raises `GamenightError` if an option does not fit."""
    if options.first_expert > players:
        raise GamenightError(
            f"drop-bears options: first_expert: there is no Player {options.first_expert} among "
            f"{counted(players, 'player')}. Use a lower number."
        )
    numbered = _NumberedPowers(pack)
    profiles = [
        CamperProfile(
            number,
            options.lethal_wounds,
            PANIC_AT,
            FAINT_AT,
            [[numbered.add(camper.ability, ABILITY_COST)]],
        )
        for number, camper in enumerate(pack.campers)
    ]
    for friend in pack.companions:
        abilities = [list(map(numbered.add, each)) for each in (friend.a, friend.b, friend.c)]
        limits = friend.lethal_wounds, friend.panic_at, friend.faint_at
        profiles.append(CamperProfile(len(profiles), *limits, abilities))
    bear_profiles = [numbered.bear_profile(number, bear) for number, bear in enumerate(pack.bears)]
    phases = [(0, 0), *pack.board.phases()]  # from dusk
    box = DropBearsBox(
        players=players,
        tiles=list(map(_tile, pack.tiles)),
        tile_stack=pile_of([slug(t.name) for t in pack.tiles], [0] + [1] * (len(pack.tiles) - 1)),
        deck=pile_of([slug(card.name) for card in pack.cards], [c.copies for c in pack.cards]),
        card_types=[terms.CARD_TYPES.index(card.type) for card in pack.cards],
        powers=numbered.every,
        playable=len(pack.cards) + len(pack.combinations),
        profiles=profiles,
        camper_deck=pile_of([slug(c.name) for c in pack.campers], [1] * len(pack.campers)),
        bear_profiles=bear_profiles,
        bear_deck=pile_of([slug(bear.name) for bear in pack.bears], [1] * len(bear_profiles)),
        attack_die=pile_of(terms.FACES, [list[str](pack.attack_die).count(f) for f in terms.FACES]),
        income=[income for income, _ in phases],
        spawns=[spawns for _, spawns in phases],
        target=pack.board.targets[players - 1],
    )
    box.companion = _companion(pack, players, options.companion)
    box.first_bear = 0 if options.first_game else terms.NOBODY
    box.first_expert = options.first_expert - 1
    box.start_distance = options.start_distance
    box.nearest_first = options.nearest_first
    return box


def _companion(pack: DropBearsPack, players: int, typed: str | None) -> int:
    """The number of the Companion's profile, or `NOBODY`. One word of its name is enough."""
    where = "drop-bears options: companion"
    if players > 1:
        if typed is not None:
            raise GamenightError(f"{where}: {quoted(typed)} comes only with one player. Remove it.")
        return terms.NOBODY
    names = [slug(friend.name) for friend in pack.companions]
    fitting = [name for name in names if typed is None or f"-{typed}-" in f"-{name}-"]
    if not fitting or (typed is not None and typed not in names and len(fitting) > 1):
        raise GamenightError(f"{where}: {unknown('Companion', typed, names)}")
    return len(pack.campers) + names.index(typed if typed in names else fitting[0])


class _NumberedPowers:
    """Numbers every power: cards first, then combinations, then abilities as they are added."""

    def __init__(self, pack: DropBearsPack) -> None:
        self.every: list[Power] = []
        names = [slug(card.name) for card in pack.cards]
        for number, card in enumerate(pack.cards):
            self._add_held(card, [number])
        for combination in pack.combinations:
            self._add_held(combination, [names.index(slug(part)) for part in combination.parts])

    def _new(
        self, name: str, timing: str, when: When | None, effects: list[Effect] | None
    ) -> Power:
        power = Power(len(self.every), name, terms.TIMINGS.index(timing), _effects(effects))
        power.when = _condition(when) if when else None
        self.every.append(power)
        return power

    def add(self, printed: PrintedPower, points: int = 0) -> Power:
        power = self._new(printed.name, printed.timing, printed.when, printed.effects)
        power.costs = list(map(_cost, printed.prices(points)))
        power.target, power.range = terms.TARGETS.index(printed.target), printed.range
        power.text = card_text.power_text(printed, points)
        return power

    def _add_held(self, printed: HeldPower, parts: list[int]) -> None:
        power = self.add(printed)
        power.parts, power.part_set = parts, sum(map(set_of, set(parts)))
        power.is_discarded, power.uses = printed.discard, printed.uses

    def bear_profile(self, number: int, bear: BearCard) -> BearProfile:
        abilities = []
        for printed in bear.abilities:
            power = self._new(printed.name, printed.timing, printed.when, printed.effects)
            power.face = _number(terms.FACES, printed.face)
            power.text = card_text.bear_ability_text(printed)
            abilities.append(power)
        priorities = list(map(_priority, bear.priorities))
        return BearProfile(number, priorities, list(map(_cost, bear.escape)), bear.dice, abilities)


def _number(words: list[str], word: str | None) -> int:
    """A word's place in one of the lists of `terms`, or `NOTHING`."""
    return words.index(word) if word in words else terms.NOTHING


def _tile(tile: TileCard) -> Tile:
    icons = [int(getattr(tile, icon)) for icon in terms.ICONS[: terms.ENDEAVOUR_ICON]]
    task = tile.endeavour
    if task is None:
        return Tile(icons, [], 0, 0)
    return Tile(icons, sorted(task.values, reverse=True), task.sp, task.cards)


def _priority(word: str) -> Priority:
    """Compile a priority such as `most-wounds`."""
    extreme, what = _SAME_AS.get(word, word).split("-")
    measure = terms.MEASURES.index(what) if what in terms.MEASURES else terms.CARDS
    return Priority(measure, _number(terms.CARD_TYPES, what), 1 if extreme == "most" else -1)


def _cost(price: Price) -> Cost:
    card_type, text = _number(terms.CARD_TYPES, price.type), card_text.price_text(price)
    return Cost(price.sp, price.discard, card_type, price.wounds, price.hr, price.wound_other, text)


def _condition(when: When) -> Condition:
    def test(kind: int, what: int = 0, least: int = 1, most: int = _NO_LIMIT) -> None:
        parts.append(Condition(kind, what, least, most, []))

    parts: list[Condition] = []
    usual_least = 1 if when.at_most is None else 0
    least = usual_least if when.at_least is None else when.at_least
    most = _NO_LIMIT if when.at_most is None else when.at_most
    if when.stage:
        test(terms.IS_LATE, 0, int(when.stage == "late"), int(when.stage == "late"))
    if when.with_bear is not None:
        test(terms.WITH_BEAR, 0, int(when.with_bear), int(when.with_bear))
    if when.tile_has:
        test(terms.TILE_HAS, terms.ICONS.index(when.tile_has))
    if when.count:
        test(terms.MEASURES_UP, terms.MEASURES.index(when.count), least, most)
    if when.rolled:
        test(terms.ROLLED, terms.FACES.index(when.rolled), least, most)
    for kind, group in ((terms.ANY_OF, when.any_of), (terms.NONE_OF, when.none_of)):
        if group:
            parts.append(Condition(kind, 0, 0, 0, list(map(_condition, group))))
    return parts[0] if len(parts) == 1 else Condition(terms.ALL_OF, 0, 0, 0, parts)


def _effects(printed: list[Effect] | None) -> list[CompiledEffect]:
    return list(map(_effect, printed or ()))


def _effect(printed: Effect) -> CompiledEffect:
    verb, amount = _number(terms.VERBS, printed.do), printed.amount or 1
    if printed.do in ("modify", "ignore", "untargetable"):
        verb, what = terms.MODIFY, terms.MODIFIERS.index(printed.what or printed.icon or printed.do)
        detail = _number(terms.DURATIONS, printed.lasting)
    else:
        # An effect has at most one of these, and the others give NOTHING, which is the lowest.
        what = max(
            _number(terms.MEASURES, printed.track),
            _number(terms.CARD_TYPES, printed.type),
            _number(terms.ACTIONS, printed.action),
            _number(terms.GAITS, printed.gait or ("scout" if printed.do == "move" else None)),
            _number(terms.ICONS, printed.icon),
            _number(terms.FACES, printed.face),
        )
        detail = terms.FACES.index(printed.into) if printed.into else printed.keep or amount
    effect = CompiledEffect(verb, what, amount, detail, card_text.effect_text(printed))
    effect.when = _condition(printed.when) if printed.when else None
    effect.then, effect.otherwise = _effects(printed.then), _effects(printed.otherwise)
    return effect
