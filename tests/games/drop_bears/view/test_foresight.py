"""What a player is told is about to happen, and why."""

from gamenight.games.drop_bears.rules.timings import NEVER, OCCASIONS
from gamenight.games.drop_bears.view.log import CANCELLED
from gamenight.games.drop_bears.view.reactions import SITUATIONS
from tests.games.drop_bears.positions import RING, camper, label, offered, play, told
from tests.games.drop_bears.view.table_positions import at_the_table, howled_at, mauled


def risks(match, move, *kinds):
    return [risk for risk in offered(match, move)["risks"] if risk["kind"] in kinds]


def prompt(match):
    return match.view(match.waiting[0])["prompt"]


def test_a_die_means_what_a_late_ability_makes_of_it():
    question = mauled(wounds=3).view(None)["question"]
    assert question["meanings"] == [{"wounds": 2, "hr": 0}, {"wounds": 1, "hr": 0}]
    assert question["coming"] == [{"camper": 0, "wounds": 3, "hr": 0, "fate": "death"}]


def test_a_pass_that_kills_says_so():
    expected = "Let the dice stand. Alpha will take 3 wounds. Alpha is sure to die."
    assert label(mauled(wounds=3), "pass") == expected


def test_a_death_that_a_card_could_still_stop_is_not_called_sure():
    match = mauled(wounds=3, cards="charm")
    assert label(match, "pass").endswith("Alpha will die unless somebody prevents it.")
    assert prompt(play(match, "pass")).startswith("Alpha is about to die of wounds. ")
    assert risks(match, "play charm", "death") == []


def test_a_reroll_warns_only_if_every_face_ends_badly():
    match = mauled(wounds=4, chance="critical wound")
    assert [risk["who"] for risk in risks(match, "reroll wound", "death")] == ["Alpha"]
    assert risks(match, "reroll critical", "death") == []


def test_a_victim_on_the_next_tile_is_told_why_and_how_badly():
    match = howled_at()
    assert prompt(match) == (
        "Howler attacks Alpha (fewest cards). It also hits Bravo (on a tile nearby). "
        "The dice show a blank and a wound. Alpha and Bravo will each suffer 1 wound and +1 HR. "
        "As things stand, Alpha will panic. Does Bravo re-roll for 1 Survival Point?"
    )
    attack = match.view(None)["attack"]
    assert attack["victims"] == [{"camper": 0, "why": "prey"}, {"camper": 1, "why": "splash"}]
    assert match.view(None)["question"]["meanings"][0] == {"wounds": 0, "hr": 1}


def test_an_escape_that_kills_the_companion_names_it_and_the_loss():
    pair = camper("flat"), camper("flat", wounds=2)
    match = at_the_table(*pair, solo=True, bears={"mauler": "flat"}, phase=2)
    assert label(match, "escape 1").endswith(
        "Pup will take 2 wounds. Pup is sure to die. You are sure to lose the game."
    )


def test_choosing_whom_a_card_hits_warns_for_each_of_them():
    match = at_the_table(camper(name="alpha", cards="shove"), camper(name="bravo", wounds=4))
    assert risks(match, "play shove", "death") == []
    play(match, "play shove")
    assert prompt(match).startswith("Shove: ")
    assert risks(match, "camper alpha", "death") == []
    assert risks(match, "camper bravo", "death") == [
        {"kind": "death", "who": "Bravo", "certainty": "sure"}
    ]


def test_a_card_that_is_drawn_on_the_way_does_not_hide_a_death():
    match = play(at_the_table(camper(name="alpha", wounds=5), tiles={**RING, "n": "lot"}), "run")
    assert [risk["who"] for risk in risks(match, "go n", "death")] == ["Alpha"]


def test_a_step_onto_a_reprieve_is_not_marked_as_a_panic():
    match = play(at_the_table(camper(hr=3), tiles={**RING, "n": "calm"}), "run")
    assert risks(match, "go n", "panic") == []
    assert risks(match, "go s", "panic")[0]["certainty"] == "unless-calmed"


def test_a_token_is_judged_after_those_already_laid():
    match = at_the_table(camper(), camper(hr=3), solo=True, expert=1)
    assert len(risks(match, "run", "panic")) == 1
    assert risks(play(match, "rest"), "run", "panic") == []


def test_a_program_warns_of_each_skip_and_the_log_gives_its_reason():
    match = at_the_table(solo=True, expert=1)
    assert label(match, "ability a").endswith("will be skipped, because its cost cannot be paid.")
    play(match, "ability a", "search")
    assert "Search will be skipped, because this tile has no Search icon." in prompt(match)
    play(match, "endeavour")
    assert [risk["place"] for risk in risks(match, "done", "skip")] == [0, 1, 2]
    assert "Pup skips Search, because this tile has no Search icon." in told(play(match, "done"))


def test_a_search_after_a_step_that_is_still_to_be_chosen_is_not_condemned():
    match = play(at_the_table(solo=True, expert=1, tiles={"n": "scrub"}), "scout")
    assert risks(match, "search", "skip") == []


def test_rest_and_heal_promise_only_what_they_will_do():
    match = at_the_table()
    assert label(match, "rest") == "Rest for 1 AP: it does nothing, because your HR is already 0."
    assert label(match, "heal") == "Heal for 2 AP: it does nothing, because you have no wounds."
    by_the_fire = at_the_table(camper("fire", hr=1), tiles={"n": "fire"})
    assert offered(by_the_fire, "rest")["relief"] == 1


def test_the_log_never_counts_past_the_end_of_a_track():
    match = mauled(wounds=4, chance="critical critical echo " + "pebble " * 4 + "1")
    assert "Alpha takes 4 wounds, which is enough to kill. Alpha dies" in told(play(match, "pass"))


def test_costs_are_shown_as_effects_have_changed_them():
    assert label(at_the_table(camper(wounds=1, cards="coupon")), "heal").startswith("Heal for 1 AP")
    holder = camper("flat", sp=1, cards="coupon")
    match = at_the_table(holder, bears={"brute": "flat"}, phase=2, chance="wound wound")
    assert label(match, "escape 1").endswith("An effect makes that 1 SP, and not 2.")
    assert prompt(play(match, "pass")).endswith("Re-roll for free?")


def test_every_timing_and_every_cancellation_has_its_words():
    windows = {side.name for each in OCCASIONS for side in (each.before, each.after)}
    worded_in_full = {"after-roll", "before-damage", "before-attack", NEVER.name}
    assert SITUATIONS.keys() == windows - worded_in_full
    assert CANCELLED.keys() == {each.name for each in OCCASIONS if each.before.can_cancel}
