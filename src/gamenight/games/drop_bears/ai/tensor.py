"""A seat's tensor in Drop Bears. Rows of Campers start with its own, and go clockwise."""

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.encoding import Encoding, Tensor, largest
from gamenight.engine.state import State
from gamenight.games.drop_bears.ai.stat_rates import rate_of
from gamenight.games.drop_bears.rules import (
    cards,
    dice,
    harm,
    reactions,
    solo,
    stats,
    terms,
    tiles,
    timings,
    trades,
    using,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.aims import PowerUse
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.effects.base import ApplyEffect, Effect
from gamenight.games.drop_bears.rules.effects.by_hand import MOST_STEPS, SettleByHand
from gamenight.games.drop_bears.rules.effects.cards import MoveCard
from gamenight.games.drop_bears.rules.effects.flow import ChooseBranch, Compound, Pick
from gamenight.games.drop_bears.rules.effects.lasting import LastingEffect, Later
from gamenight.games.drop_bears.rules.effects.movement import PushBear
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.lasting import DURATIONS, Lasting
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.moments import Moment
from gamenight.games.drop_bears.rules.questions import KINDS
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NO_TILE, NOBODY
from gamenight.games.drop_bears.rules.turn import TakeTurn

_FEW: Final = 4  # the top of a count that has no limit in the rules, but is seldom higher
_PEEKS: Final = 4
_D6: Final = 6


@final
class DropBearsEncoding(Encoding):
    """The parts of the tensor, which docs/games/drop-bears.md lists, and how each is filled."""

    def __init__(self, unplayed: Night) -> None:
        super().__init__()
        box, campers = unplayed.box, len(unplayed.campers)
        places, profiles, bear_profiles = len(box.tiles), len(box.profiles), len(box.bear_profiles)
        designs, copies = len(box.deck.names), largest(box.deck)
        track = max([max(profile.lethal, profile.faint_at) for profile in box.profiles])
        self._kinds = {step: number for number, step in enumerate(KINDS)}
        # To keep it small, only what this pack can bring about is given a place.
        of_campers = [stat for stat in stats.STATS.values() if stat.kind == terms.CAMPERS]
        self._stats = _places([stat.number for stat in of_campers if box.changes(stat)])
        self._charged = _places([power.number for power in box.powers if power.charges])
        self._limited = _places([power.number for power in box.powers if power.uses])
        self._lasting = _places_of_lasting(box, list(range(len(terms.KINDS))))
        self._on_campers = _places_of_lasting(box, [terms.CAMPERS])
        self._on_bears = _places_of_lasting(box, [terms.BEARS])
        self._on_tiles = _places_of_lasting(box, [terms.TILES])

        self.phase = self.part("phase", terms.PHASES + 1)
        self.toll = self.part("toll", most=box.players + 1)
        self.points = self.part("points", most=box.target)
        self.deck = self.part("deck", most=box.deck.size)
        self.discards = self.part("discards", designs, most=copies)
        self.laid_out = self.part("laid_out", designs, most=copies)
        self.resolving = self.part("resolving", designs, most=copies)

        self.profiles = self.part("profiles", campers, profiles)
        self.camper_tiles = self.part("camper_tiles", campers, places)
        self.tracks = self.part("tracks", campers, 4, most=track)
        self.sp = self.part("sp", campers, most=box.target)
        self.cards = self.part("cards", campers, designs, most=copies)
        self.modifiers = self.part("boons", campers, len(self._stats), most=_FEW)
        self.worn = self.part("charges_spent", campers, len(self._charged), most=_FEW)
        self.used = self.part("uses_spent", campers, len(self._limited), most=_FEW)
        self.roles = self.part("roles", campers, 5)
        self.sleepers = self.part("sleepers", profiles)
        self.sleeper_tiles = self.part("sleeper_tiles", places, most=_FEW)
        self.bears = self.part("bears", bear_profiles, 1 + places)
        self.hunter = self.part("hunter", bear_profiles)
        self.attack = self.part("attack", 2, most=dice.MOST_DICE)

        self.on_campers = self.part("lasting_on_campers", campers, len(self._on_campers), most=_FEW)
        self.on_bears = self.part("lasting_on_bears", bear_profiles, len(self._on_bears), most=_FEW)
        self.on_tiles = self.part("lasting_on_tiles", len(self._on_tiles), places, most=_FEW)
        self.durations = self.part("lasting_until", len(self._lasting), len(DURATIONS))
        self.charges = self.part("lasting_charges", len(self._lasting), most=_FEW)

        self.placed = self.part("placed", places)
        self.hexes = self.part("hexes", places, 2, most=places)
        self.icons = self.part("icons", places, len(terms.ICONS), most=_FEW)
        self.values = self.part("endeavour_values", places, _D6)
        self.beside = self.part("beside", DIRECTIONS, places)
        self.coming = self.part("coming_tiles", 1 + _PEEKS, places)

        self.ap = self.part("ap", most=_FEW)
        self.allowed = self.part("allowed", terms.ACTION_COUNT, most=_FEW)
        self.program = self.part(
            "program", solo.SEQUENCE_TOKENS * (campers - box.players), numbers.TRADE
        )
        self.purpose = self.part("roll_purpose", dice.FOR_ATTACK + 1)
        self.d6 = self.part("d6", 2, most=_D6)
        self.faces = self.part("attack_dice", terms.FACE_COUNT, most=dice.MOST_DICE)
        self.question = self.part("question", len(KINDS))
        self.timing = self.part("timing", len(timings.TIMINGS))
        self.power = self.part("power", len(box.powers))
        self.moment_bear = self.part("moment_bear", bear_profiles)
        self.moment_tile = self.part("moment_tile", places)
        self.moment_amount = self.part("moment_amount", most=_FEW)
        self.hand_steps = self.part("hand_steps", most=MOST_STEPS)
        self.gait = self.part("gait", len(terms.GAITS))
        self.trade = self.part("trade", 2, designs, most=copies)

    def write(self, state: State, seat: i64, out: Tensor) -> None:
        night = cast(Night, state)
        out.add(self.phase, night.phase)
        out.add(self.toll, amount=night.toll)
        out.add(self.points, amount=night.points())
        out.add(self.deck, amount=night.deck.size)
        out.add_pile(self.discards, night.discards)
        out.add_each(self.laid_out, night.laid_out)
        out.add_each(self.resolving, night.resolving)
        for row in range(len(night.campers)):
            self._write_a_camper(night, night.campers[(seat + row) % len(night.campers)], row, out)
        for sleeper in night.sleepers:
            out.add(self.sleepers, sleeper.profile.number)
            out.add(self.sleeper_tiles, sleeper.tile)
        for bear in night.bears:
            out.add(self.bears, bear.tile - IN_THE_TREES, row=bear.profile.number)
        for left in night.lasting:
            self._write_a_lasting_effect(night, left, seat, out)
        self._write_the_map(night, out)
        if night.ending == harm.UNDECIDED:
            self._write_the_turn(night, out)
            self._write_the_roll(night.roll, out)
            self._write_the_question(night, out)

    def _write_a_camper(self, night: Night, camper: Camper, row: i64, out: Tensor) -> None:
        out.add(self.roles, 0, i64(camper.number == night.expert), row)
        if not camper.is_active:
            return
        profile = camper.profile
        out.add(self.profiles, profile.number, row=row)
        out.add(self.camper_tiles, camper.tile, row=row)
        out.add(self.tracks, 0, profile.lethal - camper.wounds, row)
        out.add(self.tracks, 1, profile.panic_at - camper.hr, row)
        out.add(self.tracks, 2, camper.coming_wounds, row)
        out.add(self.tracks, 3, camper.coming_hr, row)
        out.add(self.sp, row, camper.sp)
        out.add_each(self.cards, camper.cards, row)
        for power in camper.wear:
            out.add(self.worn, self._charged[power], row=row)
        for power in camper.used:
            if power in self._limited:
                out.add(self.used, self._limited[power], row=row)
        if night.ending == harm.UNDECIDED:
            out.add(self.roles, 1, i64(camper is night.decider()), row)
            out.add(self.roles, 2, i64(camper.number == night.turn.actor), row)
            out.add(self.roles, 3, i64(camper.is_in(night.roll.affected)), row)
            out.add(self.roles, 4, i64(_is_asked_about(night, camper)), row)

    def _write_a_lasting_effect(self, night: Night, left: Lasting, seat: i64, out: Tensor) -> None:
        power, stat = left.aim.use.power.number, left.stat
        out.add(self.durations, left.duration, row=self._lasting[power])
        out.add(self.charges, self._lasting[power], left.charges)
        if left.kind == terms.TILES:
            out.add(self.on_tiles, left.host, row=self._on_tiles[power])
        elif left.kind == terms.BEARS:
            out.add(self.on_bears, self._on_bears[power], row=night.bears[left.host].profile.number)
        else:
            row = (left.host - seat) % len(night.campers)
            out.add(self.on_campers, self._on_campers[power], row=row)
            if stat is not None and stat.number in self._stats and left.has_begun():
                change = left.amount - (rate_of(stat).usual if left.is_set else i64(0))
                out.add(self.modifiers, self._stats[stat.number], change, row)

    def _write_the_map(self, night: Night, out: Tensor) -> None:
        tile_map = night.map
        out.add_bits(self.placed, tile_map.placed)
        for tile in range(len(tile_map.tiles)):
            if tile_map.is_placed(tile):
                column, slant = tile_map.hex_of(tile)
                out.add(self.hexes, 0, column, tile)
                out.add(self.hexes, 1, slant, tile)
                for icon in range(len(terms.ICONS)):
                    out.add(self.icons, icon, tile_map.icons(tile, icon), tile)
                values = tile_map.tiles[tile].values
                for nth in range(len(values)):
                    if tile_map.is_uncovered(tile, nth):
                        out.add(self.values, values[nth] - 1, row=tile)
        if tile_map.revealed != NO_TILE:
            out.add(self.coming, tile_map.revealed)
        for nth, peeked in enumerate(tile_map.peeked[:_PEEKS]):
            out.add(self.coming, peeked, row=1 + nth)

    def _write_the_turn(self, night: Night, out: Tensor) -> None:
        if night.hunt.bear != NOBODY:
            out.add(self.hunter, night.bears[night.hunt.bear].profile.number)
            out.add(self.attack, 0, night.hunt.extra_dice)
            out.add(self.attack, 1, night.hunt.splash)
        if night.turn.actor != NOBODY:
            out.add(self.ap, amount=night.turn.ap)
            for action in range(i64(terms.ACTION_COUNT)):
                out.add(self.allowed, action, night.turn.allowed[action])
        if night.box.companion != NOBODY:
            for nth, token in enumerate(solo.program_in_hand(night)):
                out.add(self.program, token, row=nth)

    def _write_the_roll(self, roll: dice.Roll, out: Tensor) -> None:
        if roll.dice:
            out.add(self.purpose, roll.purpose)
            out.add(self.d6, 0, roll.pips() if roll.is_d6() else i64(0))
            out.add(self.d6, 1, roll.needed)
            for face in range(i64(terms.FACE_COUNT)):
                out.add(self.faces, face, roll.count_of(face))

    def _write_the_question(self, night: Night, out: Tensor) -> None:
        step = night.stack[-1]
        out.add(self.question, self._kinds[type(step)])
        here = step.next_to if isinstance(step, tiles.PlaceTile) else night.decider().tile
        for direction in range(i64(DIRECTIONS)):
            if night.map.beside(here, direction) != NO_TILE:
                out.add(self.beside, night.map.beside(here, direction), row=direction)
        if isinstance(step, trades.AnswerTrade):
            step = step.proposal
        use = _use_in_hand(night)
        if use is not None and use.power.number != terms.NOTHING:  # a price is no power
            out.add(self.power, use.power.number)
        if isinstance(step, reactions.React):
            out.add(self.timing, step.window.timing.number)
            self._write_the_moment(night, step.window.moment, out)
        elif use is not None:
            out.add(self.timing, use.power.timing.number)
            self._write_the_moment(night, use.moment, out)
        if isinstance(step, SettleByHand):
            out.add(self.hand_steps, amount=step.steps_left)
        elif isinstance(step, tiles.Walk):
            out.add(self.gait, step.gait)
        elif isinstance(step, trades.ProposeTrade):
            for card in step.given:
                out.add(self.trade, card)
            for card in step.taken:
                out.add(self.trade, card, row=1)

    def _write_the_moment(self, night: Night, moment: Moment, out: Tensor) -> None:
        out.add(self.moment_amount, amount=moment.amount)
        if moment.bear != NOBODY:
            out.add(self.moment_bear, night.bears[moment.bear].profile.number)
        if moment.tile != NO_TILE:
            out.add(self.moment_tile, moment.tile)


def _places(numbers: list[int]) -> dict[int, int]:
    return {number: place for place, number in enumerate(numbers)}


def _places_of_lasting(box: DropBearsBox, kinds: list[int]) -> dict[int, int]:
    """A place for each power that can leave an effect on a host of one of these kinds."""
    played = [power for power in box.powers if power.timing is not timings.PASSIVE]
    return _places([power.number for power in played if _can_last(power.effects, kinds)])


def _can_last(effects: list[Effect], kinds: list[int]) -> bool:
    for effect in effects:
        if isinstance(effect, LastingEffect) and effect.kind in kinds:
            return True
        if isinstance(effect, Later) and _can_last(effect.then, kinds):
            return True
        if isinstance(effect, Compound) and _can_last(effect.then + effect.otherwise, kinds):
            return True
    return False


def _use_in_hand(night: Night) -> PowerUse | None:
    """The use of a power that the question is a part of, as far as the pending steps show it."""
    for step in reversed(night.stack):
        if isinstance(step, TakeTurn | reactions.React | reactions.ReactionWindow | solo.Program):
            return None
        if isinstance(step, using.ChooseTarget):
            return step.aims[0].use
        if isinstance(step, using.DiscardPlayedCards):
            return step.played
        if isinstance(step, ApplyEffect | Pick | ChooseBranch | MoveCard | PushBear | SettleByHand):
            return step.aim.use
    return None


def _is_asked_about(night: Night, camper: Camper) -> bool:
    """Whether the question is about this Camper."""
    step = night.stack[-1]
    if isinstance(step, reactions.React):
        return camper.is_in(step.window.involved)
    if isinstance(step, cards.GiveCard):
        return step.to == camper.number
    if isinstance(step, trades.ProposeTrade):
        return step.partner == camper.number
    if isinstance(step, trades.AnswerTrade):
        return step.proposal.who == camper.number
    return False
