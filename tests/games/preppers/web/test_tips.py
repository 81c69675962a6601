import pytest

import gamenight
from gamenight.games.preppers.web.look import PreppersLook
from tests.games.preppers.rules.test_rules import drill, take
from tests.games.preppers.web.test_board import CARDS, board, prepped
from tests.helpers import SMALL_PREPPERS, edited, play_on
from tests.pages import values_of


def tips(match):
    return {tip.key: tip for tip in PreppersLook().tips(match.view(match.waiting[0]))}


def test_the_first_turn_teaches_only_taking_and_the_penalty():
    first = tips(drill(CARDS))
    assert list(first) == ["take", "empty"]
    assert "may multiply" in first["take"].text
    assert first["empty"].text == "Each empty shelf costs 5 points. A card marked New fills one."


def test_a_pack_without_a_penalty_has_no_tip_about_one(tmp_path):
    pack = edited(SMALL_PREPPERS, tmp_path, ("missing_penalty = 5", "missing_penalty = 0"))
    assert list(tips(gamenight.load("preppers", 2, pack).start(1))) == ["take"]


def test_a_stack_is_explained_only_while_there_is_one():
    match = drill(CARDS)
    take(match, "weapons 7", "weapons 5")
    assert "stack" in tips(match)
    take(match, "food 3")
    assert "stack" not in tips(match)


def test_the_advice_about_rivals_depends_on_what_can_be_seen():
    assert list(tips(prepped())) == ["discard", "keep", "spoil"]
    assert list(tips(prepped(open_stockpiles=True))) == ["discard", "keep", "compare"]


@pytest.mark.parametrize(("is_open", "own"), [(False, "face-down"), (True, "open")])
def test_each_tip_is_short_and_points_at_a_piece_that_is_there(is_open, own):
    seen = set()
    game = gamenight.load("preppers", 2, cards=12, open_stockpiles=is_open)
    for match in play_on(game.start(1)):
        new = [tip for tip in tips(match).values() if tip.key not in seen] if match.waiting else []
        for tip in new:
            assert tip.piece in values_of(board(match, match.waiting[0]), "data-tip")
            assert len(tip.text) <= 110
            seen.add(tip.key)
    assert seen >= {"take", "favoured", "best", own, "last-cards", "discard", "last-discard"}
