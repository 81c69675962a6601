"""The table as plain data. Nothing in Drop Bears is secret, so every seat sees the same table."""

from collections.abc import Iterable
from typing import get_args

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.pack.card_text import reward_text
from gamenight.games.drop_bears.pack.hand_steps import HAND_STEPS
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.pack.words import FaceName, Icon
from gamenight.games.drop_bears.rules import (
    bears,
    cards,
    dice,
    harm,
    modifiers,
    reactions,
    solo,
    stats,
    terms,
    tiles,
    timings,
    trades,
)
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.effects.cards import MoveCard
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper
from gamenight.games.drop_bears.rules.questions import KINDS
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NO_TILE
from gamenight.games.drop_bears.view.attack import attack_view
from gamenight.games.drop_bears.view.coming import coming_harm, meanings
from gamenight.games.drop_bears.view.foresight import foresee
from gamenight.games.drop_bears.view.lasting import charges_left, lasting_on
from gamenight.games.drop_bears.view.log import face_names, token_name
from gamenight.games.drop_bears.view.moves import power_view
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.prompts import brief_prompt
from gamenight.games.drop_bears.view.risks import skips_in
from gamenight.games.drop_bears.view.sources import pending_step, power_behind, settling
from gamenight.games.drop_bears.view.types import (
    BearView,
    ByHandView,
    CamperTurnView,
    CamperView,
    DiceRollView,
    EmptyPlace,
    Ending,
    HuntView,
    LostCamper,
    NightView,
    QuestionView,
    RollPurpose,
    TileView,
    TradeSide,
    UtilityCardView,
)
from gamenight.packs.printed import printed_on

ENDINGS: dict[int, Ending] = {
    harm.RESCUED: "rescued",
    harm.TOLL_TOO_HIGH: "death-toll",
    harm.COMPANION_DIED: "companion-died",
    harm.TOO_FEW_POINTS: "too-few-points",
    harm.SLEEPERS_TIPPED_THE_TOLL: "sleepers",
    harm.COMPANION_NEVER_WOKE: "companion-asleep",
}
# These two are in the order of the rules' numbers. A tile shows its Endeavour as values.
_PURPOSES: tuple[RollPurpose, ...] = get_args(RollPurpose)
_ICONS: tuple[Icon, ...] = get_args(Icon)[: terms.ENDEAVOUR_ICON]


class NightViewBuilder:
    """Builds the game's own part of a view, for one pack."""

    def __init__(self, pack: DropBearsPack, box: DropBearsBox, names: DropBearsNames) -> None:
        self._pack = pack
        self._box = box
        self._names = names
        self._combinations = box.powers[len(names.cards) :][: len(names.combinations)]
        self._with_charges = [power for power in box.powers if power.charges and power.parts]
        self._flavours = [c.text for c in pack.campers] + [c.text for c in pack.companions]
        self._on_profiles = list(map(printed_on, [*pack.campers, *pack.companions]))
        self._on_bears = list(map(printed_on, pack.bears))
        self._on_tiles = list(map(printed_on, pack.tiles))
        self._on_cards = list(map(printed_on, pack.cards))
        self._printed_combinations = [each for each in pack.combinations if printed_on(each)]

    def table(self, night: Night) -> NightView:
        """All that lies on the table. The keys about the pending decision are left empty."""
        box, names, tile_map = self._box, self._names, night.map
        is_over = night.ending != harm.UNDECIDED
        in_sight = {card for camper in night.campers for card in camper.cards.to_list()}
        in_sight |= {card for sleeper in night.sleepers for card in sleeper.cards}
        in_sight |= {*night.laid_out.to_list(), *night.resolving.to_list()}
        placed = filter(tile_map.is_placed, range(len(box.tiles)))
        table: NightView = {
            "phase": night.phase,
            "stage": "late" if night.is_late() else "early",
            "clock": [
                {"income": box.income[phase], "spawns": box.spawns[phase]}
                for phase in range(1, terms.PHASES + 1)
            ],
            "toll": night.toll,
            "toll_limit": box.players,
            "points": night.points(),
            "target": box.target,
            "ending": ENDINGS[night.ending] if is_over else None,
            "expert": night.expert,
            "deciding": None,
            "question": None,
            "ways": {},
            "refusals": {},
            "hunt": None if is_over else _hunt(night),
            "attack": None if is_over else attack_view(night, names),
            "by_hand": None if is_over else _by_hand(night),
            "roll": _roll(night),
            "turn": None if is_over else _turn(night),
            "dice": _dice(night.roll),
            "campers": [self._camper(night, camper) for camper in night.campers],
            "sleepers": [
                {
                    "name": names.profiles[sleeper.profile.number],
                    "tile": names.tiles[sleeper.tile],
                    "cards": self._card_names(sleeper.cards),
                    **self._on_profiles[sleeper.profile.number],
                }
                for sleeper in night.sleepers
            ],
            "fallen": [
                {"name": names.profiles[body.profile.number], "tile": names.tiles[body.tile]}
                for body in night.fallen
            ],
            "dead": [names.profiles[profile.number] for profile in night.deaths],
            "bears": [self._bear(night, bear) for bear in night.bears],
            "map": [self._tile(night, tile) for tile in placed],
            "revealed": None
            if tile_map.revealed == NO_TILE
            else self._tile(night, tile_map.revealed),
            "peeked": [names.tiles[tile] for tile in tile_map.peeked],
            "next_tiles": [self._tile(night, tile) for tile in tile_map.peeked],
            "tiles_left": tile_map.tiles_left(),
            "deck": night.deck.size,
            "discards": self._card_names(night.discards.to_list()),
            "laid_out": self._card_names(night.laid_out.to_list()),
            "cards": self._printed_cards(in_sight),
            "combinations": {
                power.name: self._card_names(power.parts)
                for power in self._combinations
                if in_sight.issuperset(power.parts)
            },
        }
        for whole in self._printed_combinations:
            if whole.name in table["combinations"]:
                table.setdefault("printed_combinations", {})[whole.name] = printed_on(whole)
        if on_the_board := printed_on(self._pack.board):
            table["board"] = on_the_board
        return table

    def question(self, night: Night) -> QuestionView:
        """The decision that the night is waiting for."""
        step = night.stack[-1]
        question: QuestionView = {"kind": KINDS[type(step)], "coming": []}
        if harm.is_damage_coming(night):
            ahead = foresee(night)
            question["coming"] = coming_harm(night, ahead)
            if each_die := meanings(night, ahead):
                question["meanings"] = each_die
        if brief := brief_prompt(night, self._names):
            question["brief"] = brief
        if power := power_behind(night):
            question["power"] = power_view(power)
        match step:
            case tiles.PlaceTile():
                question["beside"] = self._names.tiles[step.next_to]
            case reactions.React():
                question["timing"] = step.window.timing.name
                if step.window.timing is timings.ROLL.after:
                    question["reroll_cost"] = reactions.reroll_cost(night, night.decider())
            case cards.GiveCard():
                question["to"] = step.to
            case cards.RecoverCard():
                question["cards"] = self._printed_cards(set(night.discards.to_list()))
            case MoveCard():
                question["cards"] = self._printed_cards(set(step.movable(night)))
            case SettleByHand():
                first, legal = self._box.moves.hand, night.answers.to_list()
                question["menu"] = [
                    {"move": self._names.moves[move], "group": each.group, "text": each.text}
                    for move, each in enumerate(HAND_STEPS, first)
                    if move in legal
                ]
            case solo.Program():
                question["ap"] = solo.ap_left_by(step.tokens, night.turn.ap)
                question["skips"] = skips_in(step.tokens, foresee(night)) if step.tokens else []
            case trades.ProposeTrade():
                overloaded = step.overloaded(night)
                question["overloaded"] = overloaded.number if overloaded else None
                question["sides"] = self._sides(step)
            case trades.AnswerTrade():
                question["sides"] = self._sides(step.proposal)
        return question

    def _sides(self, trade: trades.ProposeTrade) -> list[TradeSide]:
        return [
            {"camper": camper, "gives": [self._names.cards[card] for card in given]}
            for camper, given in ((trade.who, trade.given), (trade.partner, trade.taken))
        ]

    def _card_names(self, some_cards: Iterable[int]) -> list[str]:
        return [self._names.cards[card] for card in sorted(some_cards)]

    def _printed_cards(self, some_cards: set[int]) -> dict[str, UtilityCardView]:
        return {
            self._names.cards[card]: {
                "type": self._pack.cards[card].type,
                "rules": self._names.card_rules[card],
                "text": self._pack.cards[card].text,
                **self._on_cards[card],
            }
            for card in sorted(some_cards)
        }

    def _camper(self, night: Night, camper: Camper) -> CamperView | EmptyPlace:
        profile = camper.profile
        if not camper.is_active:
            return {"seat": camper.seat, "name": None, "lost": self._lost(night, camper)}
        lasting = lasting_on(night, self._names, terms.CAMPERS, camper.number)
        return {
            "seat": camper.seat,
            "name": self._names.profiles[profile.number],
            "text": self._flavours[profile.number],
            "is_companion": profile.is_companion,
            "tile": self._names.tiles[camper.tile],
            "wounds": camper.wounds,
            "lethal_wounds": profile.lethal,
            "hr": camper.hr,
            "panic_at": profile.panic_at,
            "faint_at": profile.faint_at,
            "sp": camper.sp,
            "cards": self._card_names(camper.cards.to_list()),
            "card_limit": 0 if profile.is_companion else cards.limit_for(night, camper),
            "charges": charges_left(camper, self._with_charges),
            "effects": [effect["rules"] for effect in lasting],
            "lasting": lasting,
            "abilities": [list(map(power_view, variants)) for variants in profile.abilities],
            **self._on_profiles[profile.number],
        }

    def _lost(self, night: Night, camper: Camper) -> LostCamper | None:
        """Who last filled an empty place, unless their profile has gone back into use."""
        profile = camper.profile
        name = self._names.profiles[profile.number]
        if any(sleeper.profile is profile for sleeper in night.sleepers):
            return {"name": name, "fate": "unconscious"}
        if profile.is_companion or night.dead.counts[profile.number]:
            return {"name": name, "fate": "dead"}
        return None

    def _bear(self, night: Night, bear: Bear) -> BearView:
        place = night.bears.index(bear)
        count = modifiers.value_for(night, set_of(place), stats.BEAR_DICE, bear.profile.dice, False)
        phase = night.phase + night.phase % 2  # this one, if it is the Bears'
        profile, printed = bear.profile, self._pack.bears[bear.profile.number]
        return {
            "name": printed.name,
            "text": printed.text,
            "tile": None if bear.tile == IN_THE_TREES else self._names.tiles[bear.tile],
            "priorities": list(self._names.priorities[profile.number]),
            "dice": max(0, min(count, dice.MOST_DICE)),
            "reach": bears.reach_of(night, bear, phase),
            "escape": [cost.text for cost in profile.escape],
            "drop": power_view(profile.drop) if profile.drop else None,
            "lasting": lasting_on(night, self._names, terms.BEARS, place),
            "abilities": list(map(power_view, profile.abilities)),
            **self._on_bears[profile.number],
        }

    def _tile(self, night: Night, tile: int) -> TileView:
        tile_map, printed = night.map, self._pack.tiles[tile]
        endeavour = printed.endeavour
        return {
            "name": printed.name,
            "text": printed.text,
            "hex": list(tile_map.hex_of(tile)) if tile_map.is_placed(tile) else None,
            "icons": {
                icon: count for n, icon in enumerate(_ICONS) if (count := tile_map.icons(tile, n))
            },
            "values": tile_map.uncovered_values(tile),
            "reward": reward_text(endeavour.sp, endeavour.cards) if endeavour else None,
            "prize": {"sp": endeavour.sp, "cards": endeavour.cards} if endeavour else None,
            "lasting": lasting_on(night, self._names, terms.TILES, tile) if night.lasting else [],
            **self._on_tiles[tile],
        }


def _hunt(night: Night) -> HuntView | None:
    if night.hunt.bear == terms.NOBODY:
        return None
    steps = map(pending_step, night.stack)
    picked = (step.target for step in steps if isinstance(step, bears.BearArrives))
    return {"bear": night.hunt.bear, "target": next(picked, None)}


def _by_hand(night: Night) -> ByHandView | None:
    step = settling(night)
    if step is None:
        return None
    return {"power": power_view(step.aim.use.power), "steps_left": step.steps_left}


def _roll(night: Night) -> DiceRollView | None:
    roll = night.roll
    if not roll.dice:
        return None
    return {
        "purpose": _PURPOSES[roll.purpose],
        "campers": [camper.number for camper in night.campers if camper.is_in(roll.affected)],
        "needed": max(roll.needed, 0),
        "rerolled": [roll.is_rerolled(die) for die in range(roll.dice)],
    }


def _dice(roll: dice.Roll) -> list[int] | list[FaceName] | None:
    if not roll.dice:
        return None
    if roll.is_d6():
        return [roll.pips()]
    return face_names(roll.faces, roll.dice)


def _turn(night: Night) -> CamperTurnView | None:
    if night.turn.actor == terms.NOBODY:
        return None
    program = list(map(token_name, solo.program_in_hand(night)))
    return {"camper": night.turn.actor, "ap": night.turn.ap, "program": program}
