import csv
import io
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

import gamenight
from gamenight.common import extras
from gamenight.lab.simulate import simulate
from tests.helpers import GAMES, SMALL_PARK, SMALL_PREPPERS, SOURCE, edited, flat, refused, run
from tests.lab.studies import (
    QUICK,
    endless_park,
    even_bears,
    even_preppers,
    rows,
    said,
    shipped,
    standing_out,
    studied,
    written,
)

pytestmark = pytest.mark.slow

OWN_TABLES = {
    "draftosaurus": {"summer-pens", "winter-pens", "marina-b-branches", "aviary-a-points"},
    "drop-bears": {"losses-1", "losses-4", "campers", "bears", "cards"},
    "preppers": {"scenarios", "leaders", "categories", "deciders-2", "favours-6"},
    "survival-park": {"deaths", "forks", "roads", "actions"},
}


@pytest.mark.parametrize("game", OWN_TABLES)
def test_a_report_covers_every_count_and_each_figure_has_an_interval_and_its_bots(game):
    report = studied(game, "--games", 20)
    assert OWN_TABLES[game] | {"skill", "scores", "moves"} <= {t["id"] for t in report["tables"]}
    counts = gamenight.load(game).player_counts
    assert [name.split()[0] for name in rows(report, "moves")][: len(counts)] == [*map(str, counts)]
    for row in (row for table in report["tables"] for row in table["rows"]):
        if row["low"] is not None:
            assert row["low"] <= row["value"] <= row["high"]
        elif row["value"] is not None:  # as the score is in every game of Preppers for two
            assert (game, row["set_up"]) == ("preppers", "2 players")
        assert row["bots"] in ("greedy", "random", "greedy against random")
    page = Path(f"{game}-balance.html").read_text(encoding="utf-8")
    assert page.index("Findings") < page.index("<figure")
    assert not re.search(r"<script|<link|src=|url\(|https?:", page)
    assert [path.name for path in Path().iterdir()] == [f"{game}-balance.html"]


def test_the_lab_names_no_game():
    for path in (path for path in (SOURCE / "gamenight" / "lab").rglob("*") if path.is_file()):
        text = path.read_bytes().lower().replace(b"_", b"-").replace(b" ", b"-")
        assert not [game for game in GAMES if game.encode() in text], path


def test_the_figures_are_those_that_simulate_gives():
    report, game = studied(*QUICK), gamenight.load("preppers", 3, SMALL_PREPPERS)
    seats = simulate(game, ["greedy"] * 3, 240, seed=1, workers=1).seats
    for table, figures in (
        ("seats-3", [seat.win_rate for seat in seats]),
        ("seat-scores", [seat.mean_score for seat in seats]),
    ):
        assert [r["value"] for r in rows(report, table).values()] == pytest.approx(
            figures, abs=1e-6
        )
    best, *_ = simulate(game, ["greedy", "random", "random"], 240, 1, 1, rotate=True).seats
    skill = rows(report, "skill")["greedy against random"]
    assert skill["value"] == pytest.approx(best.win_rate, abs=1e-6)


def test_the_first_seat_of_preppers_for_two_is_found_to_be_favoured():
    ran = run("balance", "preppers", "--seats", "greedy,greedy", "--games", 1500, "--seed", 1)
    finding = r"The first seat wins 6\d\.\d% ± 2\.\d, where a fair share is 50%\. "
    assert re.search(finding + r"\(2 players, greedy, 1,500 games\)", flat(ran.out))


def test_a_scenario_that_always_wins_is_found_and_no_other(tmp_path):
    pack = written(tmp_path / "p.toml", even_preppers(planted="Jackpot"))
    report = studied("preppers", "--pack", pack, "--players", 3, "--games", 1000)
    assert standing_out(report, "scenarios") == ["Jackpot"]
    assert said(report["findings"], "scenarios").startswith("Jackpot ends the world in over 99.5%")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_scenarios_and_categories_that_are_alike_are_not_told_apart(seed, tmp_path):
    pack = written(tmp_path / "p.toml", even_preppers(40))
    words = ["--pack", pack, "--players", 3, "--games", 1000, "--bots", "random,casual"]
    report = studied("preppers", *words, seed=seed)
    assert {finding["table"] for finding in report["findings"]} <= {"seats-3", "skill"}
    assert len(rows(report, "scenarios")) == 40


@pytest.mark.parametrize(("points", "found"), [(0, []), (4, ["Card 7"])])
def test_an_overpowered_card_is_found_and_like_components_are_not(points, found, tmp_path):
    pack = written(tmp_path / "p.toml", even_bears(points))
    report = studied("drop-bears", "--pack", pack, "--players", 2, "--games", 2000)
    assert 0.1 < rows(report, "wins")["2 players"]["value"] < 0.9
    assert standing_out(report, "cards") == found
    assert standing_out(report, "campers") == standing_out(report, "bears") == []
    assert ("dealt the card Card 7" in said(report["findings"], "cards")) == bool(found)


def test_a_space_that_nobody_takes_is_found(tmp_path):
    text = shipped("draftosaurus").replace('"points", points = 3', '"points", points = 0')
    options = ["--set", "side=summer", "--set", "marina=off", "--set", "aviary=a"]
    words = ["--pack", written(tmp_path / "p.toml", text), *options, "--bots", "random,casual"]
    report = studied("draftosaurus", *words, "--players", 3, "--games", 1200)
    assert standing_out(report, "aviary-a-landings") == ["Ledge"]
    assert "of zoos land on Ledge" in said(report["findings"], "aviary-a-landings")


def test_the_exact_chance_and_a_searching_bot_come_on_request():
    words = ["--set", "health=4", "--set", "difficulty=normal", "--games", 30]
    bots = ["--exact", "--bots", "strong:sims=5"]
    report = studied("survival-park", "--pack", SMALL_PARK, *words, *bots)
    assert rows(report, "exact")["Perfect play"]["value"] == pytest.approx(0.395718, abs=1e-6)
    assert list(rows(report, "skill")) == ["random", "greedy", "strong:sims=5"]


def test_strong_gets_a_budget_that_does_not_depend_on_the_machine():
    words = ["--players", 2, "--set", "cards=2", "--games", 10, "--bots", "greedy,strong"]
    report = studied("preppers", "--pack", SMALL_PREPPERS, *words)
    assert list(rows(report, "skill")) == ["strong:sims=600 against greedy"]
    budget = "strong played with 600 simulations a move, but has 6,000 in an ordinary game."
    assert budget in report["caveat"]
    assert budget in Path("preppers-balance.html").read_text(encoding="utf-8")


def test_counts_that_the_options_rule_out_are_passed_over():
    report = studied("drop-bears", "--set", "companion=child", "--games", 10)
    assert list(rows(report, "wins")) == ["1 player", "Easy", "Hard"]


def test_games_that_never_end_are_counted_and_left_out_of_the_means(tmp_path):
    pack = endless_park(tmp_path)
    report = studied("survival-park", "--pack", pack, "--games", 40, "--set", "difficulty=normal")
    figures = simulate(gamenight.load("survival-park", pack=pack), ["greedy"], 40, 1, 1)
    assert rows(report, "stopped")["1 player"]["value"] == figures.stopped / 40 > 0
    assert "never end" in said(report["summary"], "stopped")
    score = rows(report, "scores")["1 player"]["value"]
    assert score == pytest.approx(figures.seats[0].mean_score, abs=1e-6)


def test_a_pack_whose_games_all_stop_has_no_scores(tmp_path):
    report = studied("survival-park", "--pack", endless_park(tmp_path, 10), "--games", 10)
    assert rows(report, "stopped")["1 player"]["value"] == 1
    assert not {"scores", "moves"} & {table["id"] for table in report["tables"]}


# Comparisons


def test_a_pack_against_itself_differs_in_nothing():
    report = studied(*QUICK, "--against", SMALL_PREPPERS)
    changes = [row["change"] for table in report["tables"] for row in table["rows"]]
    assert set(changes) == {None, 0}
    assert [each["text"].endswith(": no change.") for each in report["changes"]] == [True]


def test_a_change_that_few_games_did_not_show_is_still_in_the_interval():
    words = ["--sweep", "health=1,2", "--games", 40, "--bots", "greedy,casual"]
    report = studied("survival-park", *words, seed=4)
    row = rows(report, "wins", "health=2")["1 player"]
    assert row["change_low"] < row["change"] == 0 < 0.029 < row["change_high"]
    assert report["changes"][0]["text"].endswith("points, which is within noise.")


def test_a_comparison_says_what_changed_by_how_much_and_whether_it_is_noise(tmp_path):
    edited(SMALL_PARK, tmp_path, ("name =", "gate_cost = 9\nname ="))
    words = ["--pack", "edited.toml", "--against", SMALL_PARK, "--set", "difficulty=normal"]
    report = studied("survival-park", *words, "--games", 1200)
    assert report["variants"][1]["differences"] == ["gate_cost: 6 to 9"]
    before, after = (rows(report, "wins", v["label"])["1 player"] for v in report["variants"])
    assert after["change"] == pytest.approx(after["value"] - before["value"], abs=1e-5)
    assert after["has_changed"]
    # On the same deals, the change is known better than either figure.
    assert after["change_high"] - after["change_low"] < after["high"] - after["low"]
    sentence = r"The win rate is .* with edited.toml, against .*: down .* which is more than noise"
    assert re.match(sentence, report["changes"][0]["text"])


@pytest.mark.parametrize("games", [30, 600], ids=["within noise", "more than noise"])
def test_a_comparison_speaks_first_of_the_component_that_was_edited(tmp_path, games):
    pack = edited(SMALL_PREPPERS, tmp_path, ("medicine = 3, food = 2", "medicine = 9, food = 9"))
    words = ["--pack", pack, "--against", SMALL_PREPPERS, "--players", 2, "--games", games]
    first = studied("preppers", *words)["changes"][0]["text"]
    assert "fever season" in first.lower().partition(" with ")[0]


def test_other_deals_of_the_same_game_are_within_noise(tmp_path):
    order = (
        '"weapons", "food", "vehicles", "medicine"',
        '"medicine", "food", "weapons", "vehicles"',
    )
    report = studied(*QUICK, "--against", edited(SMALL_PREPPERS, tmp_path, order))
    assert rows(report, "seats-3", str(SMALL_PREPPERS))["The first seat"]["change"] != 0
    assert [each["text"].endswith("within noise.") for each in report["changes"]] == [True]


def test_without_a_pack_the_shipped_one_is_what_came_before():
    words = ["preppers", "--players", 2, "--games", 10]
    for flags in (
        ["--against", SMALL_PREPPERS],
        ["--pack", SMALL_PREPPERS, "--against", "shipped"],
    ):
        before, after = studied(*words, *flags)["variants"]
        assert (before["label"], after["pack"]) == ("the shipped pack", "Weekend drill")
        assert "categories.water: removed" in after["differences"]


@pytest.mark.parametrize(
    ("sweep", "labels"),
    [
        ("health=12,8,4", ["health=12", "health=8", "health=4"]),
        ("damage.*=1,3,6", ["damage.*=1", "damage.*=3", "damage.*=6"]),
    ],
)
def test_a_sweep_goes_over_an_option_or_a_pack_value(sweep, labels):
    words = ["--pack", SMALL_PARK, "--set", "difficulty=hard", "--games", 400]
    report = studied("survival-park", *words, "--sweep", sweep)
    first, second, third = (rows(report, "wins", label)["1 player"] for label in labels)
    assert first["value"] > second["value"] > third["value"]
    assert [each["table"] for each in report["changes"][:2]] == ["wins", "wins"]
    assert labels[2] in report["changes"][1]["text"]


# Files

NAMES = [
    "=cmd|' /C calc'!A0",
    "+1",
    "-1 day",
    "@home",
    "a;=1+1",
    "<img src=x>",
    "{figure} [red]",
    "Été 雪",
]


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.texts.append(text)


def test_pack_text_stays_text_in_the_page_the_terminal_and_the_csv(tmp_path):
    text = even_preppers(8, "</li><script>{row}[/]", NAMES).replace("Even", "</title><iframe>")
    words = ["preppers", "--pack", written(tmp_path / "<video>.toml", text), "--against", "shipped"]
    ran = run("balance", *words, *QUICK[3:], "--workers", 1, "--out", "r.html", "--out", "r.CSV")
    assert "</li><script>{row}[/] ends the world" in flat(ran.out)
    page = Tags(Path("r.html").read_text(encoding="utf-8"))
    assert not page.tags & {"script", "img", "iframe", "video"}
    assert set(NAMES) <= set(page.texts)
    content = Path("r.CSV").read_text(encoding="utf-8-sig")
    table = list(csv.DictReader(io.StringIO(content)))
    assert {"'=cmd|' /C calc'!A0", "'+1", "'-1 day", "'@home", "Été 雪"} <= {
        r["row"] for r in table
    }
    assert not re.search(r'[";]\s*[=+@-]', content)
    assert min(float(row["change"]) for row in table if row["change"]) < 0


def test_the_json_file_is_what_is_printed_and_an_earlier_report_is_replaced():
    outs = [word for name in ("r.json", "r.csv", "r.html") for word in ("--out", name)]
    studied(*QUICK, *outs)
    ran = run("balance", *QUICK, *outs, "--workers", 1, "--seed", 2, "--json")
    assert '"seed": 2' in ran.out
    assert Path("r.json").read_text(encoding="utf-8") == ran.out


def test_a_default_name_never_replaces_an_earlier_report():
    words = [
        "balance",
        "preppers",
        "--players",
        2,
        "--set",
        "cards=2",
        "--games",
        10,
        "--workers",
        1,
    ]
    run(*words, "--seed", 1)
    first = Path("preppers-balance.html").read_bytes()
    assert run(*words, "--seed", 2).out.endswith("Wrote preppers-balance-2.html.\n")
    assert "Wrote preppers-balance-3.html." in run(*words, "--json").err
    assert Path("preppers-balance.html").read_bytes() == first


@pytest.mark.parametrize("name", ["mine.html", "mine.csv", "mine.json", "link.html"])
def test_no_other_file_is_overwritten(name, tmp_path):
    text = SMALL_PREPPERS.read_text(encoding="utf-8")
    pack = written(tmp_path / name.replace("link", "real"), text)
    if "link" in name:
        Path(name).symlink_to(pack)
    assert "is no balance report" in refused("balance", "preppers", "--pack", pack, "--out", name)
    assert pack.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("preppers --out mine.toml", 'end its name with ".html", ".csv" or ".json"'),
        ("preppers --out nowhere/r.html", "nowhere/r.html: cannot write it"),
        ("preppers --against nothing.toml", "nothing.toml: cannot read it"),
        ("preppers --against shipped", "give the pack to compare with it"),
        ("preppers --against a.toml --sweep cards=1,2", "a study compares one thing"),
        ("preppers --sweep cards=9..3", "the range is empty. Write 3..9."),
        ("preppers --sweep cards=", "the range is empty"),
        ("preppers --sweep cards", "has no values"),
        ("preppers --sweep cards=40", "give from 2 to 20 values"),
        ("preppers --sweep cards=1..999999999", "over the limit of 200 values"),
        ("preppers --sweep cardz=1,2", 'Did you mean "cards"?'),
        ("preppers --sweep cards=40,400", "400 is more than the pack"),
        ("preppers --sweep cards=1,2 --set Cards=3", "--set gives it a value too"),
        ("preppers --sweep face_up=0..2", "face_up: 0 is too small"),
        ("preppers --players 1", "is for 2 to 6 players"),
        ("preppers --players 3 --seats greedy,greedy", "give different counts"),
        ("preppers --seats greedy,random", "between equal bots"),
        ("preppers --bots greedy,stronk", 'Did you mean "strong"?'),
        ("preppers --bots strong:ms=5", "other figures on each machine"),
        ("preppers --exact", "has no exact solution"),
        ("preppers --workers 2 --cluster x", "Remove one"),
        ("drop-bears --players 2 --set companion=bluey", "comes only with one player"),
    ],
)
def test_bad_input_is_refused_before_any_game(words, message):
    assert message in refused("balance", *words.split())
    assert list(Path().iterdir()) == []


def test_a_missing_extra_is_named_with_its_install_command(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: module != "distributed")
    assert 'pip install ".[cluster]"' in refused("balance", "preppers", "--cluster", "x")
    monkeypatch.setattr(extras, "find_spec", lambda module: module == "scipy")
    words = ["--vary", "face_up=1..2", "--target", "equal-seats", "--out", "new.toml"]
    assert 'pip install ".[lab]"' in refused("tune", "preppers", *words)


def test_a_space_that_gives_much_of_the_score_is_found(tmp_path):
    text = shipped("draftosaurus").replace('"points", points = 3 }', '"points", points = 60 }')
    boards = ["--set", "aviary=a", "--set", "marina=off", "--set", "side=summer"]
    words = ["--pack", written(tmp_path / "ledge.toml", text), "--players", 2, "--games", 40]
    report = studied("draftosaurus", *words, *boards)
    assert standing_out(report, "aviary-a-points") == ["Ledge"]
    assert "where a third of the whole score is" in said(report["findings"], "aviary-a-points")


def test_a_count_of_players_that_can_hardly_win_is_found(tmp_path):
    text = shipped("drop-bears").replace("targets = [5, 8,", "targets = [5, 40,")
    words = ["--pack", written(tmp_path / "hard.toml", text), "--players", "2,3", "--games", 60]
    report = studied("drop-bears", *words)
    assert standing_out(report, "wins") == ["2 players"]
    assert "with 3 players." in said(report["findings"], "wins")


def test_a_table_is_called_even_only_if_its_rows_were_tested_against_one_another():
    def shown(game, games):
        words = ["--players", 2, "--games", games, "--workers", 1, "--seed", 1]
        return flat(run("balance", game, *words).out)

    few = shown("preppers", 25)
    assert ("too few to judge" in few, "Nothing stands out from noise in" in few) == (True, False)
    even = shown("drop-bears", 200).partition("Nothing stands out from noise in")[2]
    assert "Wins with each Camper" in even
    assert "each card is played" not in even.partition("At a glance")[0]


def test_a_score_that_is_the_same_in_every_game_is_given_with_no_interval():
    report = studied("preppers", "--players", 2, "--games", 40, "--out", "r.html", "--out", "r.csv")
    row = rows(report, "scores")["2 players"]
    assert (row["value"], row["low"], row["high"]) == (425, None, None)
    assert said(report["summary"], "scores") == "The mean score is 425 (no interval)."
    assert "425 (no interval)</td>" in Path("r.html").read_text(encoding="utf-8")
    assert ',425.0,"","",' in Path("r.csv").read_text(encoding="utf-8")


def test_a_change_from_such_a_score_is_told_and_not_judged():
    report = studied("preppers", "--players", 2, "--games", 40, "--sweep", "cards=130,9")
    row = rows(report, "scores", "cards=9")["2 players"]
    assert row["change"] == pytest.approx(row["value"] - 425)
    assert (row["change_low"], row["has_changed"]) == (None, False)
    assert "against 425 (no interval)" in said(report["changes"], "scores")
