"""What has both a wording and effects is shown by its wording, and played by its effects."""

import json
from html import unescape

from gamenight.games.drop_bears.pack.card_text import generated_text, shown_text, utility_card_text
from tests.games.drop_bears.positions import camper, label, play, position, small_pack_with, who
from tests.pages import drawn

GAIN = [{"do": "adjust", "track": "sp", "amount": 3}]
LOLLY = {"name": "Lolly", "type": "food", "wording": "Sugar rush!", "effects": GAIN}


def test_a_cards_wording_stands_for_its_effects_everywhere_but_on_the_rules_page():
    pack = small_pack_with(cards=[LOLLY])
    match = position(camper(cards="lolly"), pack=pack)
    view, ours = match.view(0), generated_text(pack.cards[-1])
    assert "3" in ours
    assert view["cards"]["Lolly"]["rules"] == "Sugar rush!"
    assert label(match, "play lolly") == "Play Lolly. Sugar rush!"
    assert ours not in json.dumps(view) + unescape(drawn(match.game, view))
    assert f"“Sugar rush!” *Played as:* {ours}" in match.game.rules_in_play()
    before = who(match)["sp"]
    play(match, "play lolly")
    assert who(match)["sp"] == before + 3


def test_an_ability_keeps_its_cost_and_a_bears_has_only_its_wording():
    worded = {"name": "Roar", "wording": "It roars.", "effects": GAIN}
    bear = {"name": "Loud", "priorities": ["expert"] * 3, "escape": {"sp": 1}, "dice": 1}
    pack = small_pack_with(
        campers=[{"name": "Zed", "ability": worded}], bears=[bear | {"abilities": [worded]}]
    )
    assert shown_text(pack.campers[-1].ability, 2) == "Costs 2 SP. It roars."
    assert shown_text(pack.bears[-1].abilities[0]) == "It roars."


def test_a_wording_stands_for_side_effects_too():
    also = {"timing": "after-search", "effects": GAIN}
    assert shown_text(small_pack_with(cards=[LOLLY | {"also": also}]).cards[-1]) == "Sugar rush!"


def test_a_part_shows_its_own_wording_and_that_of_its_combination():
    part = {"name": "Stick", "type": "combination", "wording": "Needs a friend."}
    club = {"name": "Club", "parts": ["Stick", "Pebble"], "effects": GAIN}

    def text(combination):
        pack = small_pack_with(cards=[part], combinations=[combination])
        return utility_card_text(pack.cards[-1], pack.combinations, ["Pebble"])

    assert text(club) == "Needs a friend."
    assert text(club | {"wording": "Bonk."}) == "Needs a friend. With Pebble: Club. Bonk."
