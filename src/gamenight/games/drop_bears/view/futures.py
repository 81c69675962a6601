"""All that might follow a move, found by playing it on copies of the night.

`foresight` keeps what is sure to happen, for warnings. These are for deciding whether a question
can go unasked, where it is enough that something could happen.
"""

from collections.abc import Callable, Iterator
from typing import Final

from gamenight.engine.chance import Chance
from gamenight.engine.events import Events
from gamenight.engine.pieces import Pile
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import harm, icons
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep

_MOST_STEPS: Final = 2000  # in all the futures of a move, so that no pack makes a page slow

# Whether a future ends before this step. The step need not be a question.
Horizon = Callable[[PendingStep], bool]


class Unforeseeable(Exception):
    """There are too many futures to try, or the players will settle something by hand."""


def futures(night: Night, move: int, horizon: Horizon, all_pass: bool = True) -> Iterator[Night]:
    """Yield the night at the horizon, with its events, for each way that things can go.

    With `all_pass`, nobody takes up an optional question, and otherwise each answer is tried.
    """
    path: list[int] = []
    steps = 0
    while steps < _MOST_STEPS:
        future = _Future(night, path, all_pass)
        steps += future.play(move, horizon)
        yield future.night
        if not (path := future.next_path()):
            return
    raise Unforeseeable


def could_happen(
    night: Night, move: int, horizon: Horizon, it: Callable[[Night], bool], all_pass: bool = True
) -> bool:
    """Whether something is true of any future. If that cannot be known, it could be."""
    try:
        return any(map(it, futures(night, move, horizon, all_pass)))
    except Unforeseeable:
        return True


class _Future(Chance):
    """One way that things can go. `path` says which way it takes at its first forks."""

    def __init__(self, night: Night, path: list[int], all_pass: bool) -> None:
        self.night = night.copy()
        self.night.events = Events(listening=True)
        self._path = path
        self._all_pass = all_pass
        self._forks: list[tuple[int, int]] = []  # the way taken, and how many there were
        self._last_face: int | None = None  # in the throw that is being made

    def play(self, move: int, horizon: Horizon) -> int:
        """Play as far as the horizon, and return how many steps that took."""
        night = self.night
        for steps in range(1, _MOST_STEPS):
            self._last_face = None
            night.stack.pop().resolve(night, move, self)
            if night.ending != harm.UNDECIDED or horizon(night.stack[-1]):
                return steps
            move = self._answer(night.stack[-1])
        raise Unforeseeable

    def next_path(self) -> list[int]:
        """The path of the next future. It is empty after the last."""
        for place in reversed(range(len(self._forks))):
            way, ways = self._forks[place]
            if way + 1 < ways:
                return [*(taken for taken, _ in self._forks[:place]), way + 1]
        return []

    def pick(self, pile: Pile) -> int:
        kinds = [kind for kind, count in enumerate(pile.counts) if count]
        if pile is self.night.deck:  # which card is drawn hurts nobody
            return kinds[0]
        if pile is not self.night.box.attack_die:
            return self._one_of(kinds)
        # The order of the dice in a throw does not matter. The worst throw comes first.
        last = self._last_face
        self._last_face = self._one_of([k for k in reversed(kinds) if last is None or k <= last])
        return self._last_face

    def _answer(self, step: PendingStep) -> int:
        if isinstance(step, SettleByHand):
            raise Unforeseeable
        night, decline = self.night, self.night.box.moves.decline
        night.answers.clear()
        step.offer(night, night.answers)
        answers = night.answers.to_list()
        if self._all_pass and decline in answers and not isinstance(step, icons.Reprieve):
            return decline
        return self._one_of(answers) if answers else NO_MOVE

    def _one_of(self, ways: list[int]) -> int:
        if len(ways) == 1:
            return ways[0]
        depth = len(self._forks)
        way = self._path[depth] if depth < len(self._path) else 0
        self._forks.append((way, len(ways)))
        return ways[way]
