"""Where a review's chart puts the letters of its mistakes."""

import pytest

from gamenight.server.pages.chart import spread_out


@pytest.mark.parametrize(
    ("places", "letters"),
    [
        ([70, 10, 40], [70, 10, 40]),
        ([51, 50, 52], [63, 50, 76]),
        ([95, 96, 97, 98, 99], [48, 61, 74, 87, 100]),
    ],
)
def test_letters_move_apart_only_if_they_would_hide_one_another(places, letters):
    assert spread_out(places) == letters
