"""What an author tells the suite about a game, and the games that the suite then plays."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gamenight.contract._playing import Steps, play_on
from gamenight.engine.match import Match
from gamenight.engine.replay import match_after
from gamenight.game import Game
from gamenight.plugins.game_setup import load_game
from gamenight.plugins.games import find_game

Options = Mapping[str, Any]
Selection = Callable[[Iterable[Match[Game]]], Iterator[Match[Game]]]


class Case(NamedTuple):
    """One game for a test to play: its set-up and its seed."""

    name: str
    players: int
    options: Options
    is_brief: bool  # if so, a test looks at only a few of its positions
    seed: int

    def __str__(self) -> str:
        options = (f"{key}={getattr(value, 'stem', value)}" for key, value in self.options.items())
        return " ".join([self.name, str(self.players), *options])

    def game(self) -> Game:
        options = dict(self.options)
        return load_game(self.name, self.players, options.pop("pack", None), options)

    def any_bot(self) -> str:
        """The name of a quick bot, chosen by the seed."""
        return random.Random(self.seed).choice(["random", "greedy"])

    def now_and_then(self, positions: Iterable[Match[Game]]) -> Iterator[Match[Game]]:
        """Yield some of a game's positions: the opening, a spread of later ones, and the end."""
        generator = random.Random(self.seed)
        for number, match in enumerate(positions):
            if self.is_brief:
                about_three_a_game = 3 / min(match.game.longest_game, 200)
                is_wanted = number == 1 or generator.random() < about_three_a_game
            else:
                is_wanted = number < 12 or number % 17 == 0
            if is_wanted or match.over:
                yield match


class Kit:
    """Describes one game to the suite. docs/own-game.md lists what an author sets."""

    game: str  # its id
    options: Sequence[Options] = ({},)  # each is played at every count of players
    # For a game with too many set-ups to test them all thoroughly. Each gets one brief game.
    _brief_options: Sequence[Options] = ()

    def layout(self, state: Any) -> Mapping[Any, Sequence[Hashable]]:  # noqa: ANN401
        """Say where every piece lies, secrets included: for each place, a list of pieces."""
        raise NotImplementedError("Give the suite a `layout`: for each place, a list of pieces.")

    def twin(self, match: Match[Game], seat: int | None) -> Steps | None:
        """The match's `history`, with one secret changed that the seat cannot know.

        It is None if the seat has nothing left to learn. It works on the names in the record, so
        that the suite need not trust the game's own sampling.
        """
        return None

    def suits(self, players: int, options: Options) -> bool:
        """Whether the game can be played with these options by so many players."""
        return True

    def cases_for_test(self, test: str, games: int) -> list[Case]:
        """So many games of each set-up. The name of the test decides their seeds."""
        generator = random.Random(test)
        cases = []
        for players in self._game_class().player_counts:
            for options in self._all_options():
                if self.suits(players, options):
                    is_brief = options in self._brief_options
                    seeds = [generator.getrandbits(64) for _ in range(1 if is_brief else games)]
                    cases += [Case(self.game, players, options, is_brief, seed) for seed in seeds]
        return cases

    def twin_matches(
        self, game: Game, seed: int, selection: Selection
    ) -> Iterator[tuple[Match[Game], Match[Game], int | None]]:
        """Yield two matches and a seat, where the matches differ only in what it cannot know."""
        for match in selection(play_on(game.start(seed), "random", seed)):
            for seat in (None, *range(game.players)):
                if steps := self.twin(match, seat):
                    twin = match_after(game, [(who, move, drew) for who, move, drew in steps])
                    differs = self.layout(twin.state) != self.layout(match.state)
                    assert differs, "`layout` does not show the secret that `twin` changed"
                    yield match, twin, seat

    def _game_class(self) -> type[Game]:
        return find_game(self.game)

    def _all_options(self) -> list[Options]:
        return [*self.options, *self._brief_options]

    def _must_have_twins(self, game: Game) -> bool:
        """Whether it is a fault if `twin` finds no secret in a whole game."""
        return not game.has_perfect_information

    def _may_never_end(self, game: Game) -> bool:
        """Whether random play may go round in circles until `longest_game`."""
        return False

    def _count_pieces(self, state: object) -> Counter[Hashable]:
        return Counter(piece for place in self.layout(state).values() for piece in place)
