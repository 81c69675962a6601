"""Which questions are answered for a player, and which may be waved off."""
# ruff: noqa: E501

import pytest

from tests.games.drop_bears.positions import LINE, camper, moves, play, position, told
from tests.helpers import SMALL_BEARS, edited

LATE = 10
CARDS = """
    { name = "Penny", type = "gear", timing = "after-roll", effects = [{ do = "reroll", amount = 1 }] },
    { name = "Thumb", type = "gear", timing = "after-roll", effects = [{ do = "change-d6" }] },
    { name = "Charm", type = "gear", timing = "after-roll", wording = "Do as the charm says." },
    { name = "Chalk", type = "gear", wording = "Do as the chalk says." },
    { name = "Prayer", type = "gear", timing = "before-damage", wording = "Ignore the harm." },
    { name = "Heart", type = "medicine", timing = "before-death", effects = [{ do = "cancel" }] },
    { name = "Cover", type = "gear", timing = "before-damage", target = "camper", range = 2, effects = [{ do = "prevent", track = "wounds", amount = 1 }] },
    { name = "Spray", type = "gear", timing = "before-attack", target = "bear", effects = [{ do = "to-trees" }] },
    { name = "Again", type = "food", effects = [{ do = "allow-repeat", action = "scout" }] },
    { name = "Sock", type = "medicine", effects = [{ do = "choose", then = [{ do = "adjust", track = "wounds", amount = -1 }], otherwise = [{ do = "adjust", track = "hr", amount = -1 }] }] },
    { name = "Pebble","""
REND = '{ name = "Rend", timing = "per-face", face = "wound", effects = [{ do = "adjust", track = "wounds", amount = 1 }] }'
RINGING = '{ name = "Ring", timing = "per-face", face = "blank", effects = [{ do = "adjust", track = "hr", amount = 1 }] }'
MUGGING = (
    '{ name = "Mug", when = { rolled = "blank" }, effects = [{ do = "discard", amount = 1 }] }'
)
FLINGING = (
    '{ name = "Fling", when = { rolled = "critical" }, effects = [{ do = "discard", amount = 1 }] }'
)
UNTYPED = '{ name = "Stare", wording = "Blanks are bites." }'


@pytest.fixture
def pack(tmp_path):
    return lambda late=REND: edited(
        SMALL_BEARS, tmp_path, ('{ name = "Pebble",', CARDS), (REND, late)
    )


def routine(match):
    move = match.game.wording.routine_answer(match.state, match.waiting[0])
    return None if move is None else match.game.move_names[move]


def may_be_waved_off(match):
    assert match.view(None)["question"]["kind"] in ("react", "reroll")
    return match.game.wording.waving_off(match.state, match.waiting[0]) is not None


def attacked(pack, dice, victim, *others, phase=2, **more):
    """The Brute attacks a Camper who cannot pay to Escape."""
    others = others or [camper("heath")]
    return position(
        victim,
        *others,
        tiles=LINE,
        bears={"brute": "flat"},
        phase=phase,
        chance=dice,
        pack=pack,
        **more,
    )


def at_work(pack, roll, cards="", **more):
    worker = camper("shed", cards, sp=1)
    match = position(worker, tiles={"n": "shed"}, chance=roll, pack=pack, **more)
    return play(match, "endeavour")


# Dice


@pytest.mark.parametrize(("roll", "answer"), [("2", None), ("3", "pass"), ("6", "pass")])
def test_a_success_is_not_offered_for_a_reroll_but_a_failure_is(pack, roll, answer):
    match = at_work(pack(), roll)
    assert (moves(match), routine(match)) == (["reroll", "pass"], answer)


@pytest.mark.parametrize(("card", "answer"), [("penny", "pass"), ("thumb", None), ("charm", None)])
def test_a_success_is_asked_about_if_a_card_could_do_more_than_reroll_it(pack, card, answer):
    match = at_work(pack(), "3", card)
    assert f"play {card}" in moves(match)
    assert routine(match) == answer


@pytest.mark.parametrize(
    ("late", "phase", "dice", "answer"),
    [
        (REND, 2, "blank blank", "pass"),
        (REND, 2, "blank heart", None),
        (REND, LATE, "blank blank", "pass"),
        (RINGING, 2, "blank blank", "pass"),
        (RINGING, LATE, "blank blank", None),
        (MUGGING, LATE, "blank blank", None),  # only two re-rolls together would help
        (FLINGING, LATE, "blank blank", "pass"),
        (UNTYPED, LATE, "blank blank", None),
    ],
)
def test_blanks_are_kept_unless_a_late_ability_could_make_them_harmful(
    pack, late, phase, dice, answer
):
    victim = camper("flat", "pebble pebble", sp=1)
    match = attacked(pack(late), dice.replace("heart", "hr"), victim, phase=phase)
    assert "reroll blank" in moves(match)
    assert routine(match) == answer


def test_a_blank_is_kept_when_the_harmful_die_has_had_its_reroll(pack):
    match = position(camper(sp=2), tiles={"n": "nest"}, chance="blank wound wound", pack=pack())
    play(match, "scout", "go n")
    assert routine(match) is None
    play(match, "reroll wound")
    assert (moves(match), routine(match)) == (["reroll blank", "pass"], "pass")


def test_a_roll_that_is_made_by_hand_is_always_asked_about(pack):
    match = position(camper(cards="chalk", sp=1), chance="6", pack=pack())
    play(match, "play chalk", "hand roll")
    assert (moves(match), routine(match)) == (["reroll", "pass"], None)
    assert not may_be_waved_off(match)


def test_the_direction_of_a_panic_is_always_asked_about(pack):
    match = position(camper(hr=3, sp=1), tiles=LINE, chance="6", pack=pack())
    play(match, "run", "go n", "go s")
    assert (moves(match), routine(match)) == (["reroll", "pass"], None)


# Confirmations


@pytest.mark.parametrize(
    ("cards", "answer"),
    [
        ("again", "end"),  # there is no Action Point to repeat anything with
        ("again snack", None),
        ("snack", None),
        ("net", None),
        ("chalk", None),
    ],
)
def test_a_turn_is_ended_if_no_card_could_do_anything_with_the_rest_of_it(pack, cards, answer):
    match = position(camper(cards=cards, name="alpha"), tiles=LINE, solo=True, pack=pack())
    play(match, "rest", "scout", "go n")
    assert "end" in moves(match)
    assert routine(match) == answer


def test_a_turn_is_not_ended_while_there_is_somebody_to_trade_with(pack):
    match = play(position(camper(cards="pebble"), pack=pack()), "heal")
    assert (moves(match), routine(match)) == (["end", "trade"], None)


@pytest.mark.parametrize(("wounds", "answer"), [(0, "option 2"), (1, None)])
def test_a_cards_choice_is_made_if_only_one_of_its_effects_can_act(pack, wounds, answer):
    match = play(position(camper(cards="sock", wounds=wounds, hr=1), pack=pack()), "play sock")
    assert (moves(match), routine(match)) == (["option 1", "option 2"], answer)


def programming(pack, companion, *tokens, cards=""):
    match = position(
        camper(cards=cards),
        companion,
        tiles={"n": "shed"},
        solo=True,
        expert=1,
        empty_stack=True,
        pack=pack,
    )
    assert "done" in moves(play(match, *tokens))
    return match


@pytest.mark.parametrize(
    ("companion", "tokens", "answer"),
    [
        (camper(), ["scout", "rest"], "done"),
        (camper(), ["heal"], "done"),
        (camper(sp=1), ["heal"], None),  # it could Fetch
        (camper(sp=1), ["ability a", "heal"], "done"),  # it has spent its point by then
        (camper(), ["rest", "search"], None),  # the Search will be skipped
        (camper(hr=3), ["scout", "run"], None),  # it will panic
    ],
)
def test_a_program_starts_by_itself_if_no_ability_could_follow_and_nothing_is_amiss(
    pack, companion, tokens, answer
):
    assert routine(programming(pack(), companion, *tokens)) == answer


def test_a_program_waits_if_an_ability_could_be_paid_for_with_a_card(pack):
    assert routine(programming(pack(), camper(hr=1), "heal", cards="pebble")) is None


def test_a_program_waits_if_its_own_endeavour_could_pay_for_an_ability(pack):
    match = programming(pack(), camper("shed"), "rest", "endeavour")
    assert routine(match) == "done"
    match.state.map.cover(match.state.decider().tile, 6)
    assert routine(match) is None


# Passing for the rest of the phase


@pytest.mark.parametrize(
    ("victim", "dice", "is_safe"),
    [
        (camper("flat", sp=1, wounds=3), "wound wound", True),
        (camper("flat", sp=1, wounds=4), "wound wound", False),
        (camper("flat", sp=1, hr=1), "hr hr", True),
        (camper("flat", sp=1, hr=4), "hr hr", False),
        (camper("flat", "shield", wounds=3), "wound wound", True),
        (camper("flat", "shield", wounds=4), "wound wound", False),
        (camper("flat", "prayer", wounds=3), "wound wound", True),
        (camper("flat", "prayer", wounds=4), "wound wound", False),
        (camper("flat", "heart", wounds=4), "wound wound", False),
        (camper("flat", "spray", wounds=1), "", True),
        (camper("flat", "spray", wounds=2), "", False),  # two criticals would kill
    ],
)
def test_a_question_is_not_waved_off_if_death_or_fainting_could_follow(pack, victim, dice, is_safe):
    assert may_be_waved_off(attacked(pack(), dice, victim)) is is_safe


def test_a_late_ability_counts_towards_the_danger(pack):
    victim = camper("flat", sp=1, wounds=2)
    assert may_be_waved_off(attacked(pack(), "wound wound", victim))
    assert not may_be_waved_off(attacked(pack(), "wound wound", victim, phase=LATE))
    assert not may_be_waved_off(attacked(pack(UNTYPED), "blank hr", victim, phase=LATE))


@pytest.mark.parametrize(("wounds", "is_safe"), [(3, True), (4, False)])
def test_a_team_mates_life_counts_as_ones_own(pack, wounds, is_safe):
    match = attacked(pack(), "wound wound", camper("flat", wounds=wounds), camper(cards="cover"))
    assert (match.waiting, moves(match)) == ([1], ["play cover", "pass"])
    assert may_be_waved_off(match) is is_safe


def test_a_companions_life_counts(pack):
    match = attacked(
        pack(), "wound wound", camper("flat", sp=1), camper("flat", wounds=2), solo=True
    )
    assert not may_be_waved_off(play(match, "pass", "pass"))  # neither of them Escapes
    assert "Pup dies" in told(play(match, "pass"))


def test_a_second_try_at_waking_a_sleeper_is_not_waved_off(pack):
    match = position(camper(sp=1), sleepers=[camper()], chance="2", pack=pack())
    assert not may_be_waved_off(play(match, "endeavour"))


def test_a_failed_endeavour_is_waved_off_until_the_game_can_depend_on_it(pack):
    assert may_be_waved_off(at_work(pack(), "2", phase=13))
    assert not may_be_waved_off(at_work(pack(), "2", phase=15))
