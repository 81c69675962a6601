"""What the browser's table says of attacks, lasting effects, trades and cards settled by hand."""

from markupsafe import Markup

from gamenight.server.tables.hosted_match import draft_of
from tests.games.drop_bears.positions import RING, camper, play
from tests.games.drop_bears.view.table_positions import at_the_table, howled_at, mauled
from tests.helpers import flat
from tests.pages import drawn, labels, values_of

FIVE_CARDS = "pebble " * 5


def board(match, seat=0):
    return drawn(match.game, match.view(seat))


def text(markup):
    return flat(Markup(markup).striptags())


def scenes(match, move):
    hosted = draft_of(match)
    hosted.play(match.waiting[0], move)
    views = [hosted.scene_view(scene, 0, hosted.recent_log(0, 30)) for scene in hosted.scenes]
    return {view["log"][-1]["kind"]: text(drawn(match.game, view)) for view in views}


def test_everybody_sees_each_victim_with_the_reason_and_the_true_total():
    for seat in (0, 1, None):
        shown = text(board(howled_at(), seat))
        assert "Alpha (fewest cards): 1 wound and +1 HR Panics" in shown
        assert "Bravo (on a tile nearby): 1 wound and +1 HR" in shown


def test_a_die_is_labelled_with_what_it_really_does():
    said = labels(board(mauled(wounds=3)))
    assert any(each.startswith("A die showing a heart, which does 2 wounds.") for each in said)
    assert "Death!" in board(mauled(wounds=3))


def quiet_attack(chance):
    pair = camper("flat", name="alpha"), camper("heath", name="bravo", wounds=2)
    return play(at_the_table(*pair, bears={"plummet": "trees"}, expert=1, chance=chance), "heal")


def test_an_attack_that_asks_nothing_has_a_scene_for_its_harm_and_a_report_afterwards():
    match = quiet_attack("critical")
    assert "(not the Expert): 2 wounds" in scenes(match.copy(), "heal")["wounds"]
    shown = text(board(play(match, "heal")))
    assert "Plummet attacked" in shown
    assert "(not the Expert): 2 wounds" in shown


def test_an_attack_that_does_no_harm_is_still_reported():
    assert "(not the Expert): no harm" in text(board(play(quiet_attack("blank"), "heal")))


def test_a_bear_that_finds_nobody_has_a_scene_and_a_report():
    match = play(at_the_table(camper("heath"), camper("moor"), bears={"brute": "lawn"}), "heal")
    assert "finds nobody" in scenes(match.copy(), "heal")["found-nobody"]
    play(match, "heal")
    assert "Brute finds nobody to hunt." in text(board(match))


def test_effects_on_tiles_bears_and_campers_are_on_the_table():
    holder = camper("heath", cards="snare hobble sack tool")
    match = play(at_the_table(holder, bears={"howler": "lawn"}), "play snare", "play hobble")
    view, shown = match.view(None), text(board(match, None))
    assert [tile["lasting"][0]["cards"] for tile in view["map"] if tile["lasting"]] == [["Snare"]]
    for words in ("At Heath. Snare:", "Hobble:", "It can walk 0 tiles.", "Drop Crash"):
        assert words in shown
    for words in ("Can carry 7 cards.", "Tool: 3 uses left."):
        assert words in shown


def test_a_trade_that_is_too_big_says_why_it_cannot_be_offered():
    pair = camper(cards="snack"), camper(name="bravo", cards=FIVE_CARDS)
    match = play(at_the_table(*pair), "trade", "give snack")
    assert "Not yet: Bravo would hold 6 cards, and can carry only 5." in text(board(match))
    assert values_of(board(match), "data-withdraws") == ["give snack"]


def test_somebody_elses_trade_leaves_the_map_in_sight():
    pair = camper(name="alpha", cards="snack"), camper(name="bravo")
    markup = board(play(at_the_table(*pair), "trade", "give snack"), 1)
    assert 'id="spread"' not in markup
    assert "Alpha is building a trade with Bravo. Alpha would give Snack." in text(markup)


def test_the_companion_is_told_from_the_camper_and_skips_stay_in_sight():
    match = at_the_table(solo=True, expert=1, tiles=RING)
    assert any(each.startswith("Pup, the Companion, at") for each in labels(board(match)))
    play(match, "search", "rest", "done")
    assert "Pup skips Search, because this tile has no Search icon." in text(board(match))


def test_a_card_settled_by_hand_keeps_its_wording_and_each_step_in_everybodys_sight():
    match = play(at_the_table(camper(name="alpha", cards="riddle", wounds=1)), "play riddle")
    assert {"tracks", "cards"} <= set(values_of(board(match), "data-pick"))
    shown = text(board(play(match, "hand heal"), 1))
    assert "The tallest player removes a wound." in shown
    assert "19 steps left." in shown
    assert "By hand, Alpha chooses to remove 1 wound." in shown
