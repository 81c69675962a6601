import json
import re
import tracemalloc
from dataclasses import replace
from pathlib import Path
from statistics import mean, stdev

import pytest
from scipy.stats import binomtest

import gamenight
from gamenight.bots.registry import make_bot
from gamenight.engine.chance import RandomChance
from gamenight.engine.events import SILENCE
from gamenight.engine.match import Match
from gamenight.lab.playout import Playout
from gamenight.lab.simulate import simulate
from gamenight.lab.statistics import mean_interval, rate_interval
from tests.helpers import SMALL_PREPPERS, edited, flat, python, run
from tests.lab.studies import endless_park

pytestmark = pytest.mark.slow


def test_the_figures_are_those_of_the_same_games_played_as_matches():
    game, names, games = (
        gamenight.load("preppers", 3, SMALL_PREPPERS),
        ["greedy", "random", "greedy"],
        120,
    )
    wins, scores, decisions, ties = [0] * 3, [[], [], []], 0, 0
    for number in range(games):
        deal, bots = RandomChance(7), [make_bot(name, 7, at) for at, name in enumerate(names)]
        deal.restart(number)
        for bot in bots:
            bot.begin(number)
        match, bot_in = Match(game, deal), [(seat - number) % 3 for seat in range(3)]
        while not match.over:
            (seat,) = match.waiting
            match.play(seat, bots[bot_in[seat]].choose(match.seat(seat)))
            decisions += 1
        ties += len(match.result.winners) > 1
        for seat, bot in enumerate(bot_in):
            scores[bot].append(match.result.scores[seat])
            wins[bot] += (seat in match.result.winners) / len(match.result.winners)

    figures = simulate(game, names, games, seed=7, workers=1, rotate=True)
    assert ties > 0
    assert (figures.games, figures.decisions, figures.stopped) == (games, decisions, 0)
    assert [seat.bot for seat in figures.seats] == names
    assert [seat.win_rate * games for seat in figures.seats] == pytest.approx(wins)
    assert [seat.mean_score for seat in figures.seats] == pytest.approx(list(map(mean, scores)))
    low, high = figures.seats[0].mean_score_interval
    assert 1 < (high - low) / 2 / (1.96 * stdev(scores[0]) / games**0.5) < 1.5


def test_without_rotate_each_bot_keeps_its_seat():
    game = gamenight.load("preppers", 2, cards=1)  # the only card, and so the game, goes to seat 0
    for rotate, rates in ((False, [1, 0]), (True, [0.5, 0.5])):
        figures = simulate(game, ["random"] * 2, 10, workers=1, rotate=rotate)
        assert [seat.win_rate for seat in figures.seats] == rates


def test_a_seed_gives_the_same_figures_on_any_number_of_workers(tmp_path):
    pack = edited(SMALL_PREPPERS, tmp_path, ("food = 4", "food = 9"))
    game = gamenight.load("preppers", 2, pack, cards=12)
    runs = [simulate(game, ["greedy", "random"], 501, 3, workers, True) for workers in (1, 2, 3)]
    assert all(figures.seconds > 0 for figures in runs)
    one, two, three = (replace(figures, seconds=0) for figures in runs)
    assert one == two == three


def test_a_seed_gives_the_same_figures_under_any_hash_seed():
    words = ("-m", "gamenight", "simulate", "survival-park", "--games", 40, "--seed", 1, "--json")
    runs = [json.loads(python(*words, PYTHONHASHSEED=seed)) | {"seconds": 0} for seed in "12"]
    assert runs[0] == runs[1]


def test_a_hundred_simulated_games_all_differ():
    game = gamenight.load("preppers", 2)
    playout = Playout(game, [make_bot("greedy", 1, n) for n in range(2)], RandomChance(1), False)
    stockpiles = set()
    for number in range(100):
        state = playout.play_one(number, SILENCE)
        stockpiles.add(tuple(state.stockpiles[0].cards.to_list()))
    assert len(stockpiles) == 100


def test_an_unseeded_run_reports_a_seed_that_repeats_it():
    game = gamenight.load("preppers", 2)
    first = simulate(game, ["random"] * 2, 20, workers=1)
    assert simulate(game, ["random"] * 2, 20, first.seed, workers=1).seats == first.seats
    assert simulate(game, ["random"] * 2, 20, workers=1).seed != first.seed


def test_memory_does_not_grow_with_the_number_of_games():
    game, peaks = gamenight.load("survival-park"), []
    for games in (200, 4000):
        tracemalloc.start()
        simulate(game, ["random"], games, seed=1, workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 8 * (4000 - 200)  # less than a pointer a game


def test_progress_counts_up_to_every_game():
    counts = []
    simulate(gamenight.load("survival-park"), ["random"], 101, workers=1, progress=counts.append)
    assert counts == sorted(set(counts))
    assert (len(counts) >= 20, counts[-1]) == (True, 101)


def test_the_progress_bar_goes_to_standard_error(monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    ran = run("simulate", "preppers", "--games", 50, "--workers", 1, "--json")
    assert "50/50" in ran.err
    assert json.loads(ran.out)["games"] == 50


@pytest.mark.parametrize(("wins", "games"), [(50, 100), (0, 10), (10, 10), (1, 1000), (1, 1)])
def test_a_win_rate_gets_wilsons_interval_with_continuity_correction(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilsoncc")
    assert rate_interval(wins / games, games) == pytest.approx(tuple(expected))


def test_a_mean_of_few_games_gets_no_interval():
    assert mean_interval(total=29, total_of_squares=99, games=29, span=(0, 9)) is None


def simulated(*words):
    return run("simulate", *words, "--workers", 1, "--seed", 1)


@pytest.mark.parametrize(
    ("seats", "flags", "rates"),
    [
        ("greedy,casual", [], [0.5, 0.5]),
        ("greedy,casual", ["--no-rotate"], [1, 0]),
        ("greedy,normal", [], [1, 0]),
        ("greedy,greedy", ["--rotate"], [0.5, 0.5]),
    ],
)
def test_different_bots_take_turns_and_like_ones_are_reported_by_seat(seats, flags, rates):
    words = ["preppers", "--set", "cards=1", "--seats", seats, "--games", 10, *flags]
    figures = json.loads(simulated(*words, "--json").out)
    assert [seat["win_rate"] for seat in figures["seats"]] == rates
    assert ("took turns" in simulated(*words).out) == figures["rotate"] == (rates[0] == 0.5)


def test_a_sample_is_never_called_100_percent():
    shown = flat(simulated("preppers", "--set", "cards=1", "--games", 300).out)
    assert "1 greedy all over 98.4% " in shown
    assert "2 greedy none under 1.6% " in shown


def test_a_score_that_no_game_reached_is_still_allowed_for():
    [lost] = simulate(gamenight.load("survival-park", health=3), ["random"], 50, 1, 1).seats
    assert lost.mean_score == 0
    assert lost.mean_score_interval == pytest.approx((0, 3 * lost.win_rate_interval[1]))


def test_stopped_games_are_counted_and_left_out_of_the_mean(tmp_path):
    game = gamenight.load("survival-park", pack=endless_park(tmp_path))
    playout = Playout(game, [make_bot("greedy", 1)], RandomChance(1), False)
    states = [playout.play_one(number, SILENCE) for number in range(40)]
    scores = [state.score(0) for state in states if not state.waiting()]
    figures = simulate(game, ["greedy"], 40, 1, 1)
    assert 0 < figures.stopped == 40 - len(scores) < 40
    assert figures.seats[0].mean_score == pytest.approx(mean(scores))
    assert mean(scores) > 0


def test_games_that_were_all_stopped_have_no_mean():
    game = gamenight.load("preppers", 2)
    game.longest_game = 3
    [seat, _] = simulate(game, ["random"] * 2, 40, 1, 1).seats
    assert (seat.win_rate, seat.mean_score, seat.mean_score_interval) == (0, None, None)


@pytest.mark.parametrize("columns", [0, 1, 24, 45, 60])
@pytest.mark.parametrize(
    "command",
    [
        "simulate preppers --seats greedy,casual --set cards=9 --games 30 --workers 1 --seed 1",
        "solve survival-park",
        "tune preppers --set cards=3 --vary face_up=5 --target equal-seats --games 10 --workers 1 "
        "--seed 1 --out new.toml",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_narrow_terminal_shows_whole_figures(command, columns, monkeypatch):
    def figures():
        shown = run(*command.split()).out
        Path("new.toml").unlink(missing_ok=True)
        assert "…" not in shown
        return set(re.findall(r"\d+(?:\.\d+)?%?", re.sub(r"[\d.]+ s of play", "", flat(shown))))

    whole = figures()
    monkeypatch.setenv("COLUMNS", str(columns))
    assert figures() == whole
