"""`balance --impact`: what each component is worth."""

import csv
import random
from collections import Counter
from pathlib import Path

import pytest

import gamenight
from gamenight.engine.pieces import pile_of
from gamenight.game import make_game
from gamenight.hooks.impact import Design, Measure, Ranking, Usage
from gamenight.hooks.metrics import Metrics, Sheet
from gamenight.lab.impact.replays import PairedChance, Replayer
from gamenight.lab.impact.series import GAMES, OFFERED, PLAYED, WORTH, PairedSeries, topics_for
from gamenight.lab.impact.study import ImpactStudy
from gamenight.lab.impact.worth import total_of
from gamenight.lab.runs.series import Sums
from gamenight.plugins import file_digests
from gamenight.plugins.game_setup import recipe_for
from tests.helpers import SMALL_BEARS, SMALL_DRAFTOSAURUS, SMALL_PARK, flat, refused, run
from tests.lab.studies import (
    after_some_batches,
    ctrl_c,
    even_preppers,
    rows,
    said,
    studied,
    written,
)

pytestmark = pytest.mark.slow

SEEDS = [1, 2, 3, 4, 5]
CARDS = """cards = [
    { name = "Twin A", type = "food", copies = 4, effects = [{ do = "adjust", track = "sp", amount = 2 }] },
    { name = "Blank", type = "gear", copies = 4, wording = "It does nothing." },
    { name = "Planted", type = "gear", copies = 4, effects = [{ do = "adjust", track = "sp", amount = 6 }] },
    { name = "Dud", type = "gear", copies = 2, when = { count = "wounds", at_least = 9 }, effects = [{ do = "gain-ap", amount = 1 }] },
    { name = "Twin B", type = "food", copies = 4, effects = [{ do = "adjust", track = "sp", amount = 2 }] },
    { name = "Shelved", type = "food", copies = 0, effects = [{ do = "gain-ap", amount = 1 }] },
]
"""  # noqa: E501


def planted_bears():
    """A small pack. Its target is raised until the bots win about half their games."""
    text = SMALL_BEARS.read_text(encoding="utf-8").replace("[5, 8, 11, 14]", "[5, 33, 34, 35]")
    text = text[: text.index("cards = [\n")] + CARDS + text[text.index("tiles = [") :]
    return ["drop-bears", "--pack", written(Path("planted.toml"), text), "--players", 2]


def small_preppers(**changes):
    pack = written(Path("even.toml"), even_preppers(3, **changes))
    return ["preppers", "--pack", pack, "--players", 2, "--impact", "--games", 30]


def holds(row, value):
    return row["low"] <= value <= row["high"]


@pytest.mark.compiled
@pytest.mark.parametrize("seed", SEEDS)
def test_a_planted_card_is_first_a_blank_is_worth_nothing_and_twins_do_not_differ(seed):
    report = studied(*planted_bears(), "--impact", "--games", 60, seed=seed)
    cards = rows(report, "impact")
    assert (next(iter(cards)), cards["Planted"]["rank"]) == ("Planted", 1)
    assert report["findings"][0]["text"].startswith("The strongest card is Planted.")
    assert holds(cards["Blank"], 0)
    assert holds(cards["Dud"], 0)  # unlike the Blank's, its games are really played again
    twins = cards["Twin A"], cards["Twin B"]
    # Two cards that changed nothing would be alike for no good reason.
    assert 0 < max(twin["low"] for twin in twins) < min(twin["high"] for twin in twins)
    assert all(twin["low"] > 0 and twin["high"] - twin["low"] < 0.2 for twin in twins)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_planted_scenario_is_first_and_like_ones_do_not_differ(seed):
    pack = written(Path("planted.toml"), even_preppers(3, planted="Planted"))
    report = studied("preppers", "--pack", pack, "--impact", "--games", 30, seed=seed)
    first, *others = rows(report, "impact").values()
    assert first["row"] == "Planted"
    assert first["low"] > max(row["high"] for row in others)
    assert max(row["low"] for row in others) < min(row["high"] for row in others)


def test_a_sure_win_is_blamed_only_if_it_leaves_the_strongest_unknown():
    words = planted_bears()
    text = Path("planted.toml").read_text(encoding="utf-8")
    written(Path("planted.toml"), text.replace("amount = 6 }]", "amount = 6 }], discard = false"))
    findings = studied(*words, "--impact", "--games", 30)["findings"]
    assert "The strongest card is Planted" in said(findings, "impact")
    assert "A closer game" not in said(findings, "impact")
    assert "A closer game" in said(findings, "impact-campers")


def test_a_card_that_the_bots_never_play_is_named_and_not_ranked():
    report = studied(*planted_bears(), "--impact", "--games", 10)
    cards = rows(report, "impact")
    assert "Shelved" not in cards
    assert [cards[name]["note"] for name in ("Blank", "Dud")] == ["settled by hand", "never played"]
    for row in (cards["Blank"], cards["Dud"]):
        assert (row["rank"], row["played"], row["games"]) == (None, 0, 10)
        assert row["offered"] > 0.3
    assert [row["rank"] for row in cards.values() if row["rank"]] == [1, 2, 3]
    assert cards["Planted"]["per_copy"] == pytest.approx(cards["Planted"]["value"] / 4, abs=1e-6)
    findings = said(report["findings"], "impact")
    assert "never played Dud. That is no verdict" in findings
    assert "pass on Blank. That is no verdict on it. To have it ranked, give it effects" in findings


def test_an_ordinary_report_gives_no_figure_to_a_card_that_was_never_played():
    report = studied(*planted_bears(), "--games", 10, "--bots", "greedy")
    cards = rows(report, "cards")
    assert [name for name in cards if cards[name]["value"] is None] == ["Blank", "Dud"]
    assert "never played Blank or Dud, so" in said(report["summary"], "cards")
    assert "Shelved" not in cards | rows(report, "plays")
    assert Path("drop-bears-balance.html").read_text(encoding="utf-8").count(">never played<") >= 2


def test_a_sweep_from_no_copies_gives_a_card_a_row_only_where_it_has_some():
    sweep = ["--sweep", "cards.twin-a.copies=0,4", "--games", 10, "--bots", "greedy"]
    words = planted_bears()
    text = Path("planted.toml").read_text(encoding="utf-8")
    written(Path("planted.toml"), text.replace("copies = 2", "copies = 4"))
    report = studied(*words, *sweep)
    without, with_some = (rows(report, "cards", each["label"]) for each in report["variants"])
    assert set(with_some) - set(without) == {"Twin A"}


@pytest.mark.parametrize(
    ("words", "tables", "unit"),
    [
        (["survival-park", "--pack", SMALL_PARK], ["impact"], "share"),
        (["preppers", "--set", "cards=6"], ["impact", "impact-categories"], "number"),
        pytest.param(
            ["draftosaurus", "--pack", SMALL_DRAFTOSAURUS, "--players", 3],
            ["impact"],
            "number",
            marks=pytest.mark.compiled,
        ),
    ],
)
def test_each_game_ranks_its_components_from_the_highest_down(words, tables, unit):
    report = studied(*words, "--impact", "--games", 10, "--out", "r.csv", "--out", "r.html")
    assert [(table["id"], table["unit"]) for table in report["tables"]] == [
        (name, unit) for name in tables
    ]
    for table in report["tables"]:
        values = [row["value"] for row in table["rows"]]
        assert values == sorted(values, reverse=True)
        assert values[0] > values[-1]
        assert all(0 <= row["played"] <= row["offered"] <= 1 for row in table["rows"])
    with Path("r.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["row"] == report["tables"][0]["rows"][0]["row"]
    page = Path("r.html").read_text(encoding="utf-8")
    assert page.index("strongest") < page.index("<figure")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("drop-bears", {}),
        ("preppers", {}),
        ("survival-park", {}),
        ("draftosaurus", {"side": "year", "marina": "a", "aviary": "a"}),
        ("draftosaurus", {"marina": "b", "aviary": "b"}),
    ],
)
def test_every_shipped_component_has_a_blank_of_its_own(name, options):
    game = gamenight.load(name, **options)
    for ranking in game.metrics().rankings():
        packs = [game.pack, *map(ranking.blanked, range(len(ranking.designs)))]
        assert len({pack.model_dump_json() for pack in packs}) == len(packs) > 1


def test_a_blank_keeps_the_deck_and_spoils_the_combinations_that_need_it():
    game = gamenight.load("drop-bears", 1, SMALL_BEARS)
    cards = game.metrics().rankings()[0]
    blanked = cards.blanked([design.name for design in cards.designs].index("String"))
    assert blanked.cards == game.pack.cards
    assert [each.effects for each in blanked.combinations] == [None]


@pytest.mark.parametrize("which", [0, 1])
def test_a_game_that_is_not_replayed_would_have_gone_the_same_way(which):
    game = gamenight.load("drop-bears", 1)
    ranking = game.metrics().rankings()[which]
    replayer = Replayer(ranking, ["greedy"], seed=1)
    for deal in range(3):
        usage = Usage()
        ended = replayer.play(game, deal, usage)
        assert usage.untouched
        for design in sorted(usage.untouched)[deal::4]:
            blanked = make_game(type(game), 1, ranking.blanked(design), {})
            again = replayer.play(blanked, deal)
            assert again.discards.to_list() == ended.discards.to_list()
            assert (again.score(0), again.ending) == (ended.score(0), ended.ending)


def test_a_bot_that_looks_ahead_plays_again_even_with_a_blank_that_was_never_drawn(monkeypatch):
    game = gamenight.load("drop-bears", 1, SMALL_BEARS)
    ranking = game.metrics().rankings()[0]
    design = next(at for at, each in enumerate(ranking.designs) if not each.is_by_hand)
    monkeypatch.setattr(type(ranking), "after_game", lambda *given: given[-1].untouched.add(design))

    def games_played(bot):
        series = PairedSeries(recipe_for(game), (bot,), 1, 0, (design,), 0, 1)
        return total_of(GAMES, ranking, series.play(0, 1))

    assert [games_played(bot) for bot in ("greedy", "strong:sims=1")] == [1, 2]


def test_an_extra_roll_changes_no_card_and_no_roll_of_a_later_stage():
    def luck(extra_rolls):
        chance, die = PairedChance(1, 0), pile_of(list("123456"), [1] * 6)
        deck = pile_of(list("abcdefghij"), [2] * 10)
        for _ in range(extra_rolls):
            chance.pick(die)
        chance.stage += 1
        return [(chance.draw(deck), chance.pick(die)) for _ in range(20)]

    assert luck(0) == luck(3)


def test_paired_luck_is_fair():
    die, deck = pile_of(list("123"), [1] * 3), pile_of(list("ab"), [1, 1])
    chances = (PairedChance(1, deal) for deal in range(3000))
    seen = Counter((chance.pick(die), chance.draw(deck.copy())) for chance in chances)
    assert len(seen) == 6
    assert all(430 < times < 570 for times in seen.values())


class KnownWorths(Ranking):
    noun = plural = note = ""
    measure, deals = Measure.WIN_RATE, 120

    def __init__(self, count):
        self.designs = [Design(f"Card {n}") for n in range(count)]


def studies_of(monkeypatch, worths, times):
    """Studies of made-up games that are won half the time, with cards of known worth."""
    game, ranking, luck = (
        gamenight.load("survival-park"),
        KnownWorths(len(worths)),
        random.Random(1),
    )
    monkeypatch.setattr(type(game.metrics()), "rankings", lambda _: [ranking])

    def play(series, _):
        sheets = [Sheet(topics_for(ranking)) for _ in range(series.games)]
        for sheet in sheets:
            sheet.note_each(OFFERED, [1] * len(worths))
            sheet.note_each(PLAYED, [1] * len(worths))
            won = luck.random() < 0.5
            for design in series.designs:
                sheet.note(WORTH, design, won - (luck.random() < 0.5 - worths[design]))
        return Sums.of_sheets(series.first_deal, sheets)

    return [ImpactStudy(game, "greedy").run(play, seed)[0] for seed in range(times)]


def test_later_deals_go_only_to_the_components_whose_places_are_unclear(monkeypatch):
    [result] = studies_of(monkeypatch, [0.5, -0.5, -0.5], times=1)
    assert [worth.deals for worth in result.worths] == [120, 720, 720]


def test_intervals_hold_the_truth_although_the_lucky_get_more_deals(monkeypatch):
    results = studies_of(monkeypatch, [0.1] * 9, times=40)
    worths = [worth for result in results for worth in result.worths]
    assert {worth.deals for worth in worths} == {120, 240, 720}
    assert sum(worth.interval[0] <= 0.1 <= worth.interval[1] for worth in worths) >= 0.95 * 360
    firsts = [result.worths for result in results]
    assert sum(all(first.differs_from(each) for each in rest) for first, *rest in firsts) <= 2


def test_among_many_idle_components_only_a_harmful_one_is_said_to_do_harm(monkeypatch):
    for result in studies_of(monkeypatch, [-0.5] + [0] * 59, times=10):
        assert [worth.number for worth in result.worths if worth.does_harm(60)] == [0]


def test_the_terminal_opens_with_those_that_cannot_be_told_apart_and_names_stay_text():
    names = ["<b>One</b>", "[red]Two", "Three"]
    ran = run("balance", *small_preppers(names=names), "--seed", 1, "--workers", 1)
    opening = flat(ran.out).split("cannot be told apart")[0]
    assert opening.startswith("Preppers: Even - No scenario is clearly the strongest")
    assert all(name in opening for name in names)
    assert "<b>One" not in Path("preppers-impact.html").read_text(encoding="utf-8")


def test_a_seed_gives_the_same_ranking_on_one_worker_and_on_two():
    words = small_preppers()
    assert studied(*words) == studied(*words, machines=["--workers", 2]) != studied(*words, seed=2)


def test_an_interrupted_ranking_plays_only_what_is_left(monkeypatch):
    with monkeypatch.context() as patch:
        after_some_batches(patch, 4, ctrl_c)  # in its last round
        assert run("balance", *small_preppers(), "--workers", 1).code == 130
    batches = after_some_batches(monkeypatch, None)
    resumed = studied(*small_preppers(), seed=None)
    left = len(batches)
    assert resumed == studied(*small_preppers(), seed=resumed["seed"])
    assert len(batches) - left == 4 + left


def test_somebodys_own_bot_plays_with_its_log(monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    # This process would otherwise count the bot's file as a part of every later study.
    monkeypatch.setattr(file_digests, "_latest", {})
    bot = "class Mine:\n    def choose(self, seat):\n        assert seat.view()['log']\n"
    written(Path("log_reader.py"), bot + "        return seat.moves()[0]\n")
    game = gamenight.load("preppers", 2, cards=4)
    usage = Usage()
    replayer = Replayer(game.metrics().rankings()[0], ["log_reader:Mine"] * 2, seed=1)
    assert replayer.play(game, 0, usage).winners()
    assert len(usage.played) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--against", "shipped"], "--impact cannot be used with --against"),
        (["--sweep", "face_up=3,4"], "--impact cannot be used with --sweep"),
        (["--exact", "--bots", "casual"], "--impact cannot be used with --exact or --bots"),
        (["--players", "2,3"], "one number of players"),
    ],
)
def test_flags_that_do_not_fit_are_refused(words, message):
    assert message in refused("balance", "preppers", "--impact", *words)
    assert not list(Path().iterdir())


def test_a_game_that_names_no_components_is_told_what_to_do_instead(monkeypatch):
    monkeypatch.setattr(type(gamenight.load("preppers")), "metrics", lambda _: Metrics())
    assert "`balance --against`" in refused("balance", "preppers", "--impact")


@pytest.mark.parametrize(
    ("words", "edit"),
    [
        (
            ["--pack", "even.toml", "--sweep", "face_up=2..4"],
            "face_up=2 was changed to face_up=3 and to face_up=4.",
        ),
        (["--pack", "other.toml", "--against", "even.toml"], "face_up: 5 to 2"),
    ],
)
def test_a_comparison_opens_with_what_was_changed_and_then_what_that_did(words, edit):
    written(Path("even.toml"), even_preppers(3))
    written(Path("other.toml"), even_preppers(3).replace('"Even"', '"Odd"\nface_up = 2'))
    ran = run("balance", "preppers", *words, "--players", 2, "--games", 30, "--workers", 1)
    for text in (flat(ran.out), Path("preppers-balance.html").read_text(encoding="utf-8")):
        assert text.index("What differs") < text.index(edit) < text.index("What changed")
        assert "name: " not in text
