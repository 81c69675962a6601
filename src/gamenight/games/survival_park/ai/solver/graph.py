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
class Workbench:
    """One area on its own, where positions are laid out and moves tried."""

    def __init__(self, park: Park, area: i64) -> None:
        self.park = park.with_only(area)
        self._state = unplayed(self.park)
        self.outcomes = EveryOutcome()

    def lay_out(self, position: i64) -> ParkState:
        """With gauges that allow all that the cards allow."""
        state = self._state
        lay_out(state, position, self.outcomes)
        state.health = _UNKILLABLE
        state.hideouts = state.ammo = state.fuel = FULL_GAUGE
        state.objectives = ENERGY if state.first().holds == PHONE else NOTHING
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
class Graph:
    """The positions that can follow from some first ones, and the draws between them.

    Both are nodes, numbered as they are found. A link leads from a position by a move, or from a
    draw to one of its outcomes, which are all as likely.
    """

    def __init__(self, bench: Workbench, first_positions: list[int]) -> None:
        self._bench = bench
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
        bench, legal = self._bench, self._legal
        bench.outcomes.start_again()
        state = bench.lay_out(position)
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
        bench = self._bench
        found: list[int] = []
        bench.outcomes.start_again()
        while bench.outcomes.has_more():
            state = bench.lay_out(position)
            state.apply(PLAYER, move, bench.outcomes)
            outcome = int(self._node(position_of(state)))
            if outcome not in found:
                found.append(outcome)
        return found[0] if len(found) == 1 else self._draw(tuple(sorted(found)))

    def _node(self, position: i64) -> i64:
        node = self.node_of.get(position)
        if node is None:
            self.node_of[position] = node = int(self._add(position, False))
        return node

    def _draw(self, outcomes: tuple[int, ...]) -> i64:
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
    """All about the cards that can bear on what a verb does to the gauges."""
    flags = 4 * i64(state.provoked) + 2 * i64(state.deck.size == 0) + i64(state.at_last_sector())
    return 8 * state.row.at(0) + flags
