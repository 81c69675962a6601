"""What a player reads, and the data that goes with it."""

import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

import gamenight
from gamenight.games.preppers.game import Preppers
from tests.games.preppers.rules.test_rules import drill, take
from tests.games.preppers.web.test_board import CARDS, prepped
from tests.helpers import SMALL_PREPPERS, edited, flat, on_screen


def offered(match):
    return {move["name"]: move for move in match.view(match.waiting[0])["moves"]}


def rules_as_read(pack):
    """The text that a browser shows of the rules."""
    markup = MarkdownIt("js-default").render(Preppers.rules_text(pack))
    return flat(unescape(re.sub(r"<[^>]*>", "", markup)))


def test_a_take_names_its_card_and_what_it_adds():
    assert offered(drill(CARDS))["take weapons 7"] == {
        "name": "take weapons 7",
        "label": "Weapons 7 adds 16.7 on average, with 5 for a new category; "
        "×3 in Zombie Apocalypse",
        "verb": "take",
        "target": {"category": "weapons", "value": 7},
        "risks": [],
    }


def test_a_discard_says_that_its_score_is_for_keeping_the_scenario():
    assert offered(prepped())["discard crop-blight"] == {
        "name": "discard crop-blight",
        "label": "If Crop Blight stays, you score 17 (Food ×4)",
        "verb": "discard",
        "target": {"scenario": "crop-blight"},
        "risks": [],
    }


def test_discarding_your_best_scenario_is_a_risk():
    move = offered(prepped())["discard zombie-apocalypse"]
    assert move["risks"] == [{"kind": "loses_best_scenario", "points": 28 - 17}]
    assert move["label"].startswith("If Zombie Apocalypse stays, you score 28, your best")


def test_a_scenario_that_ties_for_your_best_is_no_risk():
    match = drill(["food 3"])
    take(match, "food 3")
    assert [move["risks"] for move in offered(match).values()] == [[], [], []]


def test_the_terminal_numbers_the_discards_and_says_what_their_scores_mean():
    match = prepped()
    text = flat(on_screen(match.game, match.view(1)))
    assert "what you score if it stays to the end. 1 discard zombie-apocalypse 28:" in text
    assert "2 discard crop-blight 17: Food ×4" in text


def test_a_headline_keeps_the_capitals_of_a_name():
    game = gamenight.load("preppers")
    assert game.headline("discard the-long-drought") == "Discard The Long Drought"
    assert game.headline("take weapons 7") == "Take Weapons 7"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("X-ray kits", "X-ray kits"), ("x-ray kits", "X-ray Kits"), ("x_ray_kits", "X Ray Kits")],
)
def test_a_category_has_one_name_everywhere(typed, shown, tmp_path):
    renamed = [('"medicine"]', f'"{typed}"]'), ("medicine = 3", "x-ray-kits = 3")]
    game = gamenight.load("preppers", 2, edited(SMALL_PREPPERS, tmp_path, *renamed))
    assert game.start(1).view(0)["categories"]["x-ray-kits"] == shown
    assert game.headline("take x-ray-kits 7") == f"Take {shown} 7"
    assert f"{shown} 7" in [piece.name for piece in game.printing()(game.pack).pieces]


def test_an_event_says_who_acted_on_which_card_and_where_it_went():
    match = prepped(open_stockpiles=True)
    match.play(1, "discard crop-blight")
    match.play(0, "discard fever-season")
    latest = {line["kind"]: line for line in match.view(None)["log"]}
    assert {kind: (line["seat"], line.get("place")) for kind, line in latest.items()} == {
        "laid-out": (None, "market"),
        "turned-up": (1, "market"),
        "took": (0, "stockpile"),
        "prepping-ended": (None, None),
        "discarded": (0, "discards"),
        "world-ended": (None, "scenarios"),
    }
    assert (latest["turned-up"]["category"], latest["turned-up"]["value"]) == ("food", 7)
    assert latest["discarded"]["scenario_id"] == "fever-season"
    assert latest["world-ended"]["scenario"] == "Zombie Apocalypse"


def test_the_rules_give_the_numbers_of_the_pack_in_play(tmp_path):
    changes = [("up = 5", "up = 2"), ("penalty = 5", "penalty = 9"), ("weapons = 3", "weapons = 6")]
    game = gamenight.load("preppers", 2, edited(SMALL_PREPPERS, tmp_path, *changes))
    rules = rules_as_read(game.pack)
    assert "The deck has 16 stockpile cards." in rules
    assert "Each category has 4 cards, worth 3, 3, 5 and 7." in rules
    assert "starts with 2 stockpile cards and 3 scenarios face up" in rules
    assert "an empty category is 9 points" in rules
    assert "It makes 7 × 6 = 42. Your empty categories cost 27, so you score 15." in rules


def test_the_rules_lay_out_no_more_cards_than_the_deck_has(tmp_path):
    game = gamenight.load("preppers", 2, edited(SMALL_PREPPERS, tmp_path, ("up = 5", "up = 20")))
    assert len(game.start(1).view(0)["market"]) == 16
    assert "starts with 16 stockpile cards" in rules_as_read(game.pack)


def test_a_packs_words_are_not_markdown_in_the_rules(tmp_path):
    name = "*Big* [bang](x) <!-- &amp;"
    path = edited(SMALL_PREPPERS, tmp_path, ('"Zombie Apocalypse"', f'"{name}"'))
    assert f"scenario is {name}, and" in rules_as_read(gamenight.load("preppers", 2, path).pack)


def test_the_rules_mention_no_command_or_flag():
    rules = Preppers.rules_text(gamenight.load("preppers").pack)
    assert "`" not in rules
    assert "--" not in rules


def test_a_short_game_is_offered_only_if_the_pack_is_larger():
    shipped, small = gamenight.load("preppers").pack, drill(CARDS).game.pack
    assert [preset.name for preset in Preppers.presets_for(2, shipped)] == ["Full", "Short"]
    assert [preset.name for preset in Preppers.presets_for(2, small)] == ["Full"]
