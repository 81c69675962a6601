"""Compiles a pack and the options into the fixed components that the rules read."""

from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, listed, quoted, slug, unknown
from gamenight.engine.bit_sets import set_of
from gamenight.engine.pieces import pile_of
from gamenight.games.drop_bears.pack import card_text
from gamenight.games.drop_bears.pack.board import DIFFICULTIES, DifficultyName, SetUp
from gamenight.games.drop_bears.pack.effects.base import rules_of
from gamenight.games.drop_bears.pack.hand_steps import hand_step_rules
from gamenight.games.drop_bears.pack.powers import (
    BearAbility,
    BearPower,
    PowerForm,
    Price,
    PrintedPower,
)
from gamenight.games.drop_bears.pack.schema import (
    BearCard,
    DropBearsOptions,
    DropBearsPack,
    HeldPower,
    TileCard,
)
from gamenight.games.drop_bears.pack.selectors import Selection
from gamenight.games.drop_bears.pack.words import number_of, priority_of
from gamenight.games.drop_bears.rules import stats, terms
from gamenight.games.drop_bears.rules.components import (
    BearProfile,
    CamperProfile,
    Cost,
    DropBearsBox,
    Power,
    Tile,
)
from gamenight.games.drop_bears.rules.effects.by_hand import ByHand
from gamenight.games.drop_bears.rules.rulings import Rulings
from gamenight.games.drop_bears.rules.stats import Stat
from gamenight.games.drop_bears.rules.timings import OWN_TURN, TIMINGS

ABILITY_COST = 2
PANIC_AT = 4
FAINT_AT = 6


def compile_pack(
    pack: DropBearsPack, players: int, options: DropBearsOptions, rules_version: int
) -> DropBearsBox:
    """The components of one game. Raises `GamenightError` if an option does not fit."""
    if options.first_expert > players:
        raise GamenightError(
            f"drop-bears options: first_expert: there is no Player {options.first_expert} among "
            f"{counted(players, 'player')}. Use a lower number."
        )
    companion = _companion(pack, players, options.companion)
    set_up = _set_up(pack, players, options.difficulty, companion)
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
    bear_profiles = [
        numbered.bear_profile(number, bear, set_up) for number, bear in enumerate(pack.bears)
    ]
    phases = [(0, 0), *set_up.phases()]  # from dusk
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
        attack_die=pile_of(
            terms.FACES, [list[str](set_up.attack_die).count(f) for f in terms.FACES]
        ),
        income=[income for income, _ in phases],
        spawns=[spawns for _, spawns in phases],
        target=set_up.target,
        hand_steps=hand_step_rules(),
        rulings=Rulings(rules_version),
    )
    box.companion = terms.NOBODY if companion is None else len(pack.campers) + companion
    box.first_bear = 0 if options.first_game else terms.NOBODY
    box.first_expert = options.first_expert - 1
    box.start_distance = options.start_distance
    box.nearest_first = options.nearest_first
    return box


def _companion(pack: DropBearsPack, players: int, typed: str | None) -> int | None:
    """The Companion's place among the pack's, if there is one. One word of its name is enough."""
    where = "drop-bears options: companion"
    if players > 1:
        if typed is not None:
            raise GamenightError(f"{where}: {quoted(typed)} comes only with one player. Remove it.")
        return None
    names = [slug(friend.name) for friend in pack.companions]
    fitting = [name for name in names if typed is None or f"-{typed}-" in f"-{name}-"]
    if not fitting or (typed is not None and typed not in names and len(fitting) > 1):
        raise GamenightError(f"{where}: {unknown('Companion', typed, names)}")
    return names.index(typed if typed in names else fitting[0])


def _set_up(
    pack: DropBearsPack, players: int, level: DifficultyName, companion: int | None
) -> SetUp:
    name = None if companion is None else pack.companions[companion].name
    if set_up := pack.set_up(players, level, name):
        return set_up
    others = (quoted(other) for other in DIFFICULTIES if pack.set_up(players, other, name))
    who = counted(players, "player") + (f" with {quoted(name)}" if name else "")
    raise GamenightError(
        f"drop-bears options: difficulty: the pack {quoted(pack.name)} has no {quoted(level)} for "
        f"{who}. Use {listed(others, 'or')}, or add it to the pack's difficulties."
    )


class _NumberedPowers:
    """Numbers every power: cards, combinations, side effects, then abilities as they are added."""

    def __init__(self, pack: DropBearsPack) -> None:
        self.every: list[Power] = []
        names = [slug(card.name) for card in pack.cards]
        for number, card in enumerate(pack.cards):
            self._add_held(card, [number])
        for combination in pack.combinations:
            self._add_held(combination, [names.index(slug(part)) for part in combination.parts])
        for number, card in enumerate(pack.cards):
            for side_effect in card.side_effects():
                self._add_held(side_effect, [number])

    def _new(self, printed: PowerForm, happens_to: Selection | None) -> Power:
        scope = printed.scope()
        effects = rules_of(printed.all_effects(), scope)
        power = Power(len(self.every), printed.name, TIMINGS[scope.timing], effects)
        power.when = printed.when.rule(scope) if printed.when else None
        power.happens_to = happens_to.rule(scope) if happens_to else None
        self.every.append(power)
        return power

    def add(self, printed: PrintedPower, points: int = 0) -> Power:
        power = self._new(printed, printed.happens_to)
        # Only the players know whom a bare wording is about.
        power.answers_for_anybody = not printed.effects and printed.target == "self"
        stat = None if isinstance(printed, HeldPower) else stats.ABILITY_COST
        power.costs = [_cost(price, printed.name, stat) for price in printed.prices(points)]
        power.makes_room = any(cost.cards for cost in power.costs)
        power.target, power.range = terms.TARGETS.index(printed.target), printed.range
        power.text = card_text.power_text(printed, points) if power.effects else ""
        return power

    def _add_held(self, printed: HeldPower, parts: list[int]) -> None:
        power = self.add(printed)
        power.parts, power.part_set = parts, sum(map(set_of, set(parts)))
        power.is_discarded, power.is_automatic = not printed.is_kept, bool(printed.automatic)
        power.makes_room |= power.is_discarded
        power.uses, power.charges = printed.uses_a_round(), printed.charges or 0

    def _add_of_a_bear(self, printed: BearPower) -> Power:
        ability = printed if isinstance(printed, BearAbility) else None
        power = self._new(printed, ability.happens_to if ability else None)
        power.is_a_bears = True
        power.face = number_of(terms.FACES, ability.face if ability else None)
        power.text = card_text.bear_ability_text(printed)
        return power

    def bear_profile(self, number: int, bear: BearCard, set_up: SetUp) -> BearProfile:
        priorities = list(map(priority_of, bear.priorities))
        prices = [
            price.model_copy(update={"sp": price.sp + set_up.escape_sp}) for price in bear.escape
        ]
        escape = [_cost(price, "the Escape Cost", stats.ESCAPE_COST) for price in prices]
        abilities = list(map(self._add_of_a_bear, bear.abilities))
        profile = BearProfile(number, priorities, escape, set_up.dice_of(bear.dice), abilities)
        profile.drop = self._add_of_a_bear(bear.drop) if bear.drop else None
        return profile


def _tile(tile: TileCard) -> Tile:
    icons = [int(getattr(tile, icon)) for icon in terms.ICONS[: terms.ENDEAVOUR_ICON]]
    task = tile.endeavour
    if task is None:
        return Tile(icons, [], 0, 0)
    return Tile(icons, sorted(task.values, reverse=True), task.sp, task.cards)


def _cost(price: Price, name: str, stat: Stat | None) -> Cost:
    card_type, text = number_of(terms.CARD_TYPES, price.type), card_text.price_text(price)
    cost = Cost(price.sp, price.discard, card_type, price.wounds, price.hr, price.wound_other, text)
    cost.stat = stat
    if price.wording:
        cost.by_hand = Power(terms.NOTHING, name, OWN_TURN, [ByHand()])
        cost.by_hand.text, cost.by_hand.is_by_hand = price.wording, True
    return cost
