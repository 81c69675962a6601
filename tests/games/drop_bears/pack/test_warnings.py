"""What could never happen gets a warning, with its card's name and the reason. None is false."""

import random

import pytest

from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import events
from gamenight.packs.loading import check_pack, read_pack
from tests.games.drop_bears.pack.texts import typed
from tests.games.drop_bears.positions import game_of, small_pack_with
from tests.games.drop_bears.random_packs import random_game
from tests.helpers import SMALL_BEARS, edited, run, state_of

DRAW = '{ do = "draw", amount = 1 }'


def warnings_of(pack):
    return [fault.worded() for fault in pack.warnings() if fault.code == "never-happens"]


def modify(what):
    return f'do = "modify", what = "{what}", amount = -1'


def with_a_card(keys):
    return warnings_of(small_pack_with(cards=[typed(keys) | {"type": "food"}]))


def test_pack_check_names_the_card_and_the_reason_and_still_passes(tmp_path):
    change = '{ do = "place-campfire" }', '{ do = "swap" }'
    ran = run("pack", "check", edited(SMALL_BEARS, tmp_path, change))
    line = "card 7 (flint), effect 1: this can never happen, because it goes to its own user."
    assert (ran.code, line in ran.out) == (0, True)


def test_the_shipped_pack_has_none():
    assert warnings_of(game_of(2, pack=None).pack) == []


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (f'when = {{ rolled = "hr" }}, effects = {DRAW}', "no dice lie on the table"),
        (f'when = {{ gait = "run" }}, effects = {DRAW}', "it asks about a move"),
        (f'when = {{ count = "d6", at_least = 7 }}, effects = {DRAW}', "never as high as 7"),
        (f'timing = "after-death", effects = {DRAW}', "its user has left the game"),
        (f'timing = "after-panic", effects = {DRAW}', "a Camper who has panicked plays nothing"),
        (f'timing = "before-dawn", happens_to = "bear", effects = {DRAW}', "not happen to a Bear"),
        (f"cost = {{ hr = 6 }}, effects = {DRAW}", "it can never be paid"),
        ('timing = "before-dawn", effects = { do = "end-turn" }', "nobody has the turn"),
        ('effects = { do = "draw", amount = { count = "that-many" } }', "always counts 0"),
        ('effects = { do = "to-trees", on = "that-bear" }', "no Bear is acting"),
        ('effects = { do = "move", to = "nearest-bear" }', "nothing is moved onto a Bear's tile"),
        (
            'target = "bear", effects = { do = "to-trees", on = { pick = "target", has = "hr" } }',
            "no Camper",
        ),
        ('effects = { do = "replace-tile" }', "a tile with a figure on it"),
        (f'effects = {{ do = "roll", then = {DRAW}, otherwise = {DRAW} }}', "cannot fail"),
        (f'effects = {{ do = "later", at = "after-death", then = {DRAW} }}', "leaves the game"),
        (
            'effects = { do = "modify", what = "income", amount = 1, lasting = "round" }',
            "has ended",
        ),
        (
            'effects = { do = "modify", what = "carrying-limit", to = 7, charges = 1 }',
            "never spent",
        ),
        (
            'timing = "passive", charges = 2, effects = { do = "forbid", action = "run" }',
            "never spent",
        ),
        ('timing = "passive", uses = 2, effects = { do = "steer" }', '"uses" changes nothing'),
        (
            'timing = "passive", effects = { do = "modify", what = "rest", '
            'amount = { count = "that-many" } }',
            "always counts 0",
        ),
    ],
)
def test_a_card_that_cannot_work_has_one_warning(keys, reason):
    [warning] = with_a_card(keys)
    assert reason in warning


@pytest.mark.parametrize(
    "keys",
    [
        f'timing = "after-failure", when = {{ succeeded = false }}, effects = {DRAW}',
        f'timing = "before-attack", when = {{ roll_for = "panic" }}, effects = {DRAW}',
        f'timing = "before-wounds", happens_to = "bear", effects = {DRAW}',
        f'timing = "after-panic", automatic = true, effects = {DRAW}',
        f'when = {{ count = "cards", at_least = 10 }}, effects = {DRAW}',
        f'when = {{ rolled = "hr", at_most = 0 }}, effects = {DRAW}',
        'effects = { do = "roll", then = { do = "draw", amount = { count = "d6" } } }',
        'effects = { do = "later", on = "here", at = "after-run", then = { do = "replace-tile" } }',
        'effects = { do = "modify", what = "action-points", amount = 1, lasting = "roll" }',
    ],
)
def test_a_card_that_can_work_only_rarely_has_none(keys):
    assert with_a_card(keys) == []


def test_only_the_branch_that_is_never_taken_is_warned_of():
    effect = f'do = "if", when = {{ rolled = "hr" }}, then = {DRAW}, otherwise = {DRAW}'
    pack = small_pack_with(cards=[typed(f'type = "food", effects = {{ {effect} }}')])
    places = [fault.place for fault in pack.warnings() if fault.code == "never-happens"]
    assert places == [("cards", 8, "effects", 0, "then")]


def test_what_the_pack_lacks_is_named():
    data = read_pack(SMALL_BEARS)
    data["attack_die"] = ["blank", "hr"]
    data["tiles"] = [tile for tile in data["tiles"] if "search" not in tile]
    data["cards"] = [card for card in data["cards"] if card["type"] != "medicine"]
    keys = 'when = { tile_has = "search" }, effects = { do = "recover", type = "medicine" }'
    data["cards"].append(typed(keys) | {"type": "food"})
    assert warnings_of(check_pack(DropBearsPack, data, "pack")) == [
        "it depends on the Search icon, which no tile in the pack has.",
        "it depends on a Medicine card, and the pack has none.",
        "it depends on the wound face, which the Attack die lacks.",
    ]


def test_a_campfire_that_a_card_can_light_is_not_lacking():
    data = read_pack(SMALL_BEARS)
    data["tiles"] = [tile for tile in data["tiles"] if "campfire" not in tile]
    data["cards"].append(
        typed(f'type = "food", when = {{ tile_has = "campfire" }}, effects = {DRAW}')
    )
    assert warnings_of(check_pack(DropBearsPack, data, "pack")) == []


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (f"cost = {{ wounds = 4 }}, effects = {DRAW}", "it can never be paid"),
        (
            'effects = { do = "modify", what = "reroll-cost", to = 0, lasting = "round" }',
            "a Companion's",
        ),
        ('effects = { do = "keep-card" }', "no card is on its way"),
    ],
)
def test_a_companions_ability_that_cannot_work_has_one_warning(keys, reason):
    data = read_pack(SMALL_BEARS)
    data["companions"][0]["a"] = [typed(keys)]
    [warning] = warnings_of(check_pack(DropBearsPack, data, "pack"))
    assert reason in warning


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (f'when = {{ stage = "early" }}, effects = {DRAW}', "only in the Late Stage"),
        (f'happens_to = "campers", effects = {DRAW}', '"happens_to" changes nothing'),
        ('timing = "before-attack", effects = { do = "cancel" }', "its attack has begun"),
        (
            'timing = "before-attack", effects = { do = "forbid", action = "escape", '
            'lasting = "turn" }',
            "after its victims' chance",
        ),
    ],
)
def test_a_bears_ability_that_cannot_work_has_one_warning(keys, reason):
    data = read_pack(SMALL_BEARS)
    data["bears"][1]["abilities"] = [typed(keys)]
    [warning] = warnings_of(check_pack(DropBearsPack, data, "pack"))
    assert reason in warning


@pytest.mark.parametrize("seed", range(12))
def test_a_power_that_is_said_never_to_be_used_never_is(seed):
    game, rng = random_game(seed, by_hand=False), random.Random(seed)
    printed = [power for _, power in game.pack.powers()]
    never = {power.name for power in printed if power.why_never()}
    never -= {power.name for power in printed if not power.why_never()}  # a card may have several
    match = game.start(seed)
    while match.waiting:
        moves = list(map(str, match.moves(match.waiting[0])))
        eager = [move for move in moves if move.startswith(("play", "ability"))]
        match.play(match.waiting[0], rng.choice(eager or moves))
    kinds, powers = (events.USED, events.FIRED, events.BEAR_ABILITY), state_of(match).box.powers
    used = {powers[e.subject].name for step in match.steps for e in step.events if e.kind in kinds}
    assert used
    assert used.isdisjoint(never)


@pytest.mark.parametrize(
    ("timing", "effect", "too_short", "long_enough", "reason"),
    [
        ("own-turn", 'do = "untargetable"', "turn", "round", "before a Bear next picks"),
        ("before-bears-phase", 'do = "attract"', "turn", "round", "before a Bear next picks"),
        ("own-turn", 'do = "ignore", icon = "hr"', "action", "turn", "before the next action"),
        ("after-roll", modify("endeavour"), "roll", "round", 'or "change-d6"'),
        ("after-roll", modify("dice"), "turn", "round", 'or "remap-face"'),
        ("before-damage", modify("critical-face"), "turn", "round", 'or "prevent"'),
        ("before-heal", modify("heal-cost"), "action", "night", 'or "gain-ap"'),
        ("before-turn", modify("action-points"), "round", "next-round", "when a turn starts"),
        ("before-bears-phase", modify("dice"), "turn", "round", "before anybody acts"),
        (
            "before-bears-phase",
            f'do = "later", at = "before-attack", then = {DRAW}',
            *("turn", "round", "before anybody acts"),
        ),
    ],
)
def test_a_change_that_is_over_before_it_matters(timing, effect, too_short, long_enough, reason):
    def warnings(lasting):
        return with_a_card(f'timing = "{timing}", effects = {{ {effect}, lasting = "{lasting}" }}')

    [warning] = warnings(too_short)
    assert (reason in warning, warnings(long_enough)) == (True, [])


def test_a_change_for_this_action_is_in_time_for_one_that_the_card_grants():
    ignore = '{ do = "ignore", icon = "terrain", lasting = "action" }'
    assert with_a_card(f'effects = [{ignore}, {{ do = "grant", action = "run" }}]') == []


@pytest.mark.parametrize(
    ("pick", "first", "second"),
    [
        ("camper", 'do = "draw", amount = 1', 'do = "make-expert", on = "that-camper"'),
        ("tile", 'do = "place-campfire"', 'do = "move", to = "there"'),
        ("bear", 'do = "to-trees"', 'do = "place-campfire", on = "their-tile"'),
    ],
)
def test_an_effect_cannot_refer_to_what_the_one_before_it_picked(pick, first, second):
    [warning] = with_a_card(f'effects = [{{ {first}, on = "{pick}" }}, {{ {second} }}]')
    assert warning.endswith('Put both inside a "select".')
    both = f"[{{ {first} }}, {{ {second} }}]"
    assert with_a_card(f'effects = {{ do = "select", on = "{pick}", then = {both} }}') == []
