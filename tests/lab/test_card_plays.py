"""What the soak counts as playing a card. `benchmarks/soak.py` has the whole run."""

import runpy

from gamenight.engine.chance import RandomChance
from tests.games.drop_bears.ai.bots import night
from tests.games.drop_bears.positions import camper
from tests.helpers import ROOT, state_of

CARD_PLAYS = runpy.run_path(str(ROOT / "benchmarks" / "card_plays.py"))


def names(match, cards):
    return {state_of(match).box.powers[card].name for card in cards}


def test_the_parts_of_a_combination_are_played_with_it():
    match = night(camper(cards="pebble string snack"))
    state_of(match).apply(0, match.game.move_numbers["combine sling"], RandomChance(1))
    assert names(match, CARD_PLAYS["played_in"](state_of(match))) == {"Pebble", "String"}


def test_a_passive_card_is_played_only_once_it_changes_something():
    me = camper("scrub", "metal-detector compass")
    match = night(me, camper(), tiles={"n": "scrub"})
    watch = CARD_PLAYS["PassiveWatch"](state_of(match).box)
    for move, mattered in [("rest", set()), ("search", {"Metal Detector"})]:
        watch.apply(state_of(match), 0, match.game.move_numbers[move], RandomChance(1))
        assert names(match, watch.mattered) == mattered
