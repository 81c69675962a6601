"""Several answers on one line, such as `scout n` or `rest, search, done`.

A line is first tried in a sampled world, so a bad part stops it before anything is played, and the
trial gives away no secret. A comma may come between any two answers. A space will do before one
that only finishes a move.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from gamenight.common.errors import IllegalMove
from gamenight.common.text import listed, one_of, quoted, slug
from gamenight.engine.bit_sets import contains
from gamenight.engine.chance import RandomChance, RecordingChance
from gamenight.engine.events import SILENCE, Events
from gamenight.engine.legality import why_illegal
from gamenight.engine.match import Match
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import State
from gamenight.engine.view import SharedView, build_view
from gamenight.game import Game
from gamenight.terminal.choice_matching import fitting, meant

_MOST_WORDS = 40


def move_meant(game: Game, typed: str, legal: list[str]) -> str:
    """The legal move that fits the text, or else an illegal one, for the match to explain."""
    found = meant(typed, legal, game.spelt_out)
    return found or next(iter(fitting(typed, game.move_names, game.spelt_out)), typed)


def _spells_out(game: Game, typed: str, move: str) -> bool:
    return slug(typed) in map(slug, game.spelt_out(move))


def _candidates(game: Game, typed: str, moves: Sequence[str]) -> list[str]:
    """The moves that some text may stand for. A whole direction such as `n` is never `ne`."""
    verbs = {move.split()[0] for move in game.move_names if _spells_out(game, typed, move)}
    return [m for m in moves if m.split()[0] not in verbs or _spells_out(game, typed, m)]


class Place(NamedTuple):
    """How far a line has got."""

    state: State
    moves: tuple[str, ...] = ()
    has_drawn: bool = False  # or rolled, or shown a secret
    unasked: tuple[str, ...] = ()  # what may be typed next, though it is not needed
    is_mid_move: bool = False  # the question only finishes the last move
    is_foreseen: bool = True


class MoveLine:
    """Reads and plays the lines that one seat types for one decision."""

    def __init__(self, match: Match[Game], seat: int, spared: Container[int]) -> None:
        self._match = match
        self._game = match.game
        self._seat = seat
        self._spared = spared
        self._first = match.state

    def play(self, typed: str) -> list[str]:
        """Play a line, or raise `IllegalMove` and play none of it.

        Returns the moves that were left out, because a draw went otherwise than in the trial.
        """
        match, seat, legal = self._match, self._seat, self._match.moves(self._seat)
        is_one_word = len(typed.replace(",", " ").split()) < 2
        if typed in legal or (is_one_word and _candidates(self._game, typed, legal) == legal):
            match.play(seat, move_meant(self._game, typed, legal))
            return []
        moves, place = self.tried(typed).moves or (typed,), Place(match.state)
        for number, move in enumerate(moves):
            is_expected = place.is_foreseen or move == self._routine_answer(place)
            if number and not (is_expected and move in match.moves(seat)):
                return list(moves[number:])
            match.play(seat, move)
            place = self._arrived(place, move, match.state, match.steps[-1].before is None)
        return []

    def tried(self, typed: str) -> Place:
        """Where a line would lead. Raises `IllegalMove` if a part of it cannot be played."""
        parts = [part.split() for part in typed.split(",") if part.strip()]
        if sum(map(len, parts)) > _MOST_WORDS:
            raise IllegalMove(f"that line is too long. Type at most {_MOST_WORDS} words.")
        place = Place(self._first.sample(self._seat, RandomChance(0)))
        for words in parts:
            place, rest = self._answer(place, words, is_joined=False)
            while rest:
                place, rest = self._answer(place, rest, is_joined=True)
        return place

    def legal(self, place: Place) -> list[str]:
        return Seat(MatchState(self._game, place.state), self._seat).moves()

    def _answer(self, place: Place, words: list[str], is_joined: bool) -> tuple[Place, list[str]]:
        """Answer one question with as many of the words as fit a move. Returns the others too."""
        for count in range(len(words), 0, -1):
            if place.unasked and self._fitting(" ".join(words[:count]), place.unasked):
                return place._replace(unasked=()), words[count:]
        try:
            self._check_question(place, " ".join(words), is_joined)
            move, count = self._longest_fit(place, words)
        except IllegalMove as error:
            if not place.moves:
                raise
            if routine := self._routine_answer(place):
                return self._answer(self._after(place, routine), words, is_joined)
            done = listed(map(quoted, place.moves))
            raise IllegalMove(f"nothing was played. After {done}, {error}") from None
        return self._after(place, move), words[count:]

    def _fitting(self, typed: str, moves: Sequence[str]) -> list[str]:
        return fitting(typed, _candidates(self._game, typed, moves), self._game.spelt_out)

    def _check_question(self, place: Place, typed: str, is_joined: bool) -> None:
        what = quoted(typed)
        if place.unasked and is_joined and not place.has_drawn:
            raise IllegalMove(f"{one_of(place.unasked)} is the only choice, and {what} is not.")
        if not place.is_foreseen and place.has_drawn:
            raise IllegalMove(f"something is drawn, rolled or shown, so {what} must wait for that.")
        if not place.is_foreseen:
            raise IllegalMove(f"the game goes on to something else, so {what} must wait for that.")
        if is_joined and not place.is_mid_move:
            advice = "Leave it out, or put a comma before another move."
            raise IllegalMove(f"the move is complete without {what}. {advice}")

    def _longest_fit(self, place: Place, words: list[str]) -> tuple[str, int]:
        game, legal = self._game, self.legal(place)
        for count in range(len(words), 0, -1):
            typed = " ".join(words[:count])
            if place.moves and slug(typed).isdecimal():
                raise IllegalMove(f"{quoted(typed)} is from a list that is not shown. Type a name.")
            if count == len(words):
                if move := meant(typed, _candidates(game, typed, legal), game.spelt_out):
                    return move, count
                if fitting(typed, game.move_names, game.spelt_out) and len(words) > 1:
                    break  # the words name one move together, though not a legal one
            elif slug(typed).isdecimal():
                return meant(typed, legal) or typed, count
            elif len(found := self._fitting(typed, legal)) == 1:
                return found[0], count
        wrong = self._wrong_move(place, words, legal)
        raise IllegalMove(why_illegal(game, place.state, self._seat, wrong, legal))

    def _wrong_move(self, place: Place, words: list[str], legal: list[str]) -> str:
        """The illegal move that some words seem to begin with, or else the words themselves."""
        game, verbs = self._game, {name.split()[0] for name in legal}
        for count in range(len(words), 0, -1):
            typed = " ".join(words[:count])
            found = fitting(typed, game.move_names, game.spelt_out)
            if count < len(words):
                found = [name for name in found if name == typed or _spells_out(game, typed, name)]
            alike = [name for name in found if name.split()[0] in verbs or name == typed]
            if alike or (found and not place.moves):
                return (alike or found)[0]
        return " ".join(words)

    def _routine_answer(self, place: Place) -> str | None:
        """What would be answered for the player here, so that they need not type it."""
        game, seat = self._game, self._seat
        if place.has_drawn or seat not in self._spared or not contains(place.state.waiting(), seat):
            return None
        move = game.wording.routine_answer(place.state, seat)
        name = None if move is None else game.move_names[move]
        return name if name in self.legal(place) else None

    def _after(self, place: Place, move: str) -> Place:
        state, chance = place.state.copy(), RecordingChance(RandomChance(len(place.moves)))
        state.events = events = Events(listening=True)
        state.apply(self._seat, self._game.move_numbers[move], chance)
        state.events = SILENCE
        return self._arrived(place, move, state, events.revealed or bool(chance.outcomes))

    def _arrived(self, before: Place, move: str, state: State, has_drawn: bool) -> Place:
        hooks, later = self._game.terminal(), self._view(state)
        unasked = hooks.unasked_answers(self._view(before.state), move, later)
        place = Place(state, (*before.moves, move), has_drawn or before.has_drawn, tuple(unasked))
        if not contains(state.waiting(), self._seat):
            return place._replace(is_foreseen=False)
        if not place.has_drawn and self._game.wording.continues_the_move(before.state, state):
            return place._replace(is_mid_move=True)
        is_foreseen = hooks.can_foresee(self._view(self._first), later, place.has_drawn)
        return place._replace(is_mid_move=place.has_drawn and is_foreseen, is_foreseen=is_foreseen)

    def _view(self, state: State) -> SharedView:
        return build_view(self._game, state, [], self._seat, [], [])


def left_out(moves: list[str]) -> str:
    """Tells a player that the end of their line was not played."""
    rest = listed(map(quoted, moves))
    return f"What turned up changed the question, so the line stopped before {rest}."
