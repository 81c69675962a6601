"""No bot but `random` pays for nothing or starts on a wording, and no hint advises either."""

import pytest

import gamenight
from gamenight.bots.hints import hint_for
from tests.games.drop_bears.ai.bots import bear, card, choice, night
from tests.games.drop_bears.positions import camper, game_of, moves, play, small_pack_with
from tests.helpers import SMALL_BEARS, edited, run, state_of

MATE = camper("lawn")
BONUS = {"do": "modify", "what": "endeavour", "amount": 3, "lasting": "turn"}
USELESS = [
    card(cost=[{"sp": 2}], effects=[{"do": "cover-value"}, BONUS]),
    card(wording="Win the game."),
    card(cost=[{"wording": "Sing."}], effects=[{"do": "adjust", "track": "sp", "amount": 3}]),
]


@pytest.mark.parametrize("useless", USELESS)
def test_no_bot_plays_it_and_no_hint_names_it(useless):
    match = night(camper(cards="gadget", name="alpha", sp=9), MATE, cards=[useless])
    play(match, "heal")
    assert moves(match) == ["end", "play gadget"]
    for bot in ("casual", "greedy", "strong:sims=20"):
        assert choice(match, bot) == "end"
    assert [each.move for each in hint_for(match.game, match.seat(0)).options] == ["end"]


def test_a_bears_wording_is_passed_on_and_the_last_bot_says_done():
    odd = bear(drop={"name": "Stare", "wording": "The victim freezes."})
    match = night(camper(wounds=3), MATE, of_bears=[odd], bears={"odd": "trees"}, phase=2)
    assert "hand heal" in moves(match)
    assert choice(match) == choice(match, "strong:sims=20") == "pass"
    play(match, "pass")
    for bot in ("casual", "greedy", "strong:sims=20"):
        assert choice(match, bot) == "done"


def test_a_review_does_not_judge_what_is_settled_by_hand():
    match = night(camper(cards="gadget"), MATE, cards=[card(wording="Take a wound.")])

    def can_judge(move):
        return match.game.guide.can_judge(state_of(match), 0, match.game.move_numbers[move])

    assert can_judge("rest")
    assert not can_judge("play gadget")
    play(match, "play gadget")
    assert not can_judge("hand wound")


def test_an_escape_that_is_paid_by_hand_is_not_taken_as_free():
    odd = bear(dice=4, escape=[{"wording": "Lose a shoe."}])
    match = night(camper(wounds=4), MATE, of_bears=[odd], bears={"odd": "home"}, phase=2)
    assert moves(match) == ["escape 1", "pass"]
    assert choice(match) == choice(match, "strong:sims=20") == "pass"


def test_the_metrics_say_how_much_the_bots_leave_out():
    odd = bear(escape=[{"wording": "Lose a shoe."}], drop={"name": "Stare", "wording": "Freeze."})
    cards = [card("Spell", wording="Fly."), card("Charm", wording="Hide.")]
    metrics = game_of(2, small_pack_with(cards=cards, bears=[odd])).metrics()
    assert metrics.caveat().endswith("leave out 2 cards, 1 Bear's ability and 1 Escape Cost.")
    [plays] = [topic for topic in metrics.topics() if topic.id == "plays"]
    assert "Snack" in plays.rows
    assert "Spell" not in plays.rows
    assert gamenight.load("drop-bears").metrics().caveat() == ""


def test_a_priority_by_hand_is_passed_on_and_the_last_bot_names_the_fitter_camper():
    odd = bear(priorities=["by-hand", "most-hr", "most-sp"])
    campers = camper(name="alpha", wounds=4), camper("lawn", name="bravo")
    match = night(*campers, of_bears=[odd], bears={"odd": "trees"}, phase=2)
    assert choice(match) == "pass"
    assert choice(play(match, "pass")) == "camper bravo"


def test_a_balance_report_says_how_many_cards_it_left_out(tmp_path):
    spell = 'cards = [{ name = "Spell", type = "gear", wording = "Fly." },\n'
    pack, out = edited(SMALL_BEARS, tmp_path, ("cards = [\n", spell)), tmp_path / "report.html"
    options = ["--games", 10, "--seats", "greedy,greedy", "--workers", 1, "--out", out]
    ran = run("balance", "drop-bears", "--pack", pack, *options)
    assert "leave out 1 card." in " ".join(ran.out.split())
    assert "leave out 1 card." in out.read_text(encoding="utf-8")
