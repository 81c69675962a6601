"""What the suite must be told about a game, and the games and positions that it then looks at."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gamenight.contract._playing import Steps, play_on, state_of
from gamenight.engine.match import Match
from gamenight.engine.replay import match_after
from gamenight.game import Game
from gamenight.plugins.game_setup import load_game
from gamenight.plugins.games import find_game

Options = Mapping[str, Any]
Selection = Callable[[Iterable[Match[Game]]], Iterator[Match[Game]]]


class Case(NamedTuple):
    """One game to play."""

    name: str
    players: int
    options: Options
    is_brief: bool
    seed: int

    def __str__(self) -> str:
        options = (f"{key}={getattr(value, 'stem', value)}" for key, value in self.options.items())
        return " ".join([self.name, str(self.players), *options])

    def game(self) -> Game:
        options = dict(self.options)
        return load_game(self.name, self.players, options.pop("pack", None), options)

    def any_bot(self) -> str:
        return random.Random(self.seed).choice(["random", "greedy"])

    def now_and_then(self, positions: Iterable[Match[Game]]) -> Iterator[Match[Game]]:
        """The opening and a spread of later positions; of a brief set-up, only a few."""
        lots = random.Random(self.seed)
        for at, match in enumerate(positions):
            if self.is_brief:
                is_wanted = at == 1 or lots.random() < 3 / min(match.game.longest_game, 200)
            else:
                is_wanted = at < 12 or at % 17 == 0
            if is_wanted or match.over:
                yield match


class Kit:
    game: str  # its id
    options: Sequence[Options] = ({},)  # each is played at every count of players
    _brief: Sequence[Options] = ()  # too many to treat as thoroughly: one game for each test

    def layout(self, state: Any) -> Mapping[Any, Sequence[Hashable]]:  # noqa: ANN401
        """Where every piece lies, secrets included."""
        raise NotImplementedError("Give the suite a `layout`: for each place, a list of pieces.")

    def twin(self, match: Match[Game], seat: int | None) -> Steps | None:
        """Its `history` with a secret changed, or None if the seat has nothing left to learn.

        It works on the names in the record, so it does not trust the game's own sampling.
        """
        return None

    def suits(self, players: int, options: Options) -> bool:
        return True

    def _kind(self) -> type[Game]:
        return find_game(self.game)

    def _must_have_twins(self, game: Game) -> bool:
        return not game.has_perfect_information

    def _may_circle(self, game: Game) -> bool:
        return False

    def _cases(self, test: str, games: int) -> list[Case]:
        """So many games of each set-up, each with a seed of its own."""
        lots = random.Random(test)
        return [
            Case(self.game, players, options, options in self._brief, lots.getrandbits(64))
            for players in self._kind().player_counts
            for options in (*self.options, *self._brief)
            if self.suits(players, options)
            for _ in range(1 if options in self._brief else games)
        ]

    def _pieces(self, state: object) -> Counter[Hashable]:
        return Counter(piece for place in self.layout(state).values() for piece in place)

    def _twins(
        self, game: Game, seed: int, selection: Selection
    ) -> Iterator[tuple[Match[Game], Match[Game], int | None]]:
        """Pairs of matches that differ only in what a seat cannot know."""
        for match in selection(play_on(game.start(seed), "random", seed)):
            for seat in (None, *range(game.players)):
                if steps := self.twin(match, seat):
                    twin = match_after(game, [(who, move, drew) for who, move, drew in steps])
                    differs = self.layout(state_of(twin)) != self.layout(state_of(match))
                    assert differs, "`layout` does not show the secret that `twin` changed"
                    yield match, twin, seat
