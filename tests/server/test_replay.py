"""What the replay says of each move."""

import re

from markupsafe import Markup

import gamenight
from gamenight.engine.record import record_text
from tests.helpers import SMALL_BEARS, play_on


def test_the_replay_names_each_move_and_reports_the_attack_that_followed(browser):
    *_, match = play_on(gamenight.load("drop-bears", 2, pack=SMALL_BEARS).start(1), "greedy", 1)
    owner, record = browser(), record_text(match.record()).encode()
    table = owner.client.post("/records", files={"record": record}).headers["location"]

    def shown_at(wanted):
        step = next(number for number, each in enumerate(match.steps) if wanted(each))
        return Markup(owner.get(f"{table}/replay?step={step}").text).striptags()

    assert "The game is set up." in shown_at(lambda step: not step.move)
    assert ": Scout" in shown_at(lambda step: step.move == "scout")
    page = shown_at(lambda step: any(event.kind == "hit" for event in step.events))
    assert re.search(r"attack(s|ed) .*\w+ \([^)]+\): (no harm|\d wound|\+\d HR)", page)
