"""Playing a record again, through the same checks as a live match."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from gamenight.engine.chance import RandomChance, ScriptedChance, seed_or_random
from gamenight.engine.errors import GamenightError
from gamenight.engine.files import FilePath, shown
from gamenight.engine.game import Game
from gamenight.engine.match import Match
from gamenight.engine.packs import check_pack
from gamenight.engine.record import DAMAGED, UPGRADE, Record, read_record
from gamenight.engine.registry import find_game, make_game
from gamenight.engine.state import State
from gamenight.engine.text import counted, quoted

# The set-up and then each move, with its seat and its outcomes. Another process can be sent it.
History = list[tuple[int, str, list[str]]]


def history_of(match: Match) -> History:
    return [(step.seat, step.move, step.outcomes) for step in match._table.steps]


def states_through(game: Game, history: History) -> Iterator[State]:
    """One state, after the set-up and again after each move. Nothing is checked."""
    (_, _, set_up), *moves = history
    state = game.unplayed.copy()
    state.set_up(ScriptedChance(set_up))
    yield state
    for seat, move, outcomes in moves:
        state.apply(seat, game.move_numbers[move], ScriptedChance(outcomes))
        yield state


def matches_through(game: Game, history: History) -> Iterator[Match]:
    """One match, after the set-up and again after each move."""
    match = Match(game, ScriptedChance([name for _, _, outcomes in history for name in outcomes]))
    yield match
    for seat, move, _ in history[1:]:
        match.play(seat, move)
        yield match


def match_after(game: Game, history: History) -> Match:
    *_, match = matches_through(game, history)
    return match


class Replay:
    """An opened record, with the game that it was played under."""

    def __init__(self, path: FilePath, record: Record | None = None) -> None:
        """With a record that is already read, the path only names it in messages."""
        self._source = shown(path)
        self.record = record or read_record(path)
        self.game = self._game()

    def steps(self) -> Iterator[Match]:
        """One match: after its set-up, and again after each move."""
        with self._scripted("set-up", self.record.set_up) as chance:
            match = Match(self.game, chance)
        yield match
        for number, recorded in enumerate(self.record.moves, 1):
            with self._scripted(f"move {number}", recorded.chance) as chance:
                match._chance = chance
                match.play(recorded.seat, recorded.move)
            yield match
        if match.result != self.record.result:
            raise GamenightError(f"{self._source}: result: not what the moves lead to. {DAMAGED}")

    def after(self, moves: int) -> Match:
        return next(islice(self.steps(), moves, None))

    def resume(self, seed: int | None = None) -> Match:
        *_, match = self.steps()
        chance = RandomChance(seed_or_random(seed))
        # The seed that dealt this game must not deal its opening numbers a second time.
        chance.restart(len(self.record.moves) + 1)
        match._chance = chance
        match._lineup = self.record.lineup.in_full(match._moves_made())
        return match

    def _game(self) -> Game:
        record = self.record
        with self._naming_the_file():
            kind = find_game(record.game)
            if record.rules > kind.rules_version:
                raise GamenightError(
                    f"saved by a newer version of Gamenight: it follows version {record.rules} of "
                    f"the rules of {kind.title}, and this one has {kind.rules_version}. {UPGRADE}"
                )
            for key, given in record.lineup._asdict().items():
                if given is not None and len(given) != record.players:
                    players = counted(record.players, "player")
                    raise GamenightError(f"{key}: {len(given)} are named for {players}. {DAMAGED}")
        pack = check_pack(kind.pack_form, record.pack, f"{self._source}: pack")
        with self._naming_the_file():
            return make_game(kind, record.players, pack, record.options)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except GamenightError as error:
            raise GamenightError(f"{self._source}: {error}") from None

    @contextmanager
    def _scripted(self, place: str, outcomes: list[str]) -> Iterator[ScriptedChance]:
        chance = ScriptedChance(outcomes)
        try:
            yield chance
            if unused := chance.unused():
                raise GamenightError(f"{quoted(unused[0])} is a draw or roll too many.")
        except GamenightError as error:
            raise GamenightError(f"{self._source}: {place}: {error} {DAMAGED}") from None
