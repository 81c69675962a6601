"""A malformed effect is refused once, with its card's name. What was once accepted still is."""

import pytest

import gamenight
from gamenight.games.drop_bears.pack.schema import UtilityCard
from tests.games.drop_bears.pack.texts import typed
from tests.games.drop_bears.positions import game_of, small_pack_with

END = '{ do = "end-turn" }'


def faults_of(card):
    with pytest.raises(gamenight.GamenightError) as refusal:
        small_pack_with(cards=[card | {"type": "food"}])
    return str(refusal.value).removeprefix("the test's pack: card 9 (odd)").splitlines()


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        ('doo = "draw"', ', effect 1: unknown key "doo". Did you mean "do"?'),
        ("amount = 1", ', effect 1: "do" is missing. Add it.'),
        ('do = "draw", amont = 1', ', effect 1: unknown key "amont". Did you mean "amount"?'),
        ('do = "draw", Do = "draw", amount = 1', ', effect 1: "Do" is given twice'),
        ('do = "draw", amount = "lots"', ', effect 1, amount: must be a whole number, not "lots".'),
        ('do = "draw", amount = {}', ', effect 1, amount: give exactly one of "each", "count"'),
        ('do = "draw", amount = { eech = "bears" }', ', effect 1, amount: unknown key "eech". Did'),
        (
            'do = "draw", amount = { each = "beers" }',
            ', effect 1, amount, each: unknown pick "beers"',
        ),
        (
            'do = "draw", amount = { count = "hr", times = -1 }',
            ', effect 1: "draw" needs an amount above 0',
        ),
        (
            'do = "adjust", track = "hr", to = -1',
            ', effect 1: "adjust" cannot set a number below 0.',
        ),
        (
            'do = "swap", on = 3',
            ', effect 1, on: must be a word such as "camper", or a table, not 3.',
        ),
        ('do = "swap", on = "bear"', ', effect 1: "swap" works on Campers, and not on Bears.'),
        ('do = "swap", on = { pick = "camper", withn = 1 }', ', effect 1, on: unknown key "withn"'),
        (
            'do = "swap", on = { pick = "camper", has = "hr", at_least = 3, at_most = 1 }',
            ', effect 1, on: "at_least" is above "at_most"',
        ),
        ('do = "reroll", amount = 1, face = "hr"', ', effect 1: "reroll" cannot have both'),
        (
            'do = "roll", Then = { DO = "Choose", then = { do = "adjust", trak = "hr", to = 1 } }',
            ', effect 1, then 1, then 1: unknown key "trak". Did you mean "track"?',
        ),
        (
            'do = "roll", then = { do = "grant", action = "serch" }',
            ', effect 1, then 1: unknown action "serch". Did you mean "search"?',
        ),
        (
            'do = "roll", then = { do = "cancel" }',
            ', effect 1, then 1: there is nothing to cancel at "own-turn".',
        ),
        (
            f'do = "if", when = {{ any_of = {{ stage = "lat" }} }}, then = {END}',
            ', effect 1, when, any_of 1: unknown stage "lat". Did you mean "late"?',
        ),
        (
            f'do = "later", at = "after-rest", happens_to = "sleeper", then = {END}',
            ', effect 1: "happens_to" picks Campers, Bears or tiles.',
        ),
    ],
)
def test_a_malformed_effect_has_one_fault_that_names_its_card(effect, fault):
    [line] = faults_of(typed(f"effects = {{ {effect} }}"))
    assert line.startswith(fault)


def test_a_passive_effect_with_a_duration_is_told_to_lose_it():
    assert faults_of(typed('timing = "passive", effects = { do = "steer", lasting = "turn" }')) == [
        ', effect 1: what is passive lasts while it is held, so "steer" takes no "lasting". '
        "Remove it."
    ]


@pytest.mark.parametrize("depth", [13, 40, 5000])
@pytest.mark.parametrize("key", ["effects", "when"])
def test_nesting_of_any_depth_is_refused_in_one_line(key, depth):
    parts = {"effects": {"do": "end-turn"}, "when": {"stage": "late"}}
    for _ in range(depth):
        inner = parts[key]
        parts[key] = {"do": "roll", "then": inner} if key == "effects" else {"any_of": [inner]}
    [line] = faults_of({"name": "Odd"} | parts)
    assert "limit of 12" in line


def test_the_deepest_card_that_is_allowed_can_be_played():
    when, effects = {"stage": "late"}, [{"do": "end-turn"}]
    for _ in range(11):
        when = {"any_of": [when]}
    for _ in range(11):
        effects = [{"do": "if", "when": when, "then": effects}]
    pack = small_pack_with(cards=[{"name": "Odd", "type": "food", "effects": effects}])
    assert "play odd" in game_of(2, pack).move_names


def test_keys_and_words_match_in_any_spelling_and_a_single_table_needs_no_brackets():
    odd = 'Effects = { DO = "Roll", Then = { Do = "Swap", ON = '
    odd += '{ Pick = "Nearest Camper", "With Bear" = true } } }'
    plain = 'effects = [{ do = "roll", then = [{ do = "swap", on = '
    plain += '{ pick = "nearest-camper", with_bear = true } }] }]'
    assert UtilityCard(type="food", **typed(odd)) == UtilityCard(type="food", **typed(plain))


@pytest.mark.parametrize(
    "keys",
    [
        'timing = "passive", discard = true, uses = 1',
        'timing = "passive", discard = false, uses = 9',
        'timing = "passive", cost = [], target = "self", range = 0',
        'timing = "passive", when = { rolled = "hr", with_bear = "yes" }',
    ],
)
def test_a_passive_card_of_the_first_release_may_have_odd_keys(keys):
    card = typed(f'{keys}, type = "gear", effects = {{ do = "ignore", icon = "hr" }}')
    assert small_pack_with(cards=[card]).cards[-1].is_kept
