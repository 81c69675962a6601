"""Every way that the cards can go in one area, found by playing the rules themselves."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from gamenight.engine.chance import EveryOutcome
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import NO_MOVE
from gamenight.games.survival_park.ai.solver.positions import LEFT_THE_AREA, lay_out, position_of
from gamenight.games.survival_park.rules.components import ENERGY, FULL_GAUGE, NOTHING, PHONE, Park
from gamenight.games.survival_park.rules.moves import VERBS, verb_in
from gamenight.games.survival_park.rules.state import PLAYER, ParkState, unplayed

_UNKILLABLE: Final = 1000  # health


@final
class AreaSandbox:
    """One area on its own, in which positions are laid out and moves are tried."""

    def __init__(self, park: Park, area: i64) -> None:
        self.park = park.with_only(area)
        self._state = unplayed(self.park)
        self.outcomes = EveryOutcome()

    def lay_out(self, position: i64) -> ParkState:
        """The state for a position, with gauges that allow every move that the cards allow."""
        state = self._state
        lay_out(state, position, self.outcomes)
        state.health = _UNKILLABLE
        state.hideouts = state.ammo = state.fuel = FULL_GAUGE
        state.objectives = ENERGY if state.first_sector().holds == PHONE else NOTHING
        return state

    def deals(self) -> list[int]:
        """The positions in which the area can begin. Each is as likely as the next."""
        found: set[int] = set()
        self.outcomes.start_again()
        while self.outcomes.has_more():
            state = unplayed(self.park)
            state.set_up(self.outcomes)
            found.add(position_of(state))
        return sorted(found)


@final
class PositionGraph:
    """The positions that can follow from some first ones, and the draws between them.

    Both are nodes, numbered as they are found. A link leads from a position by a move, or from a
    draw to one of its outcomes, which are all as likely.
    """

    def __init__(self, sandbox: AreaSandbox, first_positions: list[int]) -> None:
        self._sandbox = sandbox
        self.node_of: dict[int, int] = {}
        self._draws: dict[tuple[int, ...], int] = {}
        self._legal = empty_row()
        # For each node. A draw has the position of one of its outcomes.
        self.positions = vec[i64]()
        self.is_draw = vec[i64]()
        # For each link.
        self.sources = vec[i64]()
        self.targets = vec[i64]()
        self.moves = vec[i64]()
        self.kinds = vec[i64]()
        # For each kind of move, a position and a move of that kind.
        self.examples: dict[int, tuple[int, int]] = {}

        for position in first_positions:
            self._node(position)
        node: i64 = 0
        while node < len(self.positions):
            if not self.is_draw[node] and self.positions[node] != LEFT_THE_AREA:
                self._follow_each_move(node, self.positions[node])
            node += 1

    def _follow_each_move(self, node: i64, position: i64) -> None:
        sandbox, legal = self._sandbox, self._legal
        sandbox.outcomes.start_again()
        state = sandbox.lay_out(position)
        situation = _situation(state)
        legal.clear()
        state.add_legal_moves(PLAYER, legal)
        for place in range(legal.size):
            move = legal.at(place)
            kind = situation * VERBS + verb_in(move)
            self._link(node, self._what_follows(position, move), move, kind)
            if kind not in self.examples:
                self.examples[kind] = (position, move)

    def _what_follows(self, position: i64, move: i64) -> i64:
        """The node that a move leads to: a position, or a draw if it has several outcomes."""
        sandbox = self._sandbox
        found: list[int] = []
        sandbox.outcomes.start_again()
        while sandbox.outcomes.has_more():
            state = sandbox.lay_out(position)
            state.apply(PLAYER, move, sandbox.outcomes)
            outcome = int(self._node(position_of(state)))
            if outcome not in found:
                found.append(outcome)
        return found[0] if len(found) == 1 else self._draw(tuple(sorted(found)))

    def _node(self, position: i64) -> i64:
        """The node of a position, which is added if it is new."""
        node = self.node_of.get(position)
        if node is None:
            self.node_of[position] = node = int(self._add(position, False))
        return node

    def _draw(self, outcomes: tuple[int, ...]) -> i64:
        """The node of a draw with these outcomes, which is added if it is new."""
        node = self._draws.get(outcomes)
        if node is None:
            self._draws[outcomes] = node = int(self._add(self.positions[outcomes[0]], True))
            for outcome in outcomes:
                self._link(node, outcome, NO_MOVE, NO_MOVE)
        return node

    def _add(self, position: i64, is_draw: bool) -> i64:
        self.positions = append(self.positions, position)
        self.is_draw = append(self.is_draw, i64(is_draw))
        return len(self.positions) - 1

    def _link(self, source: i64, target: i64, move: i64, kind: i64) -> None:
        self.sources = append(self.sources, source)
        self.targets = append(self.targets, target)
        self.moves = append(self.moves, move)
        self.kinds = append(self.kinds, kind)


def _situation(state: ParkState) -> i64:
    """A number for all about the cards that bears on what a verb does to the gauges.

    Two moves with the same verb and the same situation are of one kind, and share an effect.
    """
    situation = _with_flag(state.row.at(0), state.provoked)
    situation = _with_flag(situation, state.deck.size == 0)
    return _with_flag(situation, state.at_last_sector())


def _with_flag(number: i64, flag: bool) -> i64:
    """The number with one more binary digit at its end."""
    return 2 * number + i64(flag)
