"""The tensor shows what lasts, what is spent, and what is being answered or used."""

import numpy as np
import pytest

from tests.games.drop_bears.ai.bots import card, night
from tests.games.drop_bears.positions import camper, play
from tests.games.drop_bears.random_packs import random_game
from tests.helpers import state_of

MATE = camper("lawn")


def marks(match, name, seat=0):
    """The places in one part that are not 0, with the amounts there."""
    [part] = [part for part in match.game.encoding.parts if part.name == name]
    values = match.seat(seat).tensor()[part.start : part.start + part.size].reshape(part.shape)
    return {tuple(at): round(values[tuple(at)] * part.most) for at in np.argwhere(values).tolist()}


def test_a_lasting_effect_shows_on_its_host_with_its_duration_and_charges():
    match = play(night(camper("flat", "bear-trap sedative", hr=2), MATE), "play bear-trap")
    flat = state_of(match).campers[0].tile
    assert [tile for _, tile in marks(match, "lasting_on_tiles")] == [flat]
    assert list(marks(match, "lasting_charges").values()) == [1]
    play(match, "play sedative")
    assert [row for row, _ in marks(match, "lasting_on_campers")] == [0]
    assert [row for row, _ in marks(match, "lasting_on_campers", seat=1)] == [1]
    assert sorted(until for _, until in marks(match, "lasting_until")) == [5, 6]


def test_a_spent_charge_shows():
    me, tiles = camper("shed", "multi-tool"), {"n": "shed"}
    match = night(me, camper(), tiles=tiles, chance="1")
    assert marks(match, "charges_spent") == {}
    assert list(marks(play(match, "endeavour"), "charges_spent").values()) == [1]


def test_the_moment_and_the_power_show():
    veto = card(timing="before-hr", effects=[{"do": "cancel"}])
    match = play(night(camper("flat", "gadget"), MATE, cards=[veto]), "run")
    assert marks(match, "moment_amount") == {(0,): 1}
    assert marks(match, "moment_tile") == {(state_of(match).campers[0].tile,): 1}

    match = play(night(camper(cards="whistle"), MATE, camper("heath")), "play whistle")
    [(power,)] = marks(match, "power")
    assert state_of(match).box.powers[power].name == "Whistle"


@pytest.mark.parametrize("seed", range(6))
def test_every_position_of_a_random_pack_has_a_tensor(seed):
    match, size = random_game(seed).start(seed), None
    chooser = np.random.default_rng(seed)
    for _ in range(150):
        if match.over:
            break
        seat = match.seat(match.waiting[0])
        tensor = seat.tensor()
        assert size in (None, tensor.size)
        assert np.abs(tensor).max() <= 1
        size = tensor.size
        match.play(seat.index, str(chooser.choice(seat.moves())))
