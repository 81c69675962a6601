"""Packs that cannot be played."""

import pytest

import gamenight
from gamenight.engine.chance import RandomChance
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.packs.loading import check_pack, read_pack
from tests.games.drop_bears.positions import camper, moves, play, position, told
from tests.helpers import SMALL_BEARS, edited, refused, run

SNACK = '{ do = "gain-ap", amount = 1 }] },\n    { name = "Tonic"'


def snack(effect):
    return SNACK, SNACK.replace('{ do = "gain-ap", amount = 1 }', effect)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (*snack('{ do = "gain-app" }'), 'card 3 (snack), effect 1: unknown effect "gain-app". Did'),
        (*snack('{ do = "draw" }'), 'card 3 (snack), effect 1: "draw" needs "amount".'),
        (*snack('{ do = "wake", amount = 1 }'), '"wake" takes no "amount".'),
        (*snack('{ do = "wake" }'), 'card 3 (snack), effect 1: "wake" needs the target "sleeper".'),
        (*snack('{ do = "draw", amount = -1 }'), "needs an amount from 1 to 9"),
        (*snack('{ do = "draw", amount = 1, keep = 2 }'), "keeps more cards than it draws"),
        (*snack('{ do = "retarget" }'), 'Use the timing "bear-targeted" or'),
        (*snack('{ do = "splash", amount = 1 }'), "Use another effect."),
        (*snack('{ do = "untargetable" }'), 'needs "lasting"'),
        (*snack('{ do = "refresh", icon = "hr" }'), 'Use "backpack" or "reprieve".'),
        (*snack('{ do = "if", when = {}, then = { do = "wake" } }'), "an empty condition"),
        (*snack('{ do = "if", when = { count = "hr" }, then = { do = "wake" } }'), "at_least"),
        (
            *snack('{ do = "roll", amount = 2, then = ' * 13 + '{ do = "cover-value" }' + "}" * 13),
            "limit of 12",
        ),
        (
            '["Pebble", "String"]',
            '["Pebble", "String", "Strung"]',
            '(sling), part 3: unknown card "Strung".',
        ),
        (
            '["Pebble", "String"]',
            '["Pebble", "String", "Net", "Net"]',
            "(sling), part 4: it cannot be completed",
        ),
        ('["Pebble", "String"]', '["Pebble"' + ', "String"' * 5 + "]", "(sling), parts: 6 given"),
        ('["Pebble", "String"]', '["Pebble", "Net"]', "card 2 (string): no combination has it"),
        (
            "values = [3, 5]",
            "values = [3, 7]",
            "tile 16 (shed), endeavour, value 2: 7 is too large",
        ),
        ("copies = 4,", "copies = 4, range = 2,", '(snack): "range" needs a target'),
        ("copies = 4,", "copies = 4, uses = 2,", '(snack): "uses" is for what is kept.'),
        ("copies = 4,", "copies = 4, discard = 1,", "discard: must be true or false, not 1."),
        ('"most-hr"', '"most-heart"', "bear 1 (brute), priorities: unknown priority"),
        ('timing = "per-face", face = "wound"', 'timing = "per-face"', '(rend): "face" goes with'),
        ('"Echo"', '"pup"', 'companion 1 (pup), name: "Pup" counts as the same name as "pup"'),
        ("spawns = [4,", "spawns = [3,", "board: phase 3 is the Campers'."),
        ("faint_at = 6", "faint_at = 4", "companion 1 (pup): it would faint before"),
        (
            'do = "draw", amount = 1 }] }]',
            'do = "gain-ap", amount = 1 }] }]',
            "cannot be programmed",
        ),
    ],
)
def test_a_fault_names_its_component(old, new, fault, tmp_path):
    assert fault in refused("pack", "check", edited(SMALL_BEARS, tmp_path, (old, new)))


@pytest.mark.parametrize(
    ("key", "keep", "fault"),
    [
        ("campers", 3, "campers: only 3 given. Give at least 4."),
        ("tiles", 6, "tiles: only 6 given. Give at least 7."),
        ("bears", 0, "bears: only 0 given."),
        ("companions", 0, "companions: only 0 given."),
    ],
)
def test_too_few_components_are_refused(key, keep, fault):
    data = read_pack(SMALL_BEARS)
    with pytest.raises(gamenight.GamenightError, match=fault):
        check_pack(DropBearsPack, data | {key: data[key][:keep]}, "pack")


def test_too_few_cards_are_refused(tmp_path):
    changes = [
        ("copies = 16", "copies = 1"),
        ("copies = 5", "copies = 1"),
        ("copies = 4", "copies = 1"),
    ]
    assert "cards: only 13 in all" in refused(
        "pack", "check", edited(SMALL_BEARS, tmp_path, *changes)
    )


def test_other_counts_than_the_boxs_are_mentioned():
    ran = run("pack", "check", SMALL_BEARS)
    assert (ran.code, "tiles: 17 in all, where the box has 40." in ran.out) == (0, True)


def test_a_card_that_feeds_itself_for_free_cannot_keep_a_night_going(tmp_path):
    effects = '[{ do = "recover" }, { do = "modify", what = "rest", amount = 1, lasting = "turn" }]'
    loop = f'timing = "after-roll", effects = {effects}'
    pack = edited(SMALL_BEARS, tmp_path, ('effects = [{ do = "place-campfire" }]', loop))
    match = position(camper("shed", "flint " * 3), tiles={"n": "shed"}, pack=pack)
    match.chance = RandomChance(1)
    play(match, "endeavour")
    for _ in range(500):
        eager = [move for move in moves(match) if move.endswith("flint")] or moves(match)
        if "scout" in eager:
            break
        play(match, eager[0])
    assert "scout" in moves(match)
    assert told(match).count("uses Flint") == 50
