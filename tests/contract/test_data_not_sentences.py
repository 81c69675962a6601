"""Boards are drawn from a view's data. They show its sentences, and never read them."""

import re
from copy import deepcopy
from html import unescape

import pytest
from markupsafe import escape

import gamenight
from tests.contract.setups import cases_for
from tests.helpers import GAMES, play_on
from tests.pages import drawn, elements

pytestmark = pytest.mark.slow

CODE = re.compile(r"ZQ(\d+)QZ")


def scrambled(view):
    """The view with a meaningless code in place of each sentence, and the sentences."""
    view, sentences = deepcopy(view), []
    places = [(view, "prompt")]
    places += [(move, "label") for move in view["moves"]]
    places += [(line, "text") for line in view["log"]]
    for holder, key in places:
        sentences.append(holder[key])
        holder[key] = f"ZQ{len(sentences) - 1}QZ"
    return view, sentences


def unscrambled(markup, sentences):
    return CODE.sub(lambda code: str(escape(sentences[int(code[1])])), markup)


@cases_for("pieces")
def test_a_board_is_the_same_when_every_sentence_is_scrambled(case):
    game = case.game()
    for match in case.now_and_then(play_on(game.start(case.seed), "random", case.seed)):
        view = match.view(match.waiting[0] if match.waiting else 0)
        blind, sentences = scrambled(view)
        for template in ("table.html", "sheet.html") if match.over else ("table.html",):
            expected = drawn(game, view, template)
            found = unscrambled(drawn(game, blind, template), sentences)
            assert elements(found) == elements(expected)  # which shows the first that differs
            assert unescape(found) == unescape(expected)


@pytest.mark.parametrize("name", GAMES)
def test_every_offered_move_carries_its_verb_target_and_risks(name):
    for match in play_on(gamenight.load(name).start(1), "random", 1, 100):
        for move in match.view(match.waiting[0])["moves"] if match.waiting else []:
            assert move["verb"]
            assert "target" in move
            assert isinstance(move["risks"], list)
