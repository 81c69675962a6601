"""Another package's game and bot are copied and pickled as ours are."""

import pickle

import pytest

import gamenight
from tests.helpers import every_way_to_copy, history, played, python

COUNTING = """
class Counting:
    made = 0

    def choose(self, seat):
        self.made += 1
        return seat.moves()[self.made]
"""


@every_way_to_copy
def test_a_match_of_its_game_is_copied(example, copied):
    match = played(gamenight.load("beachcombers", 3, rounds=2).start(1), moves=4)
    twin, view = copied(match), match.view(0)
    assert twin.view(0) == view
    assert played(twin).over
    assert match.view(0) == view
    assert history(played(match)) == history(twin)


@pytest.mark.slow
def test_a_match_of_its_game_is_sent_to_another_process(example, tmp_path):
    match = played(gamenight.load("beachcombers", 3, rounds=2).start(1), moves=4)
    (tmp_path / "sent").write_bytes(pickle.dumps(match))
    script = "import pickle, sys; print(ascii(pickle.load(open(sys.argv[1], 'rb')).view(1)))"
    assert python("-c", script, tmp_path / "sent").strip() == ascii(match.view(1))


@every_way_to_copy
def test_a_copy_of_its_bot_remembers_what_it_did(install, copied):
    install({}, mine=COUNTING)
    seat, bot = gamenight.load("draftosaurus", 2).start(1).seat(0), gamenight.bot("mine:Counting")
    bot.choose(seat)
    twin = copied(bot)
    assert [each.choose(seat) for each in (twin, twin, bot)] == [seat.moves()[n] for n in (2, 3, 2)]


SENDER = """
import pickle

class Sender:
    def choose(self, seat):
        return pickle.loads(pickle.dumps(seat)).moves()[0]
"""


@pytest.mark.slow
def test_a_seat_in_a_resampled_state_says_why_it_cannot_be_pickled(install):
    install({}, mine=SENDER)
    script = """
import gamenight, pytest
from gamenight.adapters import openspiel
state = openspiel.state_for(gamenight.load("draftosaurus").start(1).seat(0))
with pytest.raises(gamenight.GamenightError) as refusal:
    openspiel.bot("mine:Sender").step(state)
print(refusal.value)"""
    assert "was resampled, and has no history to pickle" in python("-c", script)
