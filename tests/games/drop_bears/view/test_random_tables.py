"""On random packs, every warning comes true and everything can be worded and drawn."""

import json
import random
from collections import Counter
from functools import cache

import pytest

from gamenight.engine.chance import RandomChance
from gamenight.engine.match import Match
from gamenight.games.drop_bears.view.foresight import passing_move
from gamenight.server.tables.hosted_match import draft_of
from tests.games.drop_bears.random_packs import random_game
from tests.helpers import IN_FULL
from tests.pages import drawn, values_of

SEEDS = range(40 if IN_FULL else 8)
MOST_MOVES = 400 if IN_FULL else 150
EVENTS = {"panic": {"panicked"}, "fainting": {"fainted"}, "death": {"died", "eaten", "never-woke"}}
OPEN_QUESTIONS = ("turn", "program", "propose", "answer")


def question_of(match):
    return match.game.wording.table(match.state, None)["question"]["kind"]


def what_follows(match, move, lots, passes):
    """A copy that is played on from a move to the next turn, and the events on the way."""
    twin, first = match.copy_as(Match, RandomChance(lots.randrange(2**30))), len(match.steps)
    is_programming = question_of(match) == "program"
    twin.play(twin.waiting[0], move)
    while not twin.over:
        is_programming = is_programming and not twin.steps[-1].events
        if question_of(twin) in OPEN_QUESTIONS and not is_programming:
            break
        seat, passing = twin.waiting[0], passing_move(twin.state) if passes else None
        twin.play(seat, lots.choice(twin.moves(seat)) if passing is None else passing)
    events = [event for step in twin.steps[first:] for event in step.events]
    wording = match.game.wording
    return twin, [{"kind": event.kind, **wording.event_details(event)} for event in events]


def check_the_warnings(match, move, lots, tally):
    for risk in move["risks"]:
        if risk.get("certainty") not in ("sure", "unless-prevented"):
            continue
        after, lines = what_follows(match, move["name"], lots, risk["certainty"] != "sure")
        if risk["kind"] == "loss":
            assert after.over, move
            assert after.result.winners == [], move
        else:
            fated = {line["actor"] for line in lines if line["kind"] in EVENTS[risk["kind"]]}
            assert risk["who"] in fated, move
        tally[risk["kind"]] += 1
    skips = [risk for risk in move["risks"] if risk["kind"] == "skip"]
    if skips and move["name"] == "done":
        _, lines = what_follows(match, "done", lots, True)
        reasons = Counter(line["why"] for line in lines if line["kind"] == "skipped")
        assert Counter(skip["why"] for skip in skips) <= reasons, move
        tally["skip"] += 1


def check_the_board(match, view):
    lit = values_of(drawn(match.game, view), "data-move")
    assert {each.partition("|")[0] for each in lit} == {move["name"] for move in view["moves"]}


@cache
def checked_night(seed):
    """Play a night at random, checking each position. Returns how many warnings came true."""
    game, lots, tally, kinds_drawn = random_game(seed), random.Random(seed), Counter(), set()
    match = draft_of(game.start(seed))
    while not match.over and len(match.steps) < MOST_MOVES:
        seat = match.waiting[0]
        view = match.recent_view(seat, 20)
        labels = [move["label"] for move in view["moves"]]
        assert len(set(labels)) == len(labels), labels
        assert "None" not in " ".join([view["prompt"], *labels])
        json.dumps(view)
        for move in view["moves"]:
            check_the_warnings(match, move, lots, tally)
        illegal = lots.choice(sorted(set(game.move_names) - set(match.moves(seat))))
        assert game.wording.why_not(match.state, seat, game.move_numbers[illegal])
        kind = view["question"]["kind"], view["question"].get("timing"), bool(view["by_hand"])
        if kind not in kinds_drawn:
            check_the_board(match, view)
        match.scenes.clear()
        is_settled = kind[0] == "by-hand" and lots.random() < 0.4  # or it takes all twenty steps
        match.play(seat, "done" if is_settled else lots.choice(match.moves(seat)))
        for scene in match.scenes:
            if (event := scene.steps[-1].events[-1].kind) not in kinds_drawn:
                drawn(game, match.scene_view(scene, None, match.recent_log(None, 20)))
                kinds_drawn.add(event)
        kinds_drawn.add(kind)
    assert all(line["text"] for line in match.view(None)["log"])
    return tally


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_all_that_the_table_says_of_a_random_night_is_true(seed):
    assert set(checked_night(seed)) <= {*EVENTS, "loss", "skip"}


@pytest.mark.slow
def test_those_nights_have_every_kind_of_warning():
    assert set(sum(map(checked_night, SEEDS), Counter())) == {*EVENTS, "loss", "skip"}
