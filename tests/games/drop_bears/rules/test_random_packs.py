"""What holds of every night, whatever its pack says. The packs are random, and seeded."""

import random
from collections import Counter

import pytest

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Pile, Row, empty_row
from gamenight.games.drop_bears.rules import events, moves
from gamenight.games.drop_bears.rules.attacks import Hunt
from gamenight.games.drop_bears.rules.figures import Bear, Camper
from gamenight.games.drop_bears.rules.map import TileMap
from gamenight.games.drop_bears.rules.turn import Turn
from gamenight.plugins.records import open_replay
from tests.contract.night import night_layout
from tests.games.drop_bears.random_packs import (
    checked_pack,
    random_game,
    random_pack,
    vocabulary,
    vocabulary_of,
)
from tests.helpers import IN_FULL

SEEDS = range(120 if IN_FULL else 16)
NEVER_VALID = {("Forbid", "charges")}  # what is forbidden is never used up
MOST_PACKS = 400  # in which every word must have come up

_FIELDS = {
    Camper: "profile cards is_active awaits_spawn tile wounds hr sp coming_wounds coming_hr "
    "frightened_by has_panicked is_collapsing wear used",
    Bear: "profile tile",
    Turn: "actor ap spent taken is_over allowed",
    Hunt: "bear prey reason spared panicker fled_by extra_dice has_rolled splash",
    TileMap: "stack peeked revealed placed fires _hexes _neighbours _uncovered",
}
_OF_A_NIGHT = (
    "campers map bears sleepers fallen lasting deaths deck discards resolving laid_out camper_deck "
    "woken dead bear_deck phase toll expert ending turn free_actions hunt roll stack answers"
)


def snapshot(thing, fields=_OF_A_NIGHT):
    """All of a night that can change. What never changes is compared by its identity."""
    return [_frozen(getattr(thing, field)) for field in fields.split()]


def _frozen(value):
    if type(value) in _FIELDS:
        return snapshot(value, _FIELDS[type(value)])
    if isinstance(value, Pile | Row):
        return value.to_list()
    return list(map(_frozen, value)) if hasattr(value, "__len__") else value


def pieces(night):
    return Counter(piece for zone in night_layout(night).values() for piece in zone)


def legal(night):
    row = empty_row()
    night.add_legal_moves(night.decider().seat, row)
    return row.to_list()


def at_random(night, rng):
    return rng.choice(legal(night))


def eagerly(night, rng):
    """Plays a card or an ability whenever it can, and passes only if nothing else is left."""
    first, offered = night.box.moves, legal(night)
    powers = [m for m in offered if m == moves.ABILITY or first.play <= m < first.discard]
    active = [m for m in offered if m not in (first.decline, first.done, moves.END)]
    return rng.choice(powers or active or offered)


def positions(game, seed, player):
    """Each position of one night, with the move that is then made. The last has none."""
    night, chance, rng = game.unplayed.copy(), RandomChance(seed), random.Random(seed)
    night.set_up(chance)
    for _ in range(game.longest_game):
        if not night.waiting():
            yield night, None
            return
        move = player(night, rng)
        yield night, move
        night.apply(night.decider().seat, move, chance)
    raise AssertionError("the night does not end")


def check_night(game, seed, player):
    box, phase, toll = pieces(game.unplayed), 0, 0
    for night, move in positions(game, seed, player):
        assert pieces(night) == box
        assert night.phase >= phase
        assert len(night.deaths) == night.toll >= toll
        phase, toll = night.phase, night.toll
        if move is not None:
            offered = legal(night)
            assert len(set(offered)) == len(offered)
            assert all(0 <= each < len(game.move_names) for each in offered)


def test_the_random_packs_use_every_key_and_word_of_the_vocabulary():
    missing = vocabulary() - NEVER_VALID
    assert {("do", "later"), ("timing", "before-death"), ("priorities", "by-hand")} <= missing
    for seed in range(MOST_PACKS):
        missing -= vocabulary_of(checked_pack(seed))
        if not missing:
            break
    assert missing == set()


def test_a_seed_always_gives_the_same_pack():
    assert random_pack(1) == random_pack(1) != random_pack(2)


def test_a_pack_can_be_made_that_leaves_nothing_to_the_players():
    assert any(power.is_by_hand for _, power in checked_pack(0).powers())
    assert not any(power.is_by_hand for _, power in checked_pack(0, False).powers())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_invariants_hold_after_every_move_and_no_move_is_offered_twice(seed):
    check_night(random_game(seed), seed, at_random)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_night_ends_even_if_every_card_is_played_and_nobody_ever_passes(seed):
    *_, (night, _) = positions(random_game(seed), seed, eagerly)
    assert night.ending


@pytest.mark.parametrize("seed", SEEDS)
def test_a_copy_plays_on_in_the_same_way_and_never_changes_its_original(seed):
    game = random_game(seed)
    for number, (night, move) in enumerate(positions(game, seed, at_random)):
        if move is not None:
            before, twin = snapshot(night), night.copy()
            assert snapshot(twin) == before
            twin.apply(twin.decider().seat, move, RandomChance(number))
            assert snapshot(night) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_a_night_that_is_copied_before_every_move_is_the_same_night(seed):
    game = random_game(seed)
    match = game.start(seed)  # which makes each move on a copy
    for night, move in positions(game, seed, at_random):
        assert night_layout(match.state) == night_layout(night)
        if move is not None:
            assert legal(match.state) == legal(night)
            match.play(match.waiting[0], move)
    assert match.state.ending == night.ending


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_a_record_replays_to_the_same_table(seed, tmp_path):
    match, rng = random_game(seed).start(seed), random.Random(seed)
    while match.waiting:
        match.play(match.waiting[0], at_random(match.state, rng))
    match.save(tmp_path / "night.json")
    *_, replayed = open_replay(tmp_path / "night.json").steps()
    assert replayed.view(None) == match.view(None)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_game_is_decided_before_its_first_decision_and_the_set_up_hurts_nobody(seed):
    game = random_game(seed)
    for deal in range(25):
        match = game.start(deal)
        assert match.waiting
        for event in match.steps[0].events:
            if event.kind == events.PHASE_BEGAN:
                break
            assert event.kind not in (events.MET_ICON, events.WOUNDS, events.HR)
