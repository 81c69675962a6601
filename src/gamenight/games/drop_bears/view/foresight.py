"""What is sure to follow a move. It is found by trying the move on copies of the night.

A trial passes every optional question, such as a re-roll, a reaction or an Escape. At a draw, a
roll or a choice that must be made, it forks, and a fate is sure only if it comes on every branch.
A trial ends at the next turn, program or trade that a player must decide, or once it has forked
too widely. So it may miss a fate that is sure, but it never reports one that is not.
"""

from contextlib import suppress
from typing import Final, NamedTuple

from gamenight.engine.chance import Chance
from gamenight.engine.events import Event, Events
from gamenight.engine.pieces import Pile
from gamenight.games.drop_bears.rules import (
    bears,
    cards,
    events,
    harm,
    icons,
    panic,
    solo,
    tiles,
    trades,
    turn,
)
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NOBODY
from gamenight.games.drop_bears.view.sources import settling
from gamenight.games.drop_bears.view.types import Certainty, FateKind

_MOST_BRANCHES: Final = 100
_OPEN_QUESTIONS: Final = (turn.TakeTurn, solo.Program, trades.ProposeTrade, trades.AnswerTrade)
# A question that is nobody's, and so stays on the stack whoever dies. It ends a trial.
_STOP: Final = trades.AnswerTrade(trades.ProposeTrade(NOBODY, NOBODY, [], []))
# How these are answered hardly ever changes the harm that follows, so the story goes on past them.
_SIDE_QUESTIONS: Final = (cards.DiscardCard, cards.PickCards, icons.Reprieve, tiles.PlaceTile)
_FATES: Final[dict[str, FateKind]] = {
    events.PANICKED: "panic",
    events.FAINTED: "fainting",
    events.DIED: "death",
    events.EATEN: "death",
    events.NEVER_WOKE: "death",
}
_WORST_FIRST: Final[tuple[FateKind, ...]] = ("death", "fainting", "panic")


class Fate(NamedTuple):
    """What is to become of one Camper."""

    kind: FateKind
    profile: int
    certainty: Certainty


class Skip(NamedTuple):
    """A token of the Companion's program that will be skipped."""

    place: int  # in the program
    obstacle: int


class Foresight(NamedTuple):
    """All that is known to follow a move."""

    fates: list[Fate]  # the worst of each Camper's, and the worst of those first
    loss: Certainty | None
    skips: list[Skip]
    story: list[Event]  # what happens before the first roll, new tile or real choice
    has_landed: bool  # whether that takes in all the damage that was on its way

    def has_a_warning(self) -> bool:
        return bool(self.fates or self.loss or self.skips)


def foresee(night: Night, move: int | None = None) -> Foresight:
    """What follows a legal move or, with none, what follows if nobody does anything.

    A token of a program is tried with those laid before it, as if the program ended there.
    """
    night, move = _prepared(night, move)
    first = trial = _Trial(night, move, [])
    sure = dict(first.found)
    while len(sure) > first.found_before_forking and (path := trial.next_path()):
        trial = _Trial(night, move, path)
        sure = {
            fact: was_asked or trial.found[fact]
            for fact, was_asked in sure.items()
            if fact in trial.found
        }
    return Foresight(
        fates=_fates(sure),
        loss=_certainty(sure[_LOSS]) if _LOSS in sure else None,
        skips=[Skip(fact.subject, fact.obstacle) for fact in sure if fact.kind == events.SKIPPED],
        story=first.story,
        has_landed=first.has_landed,
    )


def _prepared(night: Night, move: int | None) -> tuple[Night, int | None]:
    """The night and the move to try. A copy is made if the trial must stop early."""
    step, moves = night.stack[-1], night.box.moves
    if isinstance(step, solo.Program) and move != moves.done:
        tokens = step.tokens if move is None else [*step.tokens, move]
        night = night.copy()
        night.stack[-1:] = [_STOP, solo.Program(step.who, tokens)]
        return night, moves.done
    # A step by hand is tried alone, since any later one could undo it.
    menu = settling(night)
    if menu is not None and (menu is not step or move not in (None, moves.done, moves.decline)):
        night, place = night.copy(), night.stack.index(menu)
        if menu is step:
            night.stack[-1:] = [_STOP, SettleByHand(menu.who, menu.aim, 1)]
        else:
            night.stack.insert(place + 1, _STOP)
    return night, move


def passing_move(night: Night) -> int | None:
    """The answer by which a trial passes the pending question, if that is an optional one."""
    step, moves = night.stack[-1], night.box.moves
    if isinstance(step, SettleByHand):
        return moves.done
    # Nobody in the red leaves a Reprieve, so a warning must hold whether or not it is taken.
    if isinstance(step, (icons.Reprieve, bears.SettlePriority, *_OPEN_QUESTIONS)):
        return None
    return moves.decline if night.answers.place_of(moves.decline) >= 0 else None


class _Fact(NamedTuple):
    """One thing that a trial has found."""

    kind: str
    subject: int = NOBODY  # a profile, or a token's place
    obstacle: int = 0


_LOSS: Final = _Fact("loss")
_IN_THE_RED: Final = "in-the-red"


def _certainty(was_asked: bool) -> Certainty:
    return "unless-prevented" if was_asked else "sure"


def _fates(sure: dict[_Fact, bool]) -> list[Fate]:
    fates: dict[int, Fate] = {}
    for kind in _WORST_FIRST if sure else ():
        for fact, was_asked in sure.items():
            if fact.kind == kind:
                fates.setdefault(fact.subject, Fate(kind, fact.subject, _certainty(was_asked)))
    for fact in sure:
        if fact.kind == _IN_THE_RED:
            fates.setdefault(fact.subject, Fate("panic", fact.subject, "unless-calmed"))
    return list(fates.values())


class _TooWide(Exception):
    """A trial has forked so often that its branches cannot all be tried."""


class _Trial(Chance):
    """One branch of what may follow a move. `path` says which way it goes at its first forks."""

    def __init__(self, night: Night, move: int | None, path: list[int]) -> None:
        self.found: dict[_Fact, bool] = {}  # with whether an optional question was passed first
        self.found_before_forking = 0
        self.story: list[Event] = []
        self.has_landed = False
        self._night = night.copy()
        self._night.events = Events(listening=True)
        self._path = path
        self._widths: list[int] = []
        self._branches = 1
        self._read = 0  # events
        self._was_asked = False
        self._is_story_over = False
        self._has_looked_for_red = False
        step = night.stack[-1]
        self._tokens = len(step.tokens) if isinstance(step, solo.Program) else 0
        if self._tokens:
            self._night.events.watcher = self._note_a_skip
        with suppress(_TooWide):
            self._play(move)
        self._night.events.watcher = None
        self._end_the_story()
        if self._night.ending == harm.UNDECIDED:
            self._look_for_red()
        if not self._widths:
            self.found_before_forking = len(self.found)

    def next_path(self) -> list[int]:
        """The path of the next branch. It is empty after the last."""
        path = self._path + [0] * (len(self._widths) - len(self._path))
        while path and path[-1] + 1 == self._widths[len(path) - 1]:
            path.pop()
        return [*path[:-1], path[-1] + 1] if path else []

    def pick(self, pile: Pile) -> int:
        kinds = [kind for kind, count in enumerate(pile.counts) if count]
        return kinds[self._fork(len(kinds), is_aside=pile is self._night.deck)]

    def _play(self, move: int | None) -> None:
        night = self._night
        while move is not None or not isinstance(night.stack[-1], _OPEN_QUESTIONS):
            night.apply(0, self._answer() if move is None else move, self)
            move = None
            self._read_the_events()
            if night.ending != harm.UNDECIDED:
                return

    def _answer(self) -> int:
        night = self._night
        move = passing_move(night)
        if move is not None:
            self._was_asked = True
            return move
        step, answers = night.stack[-1], night.answers.to_list()
        # The last answer of a walk is the new tile, which soonest shows that nothing is sure.
        nth = self._fork(len(answers), isinstance(step, _SIDE_QUESTIONS))
        return answers[-1 - nth] if isinstance(step, tiles.Walk) else answers[nth]

    def _fork(self, width: int, is_aside: bool) -> int:
        """Which of so many ways this branch goes."""
        if width == 1:
            return 0
        self._read_the_events()
        if not is_aside:
            self._end_the_story()
            self._look_for_red()
        if not self._widths:
            self.found_before_forking = len(self.found)
        self._branches *= width
        if self._branches > _MOST_BRANCHES:
            raise _TooWide
        self._widths.append(width)
        return self._path[len(self._widths) - 1] if len(self._widths) <= len(self._path) else 0

    def _end_the_story(self) -> None:
        if not self._is_story_over:
            self._is_story_over = True
            self.story = self._night.events.heard[:]
            self.has_landed = not harm.is_damage_coming(self._night)

    def _look_for_red(self) -> None:
        """Note who will panic unless their Heart Rate comes down, however the trial goes on."""
        if self._has_looked_for_red:
            return
        self._has_looked_for_red = True
        night = self._night
        for camper in night.campers:
            if camper.is_active and camper.hr >= camper.profile.panic_at:
                panicking = (step.who for step in night.stack if isinstance(step, panic.EndPanic))
                if camper.number not in panicking:
                    self._note(_Fact(_IN_THE_RED, camper.profile.number))

    def _read_the_events(self) -> None:
        heard, ending = self._night.events.heard, self._night.ending
        for event in heard[self._read :]:
            if event.kind in _FATES:
                self._note(_Fact(_FATES[event.kind], event.actor))
            if event.kind == events.PANICKED:
                self._note(_Fact(_IN_THE_RED, event.actor))
        self._read = len(heard)
        if ending not in (harm.UNDECIDED, harm.RESCUED):
            self._note(_LOSS)

    def _note_a_skip(self, event: Event) -> None:
        if event.kind == events.SKIPPED:
            still_to_come = sum(isinstance(step, solo.PerformToken) for step in self._night.stack)
            self._note(_Fact(events.SKIPPED, self._tokens - still_to_come - 1, event.amount))

    def _note(self, fact: _Fact) -> None:
        self.found.setdefault(fact, self._was_asked)
