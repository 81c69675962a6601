"""`also`: what a card does by itself while it is held, apart from being played."""

import pytest

from gamenight.common.errors import GamenightError
from tests.games.drop_bears.positions import (
    LINE,
    camper,
    moves,
    play,
    position,
    small_pack_with,
    told,
    tracks,
    who,
)

NO_RUNNING = {"effects": {"do": "forbid", "action": "run"}}
A_POINT = {"do": "adjust", "track": "sp", "amount": 1}


def anvil(also):
    return small_pack_with(
        cards=[{"name": "Anvil", "type": "gear", "effects": A_POINT, "also": also}]
    )


def test_a_passive_side_effect_holds_until_the_card_is_played():
    match = position(camper(cards="anvil"), pack=anvil(NO_RUNNING))
    assert "run" not in moves(match)
    play(match, "play anvil")
    assert (tracks(match)[2], "run" in moves(match)) == (1, True)


def test_a_side_effect_with_a_timing_goes_off_unasked_and_is_told_by_the_cards_name():
    strain = {"timing": "after-scout", "effects": {"do": "adjust", "track": "hr", "amount": 1}}
    match = position(camper(cards="anvil"), tiles=LINE, pack=anvil([strain, NO_RUNNING]))
    play(match, "scout", "go n")
    assert (tracks(match), who(match)["cards"], "Anvil" in told(match)) == (
        (0, 1, 0),
        ["Anvil"],
        True,
    )


def test_a_side_effect_may_discard_its_card():
    dropped = {"timing": "after-rest", "effects": {"do": "discard-this"}}
    match = play(position(camper(cards="anvil"), pack=anvil(dropped)), "rest")
    assert (who(match)["cards"], match.view(0)["discards"]) == ([], ["Anvil"])


def test_a_part_of_a_combination_may_have_a_side_effect_but_is_still_not_played_alone():
    pack = small_pack_with(
        cards=[{"name": "Log", "type": "combination", "copies": 2, "also": NO_RUNNING}],
        combinations=[{"name": "Raft", "parts": ["Log", "Log"], "effects": A_POINT}],
    )
    match = position(camper(cards="log"), camper("flat"), tiles=LINE, pack=pack)
    assert moves(match) == ["scout", "rest", "heal"]


@pytest.mark.parametrize(
    ("also", "words"),
    [
        ({"effects": A_POINT}, 'cannot happen at "passive"'),
        ({"timing": "own-turn", "effects": A_POINT}, 'unknown timing "own-turn"'),
        (NO_RUNNING | {"happens_to": "campers"}, "needs a timing at which something happens"),
        ({"timing": "after-rest"}, "is missing"),
    ],
)
def test_a_faulty_side_effect_is_refused_with_its_cards_name(also, words):
    with pytest.raises(GamenightError) as refusal:
        anvil([also])
    assert "(anvil), also 1" in str(refusal.value)
    assert words in str(refusal.value)


def test_a_side_effect_that_could_never_happen_gets_a_warning():
    never = {"timing": "after-rest", "when": {"card": "food"}, "effects": A_POINT}
    faults = [fault for fault in anvil(never).warnings() if fault.code == "never-happens"]
    assert [fault.place[2:] for fault in faults if "also" in fault.place] == [("also", 0)]
