"""The tips that teach a first game."""

import pytest

import gamenight
from gamenight.games.survival_park.web.tips import tips_for
from tests.games.survival_park.positions import area, play, position
from tests.helpers import play_on
from tests.pages import drawn, values_of


def tips(match):
    return {tip.key: tip.text for tip in tips_for(match.view(0))}


@pytest.mark.parametrize(
    ("row", "hand", "keys"),
    [
        (["", ""], ["run"], ["next-card"]),
        ([""], ["run"], ["last-sector", "no-action"]),
        (["medkit", ""], ["pick-up", "drive"], ["pick-up", "next-card", "drive"]),
        (["compsognathus", ""], ["shoot"], ["compsognathus"]),
        (["", ""], ["shoot"], ["shoot"]),
        (["", ""], ["escape"], ["next-card", "escape"]),
        ([""], ["escape"], ["last-sector"]),
    ],
)
def test_a_rule_is_told_only_when_it_matters(row, hand, keys):
    assert list(tips(position(row, hand))) == ["goal", *keys]


def test_the_empty_deck_is_told_with_the_packs_cost_and_never_on_easy():
    costly = position(["", ""], deck=[], numbers={"exhaustion_damage": 3})
    assert "costs 3 health" in tips(costly)["exhaustion"]
    assert "exhaustion" not in tips(position(["", ""], deck=[], options={"difficulty": "easy"}))


@pytest.mark.parametrize(
    ("found", "missing", "cost"), [(0, "the Energy and the Phone", 12), (1, "the Phone", 6)]
)
def test_a_gate_is_told_with_all_that_it_asks_for_while_there_is_time(found, missing, cost):
    areas = [area("start", [{"to": "pier", "gate": "phone"}, {"to": "heliport"}]), area("pier")]
    match = position([""], hand=["escape"], areas=areas, objectives=found)
    told = f"Pick up {missing} before the Phone gate, or forcing it costs {cost} health."
    assert tips(match)["gate"] == told
    play(match, "escape")
    assert "gate" not in tips(match)


def test_every_tip_is_short_and_points_at_a_piece_of_the_board():
    game, seen = gamenight.load("survival-park"), set()
    for seed in range(6):
        for match in play_on(game.start(seed), "greedy", seed):
            view = match.view(0)
            for tip in tips_for(view) if view["moves"] else ():
                if tip.key not in seen:
                    seen.add(tip.key)
                    assert len(tip.text) <= 110
                    assert tip.piece in " ".join(values_of(drawn(game, view), "data-tip")).split()
    assert len(seen) == 14
