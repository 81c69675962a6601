"""What holds for every game, at every player count and with every option."""

import json
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pytest

from gamenight.bots.registry import make_bot
from gamenight.common.errors import IllegalMove
from gamenight.common.text import slug
from gamenight.contract._kit import Case, Kit
from gamenight.contract._playing import (
    QUICK_BOTS,
    drawn,
    history,
    on_screen,
    play_on,
    played,
    state_of,
)
from gamenight.engine.chance import Chance, RandomChance
from gamenight.engine.match import Match
from gamenight.engine.pieces import Pile
from gamenight.engine.state import State
from gamenight.engine.view import SHARED_KEYS, View, build_view
from gamenight.game import Game
from gamenight.plugins.records import open_replay

Test = TypeVar("Test", bound=Callable[..., None])
_GAMES: dict[str, int] = {}
_MOVES_READ = 500  # of each game, since some can circle


def _tried(games: int) -> Callable[[Test], Test]:
    """On so many games of each set-up."""

    def note(test: Test) -> Test:
        _GAMES[test.__name__] = games
        return test

    return note


def _everyone(game: Game) -> list[int | None]:
    return [None, *range(game.players)]


def _views(match: Match[Game]) -> list[View]:
    return [match.view(seat) for seat in _everyone(match.game)]


def _tensor(game: Game, state: State, seat: int | None) -> bytes:
    """A spectator has none, nor has a game with no encoding."""
    has_one = seat is not None and game.has_encoding()
    return game.arrays.tensor(state, seat or 0).tobytes() if has_one else b""


def _refusals(match: Match[Game], seat: int | None) -> list[str]:
    if seat is None or seat not in match.waiting:
        return []
    game, legal = match.game, match.moves(seat)
    refused = (move for name, move in game.move_numbers.items() if name not in legal)
    return [game.wording.why_not(state_of(match), seat, move) for move in refused]


class _CheckedChance(Chance):
    def __init__(self, game: Game, seed: int) -> None:
        self._most = game.most_outcomes
        self._source = RandomChance(seed)

    def pick(self, pile: Pile) -> int:
        assert pile.size > 0
        assert len(set(pile.names)) == len(pile.names) <= self._most
        return self._source.pick(pile)


class Contract(Kit):
    """Subclass it as `TestMyGame`, with `game`, `layout` and, if there are secrets, `twin`."""

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "case" in metafunc.fixturenames:
            test = metafunc.function.__name__
            metafunc.parametrize("case", self._cases(test, _GAMES.get(test, 1)), ids=str)

    def test_the_suite_plays_every_option(self) -> None:
        played_with = {name for options in (*self.options, *self._brief) for name in options}
        assert played_with - {"pack"} == set(self._kind().options_form.model_fields)

    def test_the_rules_are_told_under_a_title(self) -> None:
        assert self._kind().shipped("rules.md").startswith("# ")

    def test_move_names_are_distinct_however_they_are_typed(self, case: Case) -> None:
        game = case.game()
        assert len({slug(name) for name in game.move_names}) == game.move_count

    @_tried(8)
    def test_pieces_are_conserved_and_an_unfinished_game_has_a_move(self, case: Case) -> None:
        game, lots = case.game(), random.Random(case.seed)
        box, match = self._pieces(game.unplayed), Match(game, _CheckedChance(game, case.seed))
        for _ in range(game.longest_game):
            assert self._pieces(state_of(match)) == box
            for seat in range(game.players):
                moves = match.moves(seat)
                assert bool(moves) == (seat in match.waiting)
                assert len(set(moves)) == len(moves)
            if match.over:
                break
            assert match.result is None
            seat = lots.choice(match.waiting)
            match.play(seat, lots.choice(match.moves(seat)))
        assert match.over or self._may_circle(game)
        if match.result:
            assert len(match.result.scores) == game.players
            assert set(match.result.winners) <= set(range(game.players))

    @_tried(2)
    def test_an_illegal_move_is_explained_and_changes_nothing(self, case: Case) -> None:
        game, bot, seed = case.game(), case.any_bot(), case.seed
        match = game.start(seed)
        for _ in case.now_and_then(play_on(match, bot, seed)):
            before = _views(match), self.layout(state_of(match))
            for seat in range(game.players):
                tried = game.move_names if seat in match.waiting else game.move_names[:1]
                for move in {*tried, "dance", ""} - set(match.moves(seat)):
                    with pytest.raises(IllegalMove, match=r"\w.*[.?]$"):
                        match.play(seat, move)
            assert (_views(match), self.layout(state_of(match))) == before
        assert history(match) == history(played(game.start(seed), bot, seed))

    @_tried(2)
    def test_a_copy_is_equal_and_independent(self, case: Case) -> None:
        def described(state: State) -> object:
            views = [build_view(game, state, [], seat, []) for seat in _everyone(game)]
            return repr(self.layout(state)), json.dumps(views)

        game, seed = case.game(), case.seed
        for match in case.now_and_then(play_on(game.start(seed), case.any_bot(), seed)):
            state = state_of(match)
            before, told, copy = described(state), _views(match), state.copy()
            assert described(copy) == before
            if not match.over:
                seat = match.waiting[0]
                copy.apply(seat, game.move_numbers[match.moves(seat)[0]], RandomChance(seed))
            assert described(state) == before
            assert _views(match) == told

    def test_a_record_resumes_to_the_same_view(self, case: Case, tmp_path: Path) -> None:
        game, path = case.game(), tmp_path / "game.json"
        positions = case.now_and_then(play_on(game.start(case.seed), "greedy", case.seed))
        for step, match in enumerate(positions):
            match.save(path)
            resumed = open_replay(path).resume()
            for seat in {*match.waiting, _everyone(game)[step % (game.players + 1)]}:
                assert resumed.view(seat) == match.view(seat)
            assert self.layout(state_of(resumed)) == self.layout(state_of(match))
            assert resumed.result == match.result

    @_tried(2)
    def test_undo_is_offered_exactly_when_it_works_and_restores_all(self, case: Case) -> None:
        game = case.game()
        match, player = game.start(case.seed), make_bot(case.any_bot(), case.seed)
        for _ in range(game.longest_game):
            if match.over:
                break
            seat = match.waiting[0]
            move, before = player.choose(match.seat(seat)), match.view(seat)
            match.play(seat, move)
            after = match.view(seat)
            if after["can_undo"]:
                assert history(match)[-1][2] == []
                match.undo(seat)
                assert match.view(seat) == before
                match.play(seat, move)
            else:
                with pytest.raises(IllegalMove):
                    match.undo(seat)
            assert match.view(seat) == after

    def test_views_are_plain_json_and_draw_whole_in_80_columns(self, case: Case) -> None:
        game = case.game()
        for match in case.now_and_then(play_on(game.start(case.seed), "greedy", case.seed)):
            assert not SHARED_KEYS & game.wording.table(state_of(match), None).keys()
            for seat in {None, 0, *match.waiting}:
                view, legal = match.view(seat), [] if seat is None else match.moves(seat)
                assert json.loads(json.dumps(view)) == view
                assert view["prompt"]
                assert all(move["label"] for move in view["moves"])
                assert [move["name"] for move in view["moves"]] == legal
                text = on_screen(game, view)
                assert max(map(len, text.splitlines())) <= 80
                assert "\N{HORIZONTAL ELLIPSIS}" not in text
            if match.waiting:
                assert "data-move" in drawn(game, match.view(match.waiting[0]))

    @_tried(2)
    def test_no_two_legal_moves_read_the_same(self, case: Case) -> None:
        game = case.game()
        for match in play_on(game.start(case.seed), "random", case.seed, _MOVES_READ):
            for seat in match.waiting:
                moves = [game.move_numbers[name] for name in match.moves(seat)]
                labels = Counter(game.wording.label(match.state, seat, move) for move in moves)
                assert [label for label, count in labels.items() if count > 1] == []

    def test_a_tensor_follows_the_game(self, case: Case) -> None:
        game = case.game()
        if not game.has_encoding():
            pytest.skip("the game has no encoding")
        tensors = [
            _tensor(game, state_of(match), seat)
            for match in play_on(game.start(case.seed), case.any_bot(), case.seed)
            for seat in match.waiting or range(game.players)
        ]
        assert len(set(tensors)) > 1

    @_tried(2)
    def test_two_worlds_look_the_same_to_a_seat_that_cannot_tell(self, case: Case) -> None:
        game, seed, compared = case.game(), case.seed, 0
        for match, twin, seat in self._twins(game, seed, case.now_and_then):
            compared += 1
            assert json.dumps(twin.view(seat)) == json.dumps(match.view(seat))
            assert _tensor(game, state_of(twin), seat) == _tensor(game, state_of(match), seat)
            assert _refusals(twin, seat) == _refusals(match, seat)
            if compared % 4 == 1:
                assert on_screen(game, twin.view(seat)) == on_screen(game, match.view(seat))
                assert drawn(game, twin.view(seat)) == drawn(game, match.view(seat))
            if seat in match.waiting and seat is not None and not game.has_perfect_information:
                seats = match.seat(seat), twin.seat(seat)
                one, other = (self.layout(each.sample(RandomChance(seed)).state) for each in seats)
                assert one == other
                for name in QUICK_BOTS:
                    assert len({make_bot(name, seed).choose(each) for each in seats}) == 1
        assert compared or not self._must_have_twins(game), "`twin` never gave another world"

    @_tried(2)
    def test_samples_vary_conserve_the_pieces_and_keep_the_view(self, case: Case) -> None:
        game, chance = case.game(), RandomChance(case.seed)
        for match in case.now_and_then(play_on(game.start(case.seed), "random", case.seed)):
            truth, pieces = state_of(match), self._pieces(state_of(match))
            for seat in match.waiting:
                worlds = [match.seat(seat).sample(chance).state for _ in range(30)]
                assert all(self._pieces(world) == pieces for world in worlds)
                for world in worlds[:3]:
                    view = build_view(game, world, match.steps, seat, match.moves(seat))
                    assert view == match.view(seat)
                    assert _tensor(game, world, seat) == _tensor(game, truth, seat)
                layouts = {repr(self.layout(world)) for world in worlds}
                if not game.has_perfect_information and self.twin(match, seat):
                    assert len(layouts) > 1
                else:  # all that the seat has seen or can deduce is kept
                    assert layouts == {repr(self.layout(truth))}

    @_tried(2)
    def test_thinking_never_changes_the_deal(self, case: Case) -> None:
        game = case.game()
        quiet, busy = played(game.start(case.seed), "random", case.seed), game.start(case.seed)
        for step, (seat, move, _) in enumerate(history(quiet)[1:]):
            for name in QUICK_BOTS if step % 10 == 0 else ["greedy"]:
                make_bot(name, None).choose(busy.seat(seat))
            busy.play(seat, move)
        assert history(busy) == history(quiet)
