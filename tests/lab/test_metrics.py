"""Each game's metrics, beside the same games as their players saw them."""

import re
from collections import Counter
from statistics import fmean

import pytest

import gamenight
from gamenight.common.text import slug, titled
from gamenight.hooks.metrics import Sheet
from tests.helpers import SMALL_DRAFTOSAURUS, SMALL_PREPPERS, history, log, played, rigged, state_of

pytestmark = pytest.mark.slow


def observed(match):
    """The total and the count in each row that was noted, by topic."""
    metrics = match.game.metrics()
    sheet, events = Sheet(metrics.topics()), [e for s in match.steps for e in s.events]
    metrics.observe(state_of(match), events, sheet)
    return {
        topic.id: {
            row: (sheet.totals[place], sheet.counts[place])
            for row, place in zip(topic.rows, sheet.places[topic.id], strict=True)
            if sheet.counts[place]
        }
        for topic in metrics.topics()
    }


def totals(rows):
    return {row: total for row, (total, _) in rows.items() if total}


@pytest.mark.parametrize("bot", ["greedy", "casual"])
def test_survival_park(bot):
    game, blows = gamenight.load("survival-park"), set()
    for seed in range(60):
        match = played(game.start(seed), bot, seed)
        metrics, view, is_won = observed(match), match.view(0), bool(match.result.winners)
        moves = [move for _, move, _ in history(match)[1:]]
        verbs = Counter(titled(move.split()[0]) for move in moves if not move.startswith("go "))
        assert {titled(verb): n for verb, n in totals(metrics["actions"]).items()} == verbs
        chosen = [titled(move[3:]) for move in moves if move.startswith("go ")]
        assert sorted(road.split(" to ")[1] for road in totals(metrics["forks"])) == sorted(chosen)
        assert set(metrics["roads"].values()) <= {(is_won, 1)}
        here = {} if is_won else {titled(view["area"]): 1}
        assert totals(metrics["deaths"]) == totals(metrics["danger"]) == here
        healed = sum(map(int, re.findall(r"\+(\d) health", " ".join(log(match)))))
        assert max(12 + healed - sum(totals(metrics["harm"]).values()), 0) == view["health"]
        for blow in totals(metrics["last-blows"]):
            assert {"Exhaustion": "reshuffled", "A gate": "gate"}.get(blow, blow) in log(match)[-2]
            blows.add(blow)
    assert {"Exhaustion", "A gate", "Tyrannosaurus"} <= blows


@pytest.mark.parametrize("last_discard", ["fever-season", "zombie-apocalypse"])
def test_preppers_where_the_extra_card_decides(last_discard):
    game = gamenight.load("preppers", 2, SMALL_PREPPERS, cards=3)
    match = rigged(game, ["food 5", "medicine 7", "weapons 7"])
    for move in ("take food 5", "take medicine 7", "take weapons 7", "discard crop-blight"):
        match.play(match.waiting[0], move)
    match.play(0, f"discard {last_discard}")
    # Zombies: 16 to -8, or -10 without the weapon. Fever: 7 to 6, or -5 without it.
    metrics = observed(match)
    left = "Zombie Apocalypse" if last_discard == "fever-season" else "Fever Season"
    assert totals(metrics["scenarios"]) == {left: 1}
    assert metrics["deciders"]["Without the extra cards"] == (1, 1)
    assert metrics["deciders"]["With the other last discard"] == (0, 1)
    assert metrics["categories"] == {"Weapons": (1, 1), "Food": (1, 1), "Medicine": (0, 1)}
    assert sum(totals(metrics["category-points"]).values()) == match.result.scores[0]
    assert totals(metrics["favours"]) == {"A seat with an extra card": 1, "The last to discard": 1}


def test_preppers_where_the_last_discard_decides_and_the_stockpiles_are_equal():
    match = rigged(gamenight.load("preppers", 2, SMALL_PREPPERS, cards=2), ["food 5", "weapons 7"])
    for move in ("take food 5", "take weapons 7", "discard fever-season", "discard crop-blight"):
        match.play(match.waiting[0], move)
    metrics = observed(match)
    assert totals(metrics["deciders"]) == {"With the other last discard": 1}
    assert metrics["favours"] == {"The last to discard": (1, 1)}
    assert totals(metrics["leaders"]) == {"Zombie Apocalypse": 1}


def test_draftosaurus_shares_out_every_point():
    game = gamenight.load("draftosaurus", 3, side="year", marina="b", aviary="b")
    for seed in range(5):
        match = played(game.start(seed), "greedy", seed)
        metrics = observed(match)
        parts = ("summer-pens", "winter-pens", "marina-b-segments", "aviary-b-points")
        assert sum(sum(totals(metrics[part]).values()) for part in parts) == sum(
            match.result.scores
        )
        for line in match.view(0)["score_sheet"]:
            if line["part"] == "pens":
                total, zoos = metrics[f"{line['season']}-pens"][line["name"]]
                assert total / zoos == pytest.approx(fmean(line["points"]))
        segments = metrics["marina-b-segments"]
        long_branch = segments["Reef"][0] + segments["Trench"][0]
        assert metrics["marina-b-branches"]["Reef and Trench"] == (long_branch, 6)


@pytest.mark.parametrize(("face", "branches"), [("a", ["Pond"]), ("b", ["East and Deep", "West"])])
def test_a_branch_runs_from_the_last_fork_to_an_end(face, branches):
    topics = gamenight.load("draftosaurus", 3, SMALL_DRAFTOSAURUS, marina=face).metrics().topics()
    assert [topic.rows for topic in topics if topic.id.endswith("branches")] == [branches]


@pytest.mark.parametrize("players", [1, 3])
def test_drop_bears_counts_only_the_opening_deal(players):
    game, causes = gamenight.load("drop-bears", players), set()
    for seed in range(25):
        match = played(game.start(seed), "greedy", seed)
        metrics, is_won = observed(match), bool(match.result.winners)
        *deal, bear = history(match)[0][2][: 5 * players + 1]
        noted = Counter()
        for topic in ("campers", "cards", "bears"):
            for row, (wins, count) in metrics[topic].items():
                noted[slug(row)] += count
                assert wins == count * is_won
        assert noted == Counter([*deal, bear])
        assert len(totals(metrics["losses"])) == (not is_won)
        for cause in totals(metrics["losses"]):
            points_fell_short = match.view(0)["toll"] <= players and "Companion" not in cause
            assert (cause == "Too few Survival Points") == points_fell_short
            causes.add(cause)
        for card in totals(metrics["plays"]):
            assert f"uses {card}." in " ".join(log(match))
    assert ("The Companion's death" if players == 1 else "Too few Survival Points") in causes
