"""The table as plain data. Nothing in Drop Bears is secret, so every seat sees the same table."""

from collections.abc import Iterable
from typing import get_args

from gamenight.games.drop_bears.pack.card_text import reward_text
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.pack.words import FaceName, Icon, priority_text
from gamenight.games.drop_bears.rules import (
    bears,
    cards,
    dice,
    harm,
    moments,
    reactions,
    solo,
    terms,
    tiles,
    trades,
    using,
)
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper
from gamenight.games.drop_bears.rules.questions import KINDS
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NO_TILE
from gamenight.games.drop_bears.view.log import face_names, token_name
from gamenight.games.drop_bears.view.moves import power_view
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.types import (
    BearView,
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
        self._flavours = [c.text for c in pack.campers] + [c.text for c in pack.companions]

    def table(self, night: Night) -> NightView:
        """All that lies on the table. The keys about the pending decision are left empty."""
        box, names, tile_map = self._box, self._names, night.map
        is_over = night.ending != harm.UNDECIDED
        in_sight = {card for camper in night.campers for card in camper.cards.to_list()}
        in_sight |= {card for sleeper in night.sleepers for card in sleeper.cards}
        in_sight |= {*night.laid_out.to_list(), *night.resolving.to_list()}
        placed = filter(tile_map.is_placed, range(len(box.tiles)))
        return {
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
            "roll": _roll(night),
            "turn": None if is_over else _turn(night),
            "dice": _dice(night.roll),
            "campers": [self._camper(night, camper) for camper in night.campers],
            "sleepers": [
                {
                    "name": names.profiles[sleeper.profile.number],
                    "tile": names.tiles[sleeper.tile],
                    "cards": self._card_names(sleeper.cards),
                }
                for sleeper in night.sleepers
            ],
            "fallen": [
                {"name": names.profiles[body.profile.number], "tile": names.tiles[body.tile]}
                for body in night.fallen
            ],
            "dead": [names.profiles[profile.number] for profile in night.deaths],
            "bears": [self._bear(bear) for bear in night.bears],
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

    def question(self, night: Night) -> QuestionView:
        """The decision that the night is waiting for."""
        step = night.stack[-1]
        question: QuestionView = {"kind": KINDS[type(step)]}
        match step:
            case tiles.PlaceTile():
                question["beside"] = self._names.tiles[step.next_to]
            case using.ChooseTarget():
                question["power"] = power_view(step.power)
            case reactions.React():
                question["timing"] = step.window.timing.name
            case cards.GiveCard():
                question["to"] = step.to
            case cards.RecoverCard():
                question["cards"] = self._printed_cards(set(night.discards.to_list()))
            case solo.Program():
                question["ap"] = solo.ap_left_by(step.tokens)
            case trades.ProposeTrade():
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
            }
            for card in sorted(some_cards)
        }

    def _camper(self, night: Night, camper: Camper) -> CamperView | EmptyPlace:
        profile = camper.profile
        if not camper.is_active:
            return {"seat": camper.seat, "name": None, "lost": self._lost(night, camper)}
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
            "effects": [
                left.effect.text
                for left in night.lasting
                if left.is_on(terms.CAMPERS, camper.number)
            ],
            "abilities": [list(map(power_view, variants)) for variants in profile.abilities],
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

    def _bear(self, bear: Bear) -> BearView:
        profile, printed = bear.profile, self._pack.bears[bear.profile.number]
        return {
            "name": printed.name,
            "text": printed.text,
            "tile": None if bear.tile == IN_THE_TREES else self._names.tiles[bear.tile],
            "priorities": list(map(priority_text, printed.priorities)),
            "dice": profile.dice,
            "escape": [cost.text for cost in profile.escape],
            "abilities": list(map(power_view, profile.abilities)),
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
        }


def _hunt(night: Night) -> HuntView | None:
    if night.hunt.bear == terms.NOBODY:
        return None
    steps = (step.step if isinstance(step, moments.Happen) else step for step in night.stack)
    picked = (step.target for step in steps if isinstance(step, bears.BearArrives))
    return {"bear": night.hunt.bear, "target": next(picked, None)}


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
