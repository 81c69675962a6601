import re
import tomllib
from pathlib import Path

import pytest

import gamenight
from gamenight.lab.pack_values import values_named
from gamenight.lab.simulate import simulate
from gamenight.lab.tuning.space import SearchSpace
from gamenight.plugins.games import find_game
from gamenight.plugins.pack_files import open_pack, pack_pictures, pack_with_its_text
from tests.helpers import GAMES, SMALL_BEARS, SMALL_PARK, SMALL_PREPPERS, edited, flat, refused, run
from tests.lab.studies import after_some_batches, ctrl_c, endless_park, shipped, studied, written
from tests.pictures import RED, colour_of, pack_showing, plain, zipped

pytestmark = pytest.mark.slow

SEATS = ["preppers", "--pack", SMALL_PREPPERS, "--players", 2, "--target", "equal-seats"]
MANY = ["--vary", "face_up=1..9", "--vary", "scenarios.*.multipliers.*=1..6"]


def tuned(*words, out="new.toml", **flags):
    return studied(*words, "--out", out, command="tune", **flags)


def comments(text):
    return re.findall("#.*", text)


def test_an_easy_drop_bears_pack_is_brought_to_a_win_rate(tmp_path):
    text = re.sub(r"\ndice = \d", "\ndice = 1", shipped("drop-bears"))
    easy = written(tmp_path / "easy.toml", text)
    words = ["--vary", "bears.*.dice=1..4", "--target", "win-rate=55%", "--players", 1]
    outcome = tuned(
        "drop-bears", "--pack", easy, *words, "--trials", 15, "--games", 300, "--seats", "greedy"
    )
    assert outcome["before"][0]["value"] > 0.7
    game = gamenight.load("drop-bears", 1, "new.toml")
    [team] = simulate(game, ["greedy"], 4000, seed=99, workers=1).seats
    assert team.win_rate == pytest.approx(0.55, abs=0.03)
    assert [bear.dice for bear in game.pack.bears] == [each["now"] for each in outcome["values"]]
    new = Path("new.toml").read_text(encoding="utf-8")
    assert re.sub(r"\ndice = \d", "\ndice = 1", new) == text == easy.read_text(encoding="utf-8")


def test_the_result_is_confirmed_on_fresh_seeds():
    words = ["--vary", "missing_penalty=5..6", "--target", "score=20", "--games", 100]
    outcome = tuned(*SEATS[:5], *words)
    game = gamenight.load("preppers", 2, "new.toml")
    by_seed = {
        seed: sum(s.mean_score for s in simulate(game, ["greedy"] * 2, 1000, seed, 1).seats) / 2
        for seed in (1, 2, 3)
    }
    assert [
        seed for seed in by_seed if outcome["after"][0]["value"] == pytest.approx(by_seed[seed])
    ] == [3]


def test_seats_are_made_equal():
    outcome = tuned(*SEATS, *MANY, "--games", 400, "--trials", 20)
    assert abs(outcome["before"][0]["value"] - 0.5) > 0.05
    assert (outcome["reached"], outcome["trials"]) == (True, 20)
    first, _ = simulate(
        gamenight.load("preppers", 2, "new.toml"), ["greedy"] * 2, 20_000, 9, 1
    ).seats
    assert first.win_rate == pytest.approx(0.5, abs=0.03)


def test_a_games_own_components_are_made_equal(tmp_path):
    pack = edited(SMALL_PREPPERS, tmp_path, ("medicine = 3, food = 2", "medicine = 9, food = 9"))
    words = ["--vary", "scenarios.fever-season.multipliers.*=1..9", "--target", "equal-scenarios"]
    outcome = tuned("preppers", "--pack", pack, *words, "--games", 100, "--trials", 15)
    before, after = (max(row["value"] for row in outcome[when]) for when in ("before", "after"))
    assert after < 0.6 < 0.9 < before


def test_a_target_out_of_reach_is_said_to_be_and_the_nearest_pack_is_written():
    words = ["--pack", SMALL_PARK, "--vary", "gate_cost=5..7", "--target", "win-rate=0.01"]
    ran = run(
        "tune",
        "survival-park",
        *words,
        "--games",
        60,
        "--workers",
        1,
        "--seed",
        1,
        "--out",
        "n.toml",
    )
    assert "The target was out of reach: of all 3 packs in these ranges" in flat(ran.out)
    assert "gate_cost: 6 to 7" in ran.out
    assert open_pack("n.toml").gate_cost == 7


def test_a_value_that_the_games_never_feel_is_left_as_it_was():
    words = ["--vary", "board.targets.*=0..20", "--target", "win-rate=40%", "--players", 2]
    outcome = tuned("drop-bears", "--pack", SMALL_BEARS, *words, "--games", 20, "--trials", 6)
    changed = {value["name"] for value in outcome["values"] if value["was"] != value["now"]}
    assert changed <= {"board.targets.2"}
    assert "no difference to these games: board.targets.1" in outcome["cautions"][0]


def test_the_tolerance_is_a_part_of_a_small_share_and_may_have_a_percent_sign():
    words = ["preppers", "--vary", "face_up=5", "--target", "equal-scenarios", "--games", 10]
    assert tuned(*words)["tolerance"] == 0.01
    Path("new.toml").unlink()
    assert tuned(*words, "--tolerance", "2%")["tolerance"] == 0.02


def test_an_option_is_swept_and_not_tuned():
    words = ["--vary", "health=8..12", "--target", "win-rate=40%", "--out", "new.toml"]
    assert "that is an option" in refused("tune", "survival-park", *words)


def test_a_tuned_zip_keeps_the_pictures_and_a_toml_file_says_that_it_lacks_them():
    Path("old.zip").write_bytes(zipped({"pack.toml": pack_showing("a.jpg"), "a.jpg": plain()}))
    words = ["preppers", "--pack", "old.zip", "--players", 2, "--target", "equal-seats"]
    words += ["--vary", "face_up=3..4", "--games", 10, "--trials", 1]
    tuned(*words, out="new.zip")
    pack, _ = pack_with_its_text(Path("new.zip"), find_game("preppers"))
    assert colour_of(pack_pictures(Path("new.zip"), pack)["a.jpg"]) == RED
    assert "lacks 1 picture" in flat(run("tune", *words, "--workers", 1, "--out", "new.toml").err)


def test_too_few_games_confirm_nothing():
    outcome = tuned(*SEATS, *MANY, "--games", 10, "--trials", 10)
    assert (outcome["reached"], outcome["verdict"]) == (False, "unsure")


def test_both_figures_are_shown_after_a_second_confirmation():
    words = [*SEATS, *MANY, "--games", 10, "--trials", 10, "--workers", 1, "--seed", 1]
    shown = flat(run("tune", *words, "--out", "new.toml").out)
    assert "400 games" in shown
    assert re.search(r"The first seat 2 players, greedy [\d.]+% ± [\d.]+ [\d.]+% ± ", shown)


def test_tuning_resumes_and_gives_the_same_pack_on_any_workers(monkeypatch):
    words = [*SEATS, *MANY, "--games", 24, "--trials", 14]
    with monkeypatch.context() as patch:
        after_some_batches(patch, 150, ctrl_c)
        assert run("tune", *words, "--workers", 1, "--seed", 1, "--out", "new.toml").code == 130
    assert "--trials (was 14)" in refused("tune", *words, "--trials", 9, "--out", "new.toml")
    batches = after_some_batches(monkeypatch, None)
    resumed, left = tuned(*words), len(batches)
    Path("new.toml").unlink()
    assert resumed == tuned(*words, machines=["--workers", 2])
    assert len(batches) - left == 150 + left


def test_packs_that_are_not_valid_are_passed_over():
    words = ["--vary", "board.spawns.1=2..6", "--target", "moves=60", "--games", 10]
    assert tuned("drop-bears", "--pack", SMALL_BEARS, *words, "--players", 2)["trials"] == 3


def test_the_budget_that_strong_played_with_is_named():
    words = ["--set", "cards=1", "--vary", "face_up=5", "--seats", "strong,strong", "--games", 10]
    outcome = tuned(*SEATS, *words)
    assert outcome["after"][0]["bots"] == "strong:sims=600"
    assert "600 simulations a move, but has 6,000 in an ordinary game" in outcome["cautions"][0]


def test_stopped_games_are_counted(tmp_path):
    words = ["--pack", endless_park(tmp_path), "--vary", "gate_cost=6", "--target", "score=5"]
    outcome = tuned("survival-park", *words, "--games", 10, "--tolerance", 20)
    assert re.match(r"Stopped at the move limit: \d+ games", outcome["cautions"][0])
    endless_park(tmp_path, 10)
    told = refused(
        "tune", "survival-park", *words, "--games", 10, "--workers", 1, "--out", "n.toml"
    )
    assert "these games were stopped at the move limit" in told


def test_a_refusal_leaves_nothing_in_the_way_of_its_advice(tmp_path):
    words = ["survival-park", "--vary", "gate_cost=6", "--target", "score=5", "--games", 10]
    pack = endless_park(tmp_path, 10)
    before = set(Path().iterdir())
    told = refused("tune", *words, "--pack", pack, "--workers", 1, "--out", "new.toml")
    assert ("Check the pack" in told, set(Path().iterdir())) == (True, before)
    assert tuned(*words, "--pack", SMALL_PARK)["trials"] == 1


@pytest.mark.parametrize(("goal", "verdict"), [(420, "reached"), (100, "out-of-reach")])
def test_a_score_that_is_the_same_in_every_game_is_judged_by_its_value(goal, verdict):
    words = ["--players", 2, "--vary", "face_up=5", "--target", f"score={goal}", "--games", 10]
    outcome = tuned("preppers", *words)
    [after] = outcome["after"]
    assert (outcome["verdict"], after["value"], after["low"]) == (verdict, 425, None)
    assert "Every game gave the same figure" in outcome["cautions"][0]


# Rewriting

AS_SAVED = {
    "windows": lambda text: text.replace(b"\n", b"\r\n"),
    "notepad": lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n").rstrip(),
    "no last newline": lambda text: text.rstrip(),
    "old mac": lambda text: text.replace(b"\n", b"\r"),
    "mixed": lambda text: text.replace(b"\n", b"\r\n", 9),
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_only_the_values_change_however_the_pack_was_saved(way):
    saved = AS_SAVED[way](shipped("preppers").encode())
    Path("mine.toml").write_bytes(saved)
    words = ["--vary", "missing_penalty=7", "--target", "score=0", "--games", 10]
    tuned("preppers", "--pack", "mine.toml", "--set", "cards=3", *words)
    expected = saved.replace(b"missing_penalty = 5", b"missing_penalty = 7")
    assert Path("new.toml").read_bytes() == expected != saved


def rewritten(path, game, *ranges):
    space = SearchSpace(*pack_with_its_text(path, find_game(game)), ranges)
    return space.text_for(tuple(values[-1] for values in space.ranges.values()))


@pytest.mark.parametrize("game", GAMES)
def test_any_number_of_a_shipped_pack_is_changed_in_place(game):
    pack, text = pack_with_its_text(None, find_game(game))
    names = {
        "draftosaurus": ["summer.pens.trio.points.3", "marina.b.segments.cove.points"],
        "drop-bears": ["cards.damper.effects.1.amount", "bears.bushranger.escape.2.sp"],
        "preppers": ["values.1", "scenarios.pandemic.multipliers.medicine"],
        "survival-park": ["items.all-terrain", "areas.lagoon.sectors"],
    }[game]
    new = rewritten(None, game, *(f"{name}=5" for name in names))
    lines = list(zip(text.splitlines(), new.splitlines(), strict=True))
    assert [re.sub(r"\d", "", old) == re.sub(r"\d", "", now) for old, now in lines] == [True] * len(
        lines
    )
    assert sum(old != now for old, now in lines) == 2
    assert all(values_named(pack, name, "")[0].now != 5 for name in names)


def test_a_value_that_the_pack_leaves_out_is_added():
    ranges = [
        "gate_cost=4",
        "damage.Velociraptor=5",
        "Damage.triceratops=2",
        "cards.1.inside.holds=medkit",
    ]
    new = rewritten(SMALL_PARK, "survival-park", *ranges)
    data = tomllib.loads(new)
    assert (data["gate_cost"], data["damage"]) == (4, {"velociraptor": 5, "triceratops": 2})
    assert data["cards"][0]["inside"]["holds"] == "medkit"
    assert comments(new) == comments(SMALL_PARK.read_text(encoding="utf-8"))


def test_keys_are_found_as_they_were_typed(tmp_path):
    pack = edited(SMALL_PREPPERS, tmp_path, ("face_up =", '"Face Up" ='), ("{ food", "{ FOOD"))
    ranges = ["face_up=7", "scenarios.2.multipliers.food=6", "scenarios.2.multipliers.weapons=2"]
    data = tomllib.loads(rewritten(pack, "preppers", *ranges))
    assert (data["Face Up"], data["scenarios"][1]["multipliers"]) == (7, {"FOOD": 6, "weapons": 2})


def test_a_list_of_one_may_lack_its_brackets(tmp_path):
    changes = (("values = [3, 5]", "values = 3"), ("escape = [{ sp = 9 }]", "escape = { sp = 9 }"))
    ranges = ["tiles.shed.endeavour.values.1=6", "bears.plummet.escape.1.sp=4"]
    new = rewritten(edited(SMALL_BEARS, tmp_path, *changes), "drop-bears", *ranges)
    assert ("values = 6," in new, "escape = { sp = 4 }" in new) == (True, True)


@pytest.mark.parametrize(
    ("game", "vary", "target", "message"),
    [
        ("survival-park", "gate_cots=1..3", "win-rate=40%", 'Did you mean "gate_cost"?'),
        ("survival-park", "damage.rex=1..3", "win-rate=40%", 'damage has an unknown value "rex"'),
        ("survival-park", "damage=1..3", "win-rate=40%", "damage is not a single value"),
        ("survival-park", "gate_cost.x=1..3", "win-rate=40%", "gate_cost has no parts"),
        ("survival-park", "gate_cost=7..3", "win-rate=40%", "the range is empty"),
        ("survival-park", "gate_cost=", "win-rate=40%", "the range is empty"),
        ("survival-park", "gate_cost=3-7", "win-rate=40%", "with two dots"),
        ("survival-park", "gate_cost=1.5..3", "win-rate=40%", "of whole numbers"),
        ("survival-park", "gate_cost=3..13", "win-rate=40%", "13 is too large. Use 12 or less."),
        ("survival-park", "gate_cost=few,many", "win-rate=40%", "must be a whole number"),
        ("survival-park", "gate_cost=3..7", "win-rate=140%", "from 0% to 100%"),
        ("survival-park", "gate_cost=3..7", "win-rate=1", "from 0% to 100%"),
        ("survival-park", "gate_cost=3..7", "fun=3", 'unknown target "fun"'),
        ("survival-park", "gate_cost=3..7", "equal-seats", "has no rival seats"),
        ("preppers", "face_up=3..7", "win-rate=40%", "somebody always wins"),
        ("preppers", "scenarios.1.multipliers.fod=1..3", "equal-seats", 'Did you mean "food"?'),
        ("drop-bears", "bears.*.dise=1..3", "win-rate=40%", 'Did you mean "dice"?'),
        ("drop-bears", "bears.6.dice=1..3", "win-rate=40%", 'unknown value "6"'),
        ("drop-bears", "board.targets.0=1..3", "win-rate=40%", 'Use "1", "2", "3" or "4".'),
    ],
)
def test_bad_input_is_refused_before_any_game(game, vary, target, message):
    assert message in refused("tune", game, "--vary", vary, "--target", target, "--out", "n.toml")
    assert list(Path().iterdir()) == []


def test_the_input_pack_is_never_overwritten(tmp_path):
    text = SMALL_PREPPERS.read_text(encoding="utf-8")
    pack = written(tmp_path / "mine.toml", text)
    words = ["--pack", pack, "--vary", "face_up=1..3", "--target", "equal-seats"]
    assert "already exists" in refused("tune", "preppers", *words, "--out", "mine.toml")
    assert "cannot write" in refused("tune", "preppers", *words, "--out", "nowhere/new.toml")
    assert "is no .csv file" in refused("tune", "preppers", *words, "--out", "new.csv")
    assert pack.read_text(encoding="utf-8") == text
