import json
import multiprocessing
import re
import shlex

import pytest

import gamenight
from gamenight.workers import Pool
from tests.helpers import SMALL_PARK, SMALL_PREPPERS, flat, played, refused, run

pytestmark = pytest.mark.slow


def at_preppers(*flags, typed):
    return run("play", "preppers", "--pack", SMALL_PREPPERS, "--seed", 1, *flags, typed=typed)


def test_a_hint_numbers_its_moves_as_the_menu_does():
    ran = run("play", "survival-park", "--seed", 3, typed="hint\n")
    menu, hint = ran.out.split("Exact: your win chance with perfect play from here on.")
    options = re.findall(r"^ ?(\d) +\d+\.\d% (\S+)", hint, re.MULTILINE)
    assert len(options) == 3
    assert all(f" {number} {move.lower()}" in menu for number, move in options)


def test_somebody_alone_with_bots_has_estimated_hints():
    ran = at_preppers("--seats", "you,greedy", typed="hint\n")
    assert "Estimated:" in ran.out
    assert re.search(r"\d+% ± \d+ Take ", ran.out)


@pytest.mark.parametrize(
    ("flags", "hints"), [([], 0), (["--hints", "2"], 1), (["--hints", "all"], 2)]
)
def test_several_people_have_hints_seat_by_seat(flags, hints):
    ran = at_preppers("--seats", "you,you", *flags, typed="hint\n1\nhint\n")
    assert ran.out.count("Estimated:") == hints
    assert flat(ran.err).count("Hints are off for Player") == 2 - hints


def test_hints_are_only_for_peoples_seats():
    message = refused("play", "preppers", "--seats", "you,greedy,you", "--hints", "1,2")
    assert message == '--hints: "2" is no person\'s seat. Use 1, 3, all or none.'


def test_a_new_pack_is_solved_while_the_game_goes_on(monkeypatch):
    start = Pool.start

    def start_and_finish(pool, *job):
        started = start(pool, *job)
        started.result()
        return started

    monkeypatch.setattr(Pool, "start", start_and_finish)
    words = ("play", "survival-park", "--pack", SMALL_PARK, "--seed", 1)
    others = set(multiprocessing.active_children())
    first, second = flat(run(*words, typed="hint\nhint\n").out).split("This pack is being solved")
    assert "Exact:" not in first
    assert "Exact:" in second
    assert set(multiprocessing.active_children()) <= others


@pytest.fixture
def record(tmp_path):
    game = gamenight.load("survival-park", pack=SMALL_PARK, health=6)
    played(game.start(1), "random", 1).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_a_review_solves_the_pack_draws_a_chart_and_leads_to_the_replay(record):
    ran, found = run("review", record), json.loads(run("review", record, "--json").out)
    assert "Solving: 100%" in ran.err
    assert max(len(line) for line in ran.out.splitlines() if "To see the table" not in line) <= 80
    assert re.search(r"^ 100% \|.*^   0% \|.*\*$", ran.out, re.MULTILINE | re.DOTALL)
    assert f"Skill: what your decisions cost {100 * found['split']['skill']:+.1f} points" in flat(
        ran.out
    )
    assert "percentage points, and your decisions lowered it by" in flat(ran.out)
    worst = found["mistakes"][0]
    assert f"A. Move {worst['step']} cost {100 * worst['cost']:.1f} points" in ran.out
    number = worst["step"]
    words = shlex.split(re.search(rf"the table before move {number}: .* (replay .*)", ran.out)[1])
    title = f"after move {number - 1} of {found['moves']} and before move {number}"
    assert title in run(*words).out
    assert title in run(*words, typed="q\n", keyboard=True).out
    assert gamenight.resume(record).history()[number][1] == worst["played"]["move"]
    moves = json.loads(run(*words, "--player", 1, "--json").out)["moves"]
    assert worst["best"]["move"] in [move["name"] for move in moves]


def test_a_review_is_for_the_first_person_or_the_player_named(tmp_path):
    path = tmp_path / "game.json"
    at_preppers("--seats", "greedy,you", "--set", "cards=4", "--save", path, typed="1\n" * 9)
    assert "a review for Player 2" in run("review", path).out
    assert json.loads(run("review", path, "--player", 1, "--json").out)["seats"] == [0]
    assert "has no Player 3. Use 1 to 2" in refused("review", path, "--player", 3)
    assert "has no move 99" in refused("replay", path, "--move", 99)


def test_a_game_with_no_move_yet_has_nothing_to_review(tmp_path):
    gamenight.load("survival-park").start(1).save(tmp_path / "game.json")
    assert "There was no decision to judge." in run("review", tmp_path / "game.json").out


def test_a_damaged_record_is_not_reviewed(record):
    record.write_text(record.read_text(encoding="utf-8")[:-40], encoding="utf-8")
    assert str(record) in refused("review", record)


@pytest.mark.parametrize(("seats", "hints"), [("you,you,you", "1,3"), ("you,hard", "none")])
def test_the_command_to_carry_on_keeps_the_hints(seats, hints):
    assert at_preppers("--seats", seats, "--hints", hints, typed="").out.endswith(
        f"--hints {hints}\n"
    )
