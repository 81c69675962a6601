"""What the ending says about why the game was won or lost."""

import pytest

from tests.games.draftosaurus.positions import play, position
from tests.helpers import state_of

TRIO = {"trio": "tri tri tri"}


def verdict(*zoos, seat, **options):
    match = position(*zoos, hand="par", last_turn=True, **options)
    play(match, "place parasaurolophus river")
    return match.game.wording.verdict(state_of(match), seat)


@pytest.mark.parametrize(
    ("seat", "start"),
    [
        (0, "You finish 6 points ahead of Player 2"),
        (1, "Player 1 finishes 6 points ahead of you"),
        (None, "Player 1 finishes 6 points ahead of Player 2"),
    ],
)
def test_the_margin_comes_with_the_places_that_made_it(seat, start):
    winner = TRIO | {"marina": {"Estuary": 2}}
    said = verdict(winner, {"love": "ste ste"}, seat=seat, marina="a")
    assert said == f"{start}, with 7 more from Woody Trio and 4 more from the Marina."


def test_the_last_player_is_compared_with_the_winner():
    said = verdict(TRIO, {"love": "ste ste"}, seat=2)
    assert said == "Player 1 finishes 7 points ahead of you, with 7 more from Woody Trio."


def test_a_tie_is_settled_by_fewer_t_rex():
    said = verdict({"river": "tri"}, {"river": "rex"}, seat=1)
    assert said == "Player 1 ties with you on points, so fewer T-Rex decides it: 0 against 1."


def test_a_shared_win_says_why_the_tie_stands():
    said = verdict(TRIO, TRIO, seat=1)
    assert said == "The tie could not be broken, since each of the winners has 0 T-Rex."
