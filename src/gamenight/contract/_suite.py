"""The tests that every game must pass, at every player count and with every option."""

import json
import random
from collections import Counter
from collections.abc import Callable
from html import escape
from itertools import combinations
from pathlib import Path
from typing import TypeVar

import pytest

from gamenight.bots.registry import make_bot
from gamenight.common.errors import IllegalMove
from gamenight.common.text import slug
from gamenight.contract._kit import Case, Kit
from gamenight.contract._playing import (
    QUICK_BOTS,
    continuations,
    drawn,
    history,
    on_screen,
    play_on,
    played,
    table_in_columns,
)
from gamenight.engine.chance import Chance, RandomChance
from gamenight.engine.match import Match
from gamenight.engine.pieces import Pile
from gamenight.engine.state import State
from gamenight.engine.view import SHARED_KEYS, View, build_view
from gamenight.game import Game, shipped_pack
from gamenight.plugins.records import open_replay

Test = TypeVar("Test", bound=Callable[..., None])
_GAMES_BY_TEST: dict[str, int] = {}
_MOVES_READ = 500  # of each game, since some can go round in circles
_DEALS_COMPARED = 12
_WIDE_TERMINAL = 400  # columns
# A tensor may leave out details, but it must tell apart this share of the tables that differ.
_SHARE_TOLD_APART = 0.75


def _games_per_set_up(games: int) -> Callable[[Test], Test]:
    """Run a test on so many games of each set-up. Without this it runs on one."""

    def decorate(test: Test) -> Test:
        _GAMES_BY_TEST[test.__name__] = games
        return test

    return decorate


def _everyone(game: Game) -> list[int | None]:
    """A spectator, and then each seat."""
    return [None, *range(game.players)]


def _views(match: Match[Game]) -> list[View]:
    return [match.view(seat) for seat in _everyone(match.game)]


def _view_of_the_last_step(match: Match[Game], seat: int) -> str:
    """A seat's view as JSON, with only the latest step in its log."""
    return json.dumps(
        build_view(match.game, match.state, match.steps[-1:], seat, match.moves(seat))
    )


def _tensor(game: Game, state: State, seat: int | None) -> bytes:
    """A seat's tensor as bytes. It is empty for a spectator, and in a game with no encoding."""
    if seat is None or not game.has_encoding():
        return b""
    return game.arrays.tensor(state, seat).tobytes()


def _refusals(match: Match[Game], seat: int | None) -> list[str]:
    """The reason that a waiting seat is given for each move that it may not make."""
    if seat is None or seat not in match.waiting:
        return []
    game, legal = match.game, match.moves(seat)
    refused = (move for name, move in game.move_numbers.items() if name not in legal)
    return [game.wording.why_not(match.state, seat, move) for move in refused]


def _letters_and_digits(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, text))


class _CheckedChance(Chance):
    """Gives random outcomes, and checks each pile that the rules draw from."""

    def __init__(self, game: Game, seed: int) -> None:
        self._most_outcomes = game.most_outcomes
        self._source = RandomChance(seed)

    def pick(self, pile: Pile) -> int:
        assert pile.size > 0
        assert len(set(pile.names)) == len(pile.names) <= self._most_outcomes
        return self._source.pick(pile)


class Contract(Kit):
    """The test suite for one game.

    Subclass it as `TestMyGame`, and give it `game`, `layout` and, if there are secrets, `twin`.
    """

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "case" in metafunc.fixturenames:
            test = metafunc.function.__name__
            metafunc.parametrize(
                "case", self.cases_for_test(test, _GAMES_BY_TEST.get(test, 1)), ids=str
            )

    def test_the_suite_plays_every_option(self) -> None:
        played_with = {name for options in self._all_options() for name in options}
        assert played_with - {"pack"} == set(self._game_class().options_form.model_fields)

    def test_the_rules_are_told_under_a_title(self) -> None:
        kind = self._game_class()
        assert kind.rules_text(shipped_pack(kind)).startswith("# ")

    def test_move_names_are_distinct_however_they_are_typed(self, case: Case) -> None:
        game = case.game()
        assert len({slug(name) for name in game.move_names}) == game.move_count

    @_games_per_set_up(8)
    def test_pieces_are_conserved_and_an_unfinished_game_has_a_move(self, case: Case) -> None:
        game, generator = case.game(), random.Random(case.seed)
        pieces = self._count_pieces(game.unplayed)
        match = Match(game, _CheckedChance(game, case.seed))
        for _ in range(game.longest_game):
            assert self._count_pieces(match.state) == pieces
            for seat in range(game.players):
                moves = match.moves(seat)
                assert bool(moves) == (seat in match.waiting)
                assert len(set(moves)) == len(moves)
            if match.over:
                break
            seat = generator.choice(match.waiting)
            match.play(seat, generator.choice(match.moves(seat)))
        assert match.over or self._may_never_end(game)
        if match.result:
            assert set(match.result.winners) <= set(range(game.players))

    @_games_per_set_up(2)
    def test_an_illegal_move_is_explained_and_changes_nothing(self, case: Case) -> None:
        game, bot, seed = case.game(), case.any_bot(), case.seed
        match = game.start(seed)
        for _ in case.now_and_then(play_on(match, bot, seed)):
            before = _views(match), self.layout(match.state)
            for seat in range(game.players):
                assert all(_refusals(match, seat)), "`why_not` gave no reason"
                tried = game.move_names if seat in match.waiting else game.move_names[:1]
                for move in {*tried, "dance", ""} - set(match.moves(seat)):
                    with pytest.raises(IllegalMove, match=r"\w.*[.?]$"):
                        match.play(seat, move)
            assert (_views(match), self.layout(match.state)) == before
        assert history(match) == history(played(game.start(seed), bot, seed))

    @_games_per_set_up(2)
    def test_a_copy_is_equal_and_independent(self, case: Case) -> None:
        def described(state: State) -> object:
            views = [build_view(game, state, [], seat, []) for seat in _everyone(game)]
            return repr(self.layout(state)), json.dumps(views)

        game, seed = case.game(), case.seed
        for match in case.now_and_then(play_on(game.start(seed), case.any_bot(), seed)):
            state = match.state
            before, views_before, copy = described(state), _views(match), state.copy()
            assert described(copy) == before
            if not match.over:
                seat = match.waiting[0]
                copy.apply(seat, game.move_numbers[match.moves(seat)[0]], RandomChance(seed))
            assert described(state) == before
            assert _views(match) == views_before

    def test_a_record_resumes_to_the_same_view(self, case: Case, tmp_path: Path) -> None:
        game, path = case.game(), tmp_path / "game.json"
        positions = case.now_and_then(play_on(game.start(case.seed), "greedy", case.seed))
        for step, match in enumerate(positions):
            match.save(path)
            resumed = open_replay(path).resume()
            for seat in {*match.waiting, _everyone(game)[step % (game.players + 1)]}:
                assert resumed.view(seat) == match.view(seat)
            assert self.layout(resumed.state) == self.layout(match.state)
            assert resumed.result == match.result

    @_games_per_set_up(2)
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
            assert not SHARED_KEYS & game.wording.table(match.state, None).keys()
            for seat in {None, 0, *match.waiting}:
                view = match.view(seat)
                assert json.loads(json.dumps(view)) == view
                assert view["prompt"]
                assert all(move["label"] for move in view["moves"])
                assert "\N{HORIZONTAL ELLIPSIS}" not in on_screen(game, view)
            # Rich crops a line that is too long, so look for what a wider terminal would add.
            view = match.view(match.waiting[0] if match.waiting else 0)
            narrow = _letters_and_digits(table_in_columns(game, view, 80))
            wide = _letters_and_digits(table_in_columns(game, view, _WIDE_TERMINAL))
            assert not wide - narrow, "part of the table is cut off in 80 columns"

    def test_the_board_offers_a_legal_move(self, case: Case) -> None:
        game = case.game()
        for match in case.now_and_then(play_on(game.start(case.seed), "greedy", case.seed)):
            for seat in match.waiting[:1]:
                board = drawn(game, match.view(seat))
                assert any(f'data-move="{escape(move)}' in board for move in match.moves(seat))

    @_games_per_set_up(2)
    def test_no_two_legal_moves_read_the_same(self, case: Case) -> None:
        game = case.game()
        for match in play_on(game.start(case.seed), "random", case.seed, _MOVES_READ):
            for seat in match.waiting:
                moves = [game.move_numbers[name] for name in match.moves(seat)]
                labels = Counter(game.wording.label(match.state, seat, move) for move in moves)
                repeated = [label for label, count in labels.items() if count > 1]
                assert not repeated, "two legal moves have the same label"

    def test_a_tensor_follows_the_game(self, case: Case) -> None:
        """Where other moves or other draws give a seat another table, its tensor differs too."""
        game, seed = case.game(), case.seed
        if not game.has_encoding():
            pytest.skip("the game has no encoding")
        told_apart = []
        for match in case.now_and_then(play_on(game.start(seed), case.any_bot(), seed)):
            for seat in match.waiting[:1]:
                states = [each.state for each in (match, *continuations(match, seed))]
                tensor_by_table = {
                    json.dumps(game.wording.table(state, seat)): _tensor(game, state, seat)
                    for state in states
                }
                told_apart += [a != b for a, b in combinations(tensor_by_table.values(), 2)]
        if not told_apart:
            pytest.skip("no move changed the table of the seat that made it")
        share = sum(told_apart) / len(told_apart)
        assert share >= _SHARE_TOLD_APART, "tables that differ have the same tensor"

    @_games_per_set_up(2)
    def test_two_worlds_look_the_same_to_a_seat_that_cannot_tell(self, case: Case) -> None:
        """Boards and terminals are drawn from a view alone, so this covers them too.

        A game of perfect information may have no such worlds. It must then show that it has none.
        """
        game, seed, compared = case.game(), case.seed, 0
        if game.has_perfect_information:
            self._check_that_nothing_is_hidden(case)
        for match, twin, seat in self.twin_matches(game, seed, case.now_and_then):
            compared += 1
            assert json.dumps(twin.view(seat)) == json.dumps(match.view(seat))
            assert _tensor(game, twin.state, seat) == _tensor(game, match.state, seat)
            assert _refusals(twin, seat) == _refusals(match, seat)
            if seat in match.waiting and seat is not None and not game.has_perfect_information:
                seats = match.seat(seat), twin.seat(seat)
                one, other = (self.layout(each.sample(RandomChance(seed)).state) for each in seats)
                assert one == other
                for name in QUICK_BOTS:
                    assert len({make_bot(name, seed).choose(each) for each in seats}) == 1
        assert compared or not self._must_have_twins(game), "`twin` never gave another world"

    def _check_that_nothing_is_hidden(self, case: Case) -> None:
        """Check that every seat is shown each deal, move and draw as it is made."""
        game, seed = case.game(), case.seed
        self._check_that_views_tell_apart([game.start(seed + n) for n in range(_DEALS_COMPARED)])
        for match in case.now_and_then(play_on(game.start(seed), "random", seed)):
            self._check_that_views_tell_apart(list(continuations(match, seed)))

    def _check_that_views_tell_apart(self, matches: list[Match[Game]]) -> None:
        """Check that a seat has the same view of two matches only if the pieces lie the same."""
        layout_by_view: dict[str, object] = {}
        for match in matches:
            layout = self.layout(match.state)
            for seat in range(match.game.players):
                earlier = layout_by_view.setdefault(_view_of_the_last_step(match, seat), layout)
                assert layout == earlier, f"the game keeps a secret from seat {seat}"

    @_games_per_set_up(2)
    def test_samples_vary_conserve_the_pieces_and_keep_the_view(self, case: Case) -> None:
        game, chance = case.game(), RandomChance(case.seed)
        for match in case.now_and_then(play_on(game.start(case.seed), "random", case.seed)):
            truth, pieces = match.state, self._count_pieces(match.state)
            for seat in match.waiting:
                worlds = [match.seat(seat).sample(chance).state for _ in range(30)]
                assert all(self._count_pieces(world) == pieces for world in worlds)
                for world in worlds[:3]:
                    view = build_view(game, world, match.steps, seat, match.moves(seat))
                    assert view == match.view(seat)
                    assert _tensor(game, world, seat) == _tensor(game, truth, seat)
                layouts = {repr(self.layout(world)) for world in worlds}
                if not game.has_perfect_information and self.twin(match, seat):
                    assert len(layouts) > 1
                else:  # all that the seat has seen or can deduce is kept
                    assert layouts == {repr(self.layout(truth))}

    @_games_per_set_up(2)
    def test_thinking_never_changes_the_deal(self, case: Case) -> None:
        game = case.game()
        undisturbed = played(game.start(case.seed), "random", case.seed)
        match = game.start(case.seed)
        for step, (seat, move, _) in enumerate(history(undisturbed)[1:]):
            for name in QUICK_BOTS if step % 10 == 0 else ["greedy"]:
                make_bot(name, None).choose(match.seat(seat))
            match.play(seat, move)
        assert history(match) == history(undisturbed)
