from collections import Counter

import pytest

import gamenight
from gamenight.engine.chance import RandomChance, ScriptedChance
from gamenight.engine.pieces import empty_row, pile_of


def numbers(chance):
    return [chance.below(10**9) for _ in range(5)]


@pytest.mark.parametrize(
    "weights", [[1], [0, 1, 0], [1, 2], [3, 0, 1, 2, 0], [1, 1, 1, 1, 1, 1, 1]]
)
def test_each_outcome_comes_up_in_proportion_to_its_weight(weights):
    pile, chance, rolls = (
        pile_of(list("abcdefg"[: len(weights)]), weights),
        RandomChance(1),
        100_000,
    )
    seen = Counter(chance.pick(pile) for _ in range(rolls))
    assert set(seen) == {kind for kind, weight in enumerate(weights) if weight}
    for kind, weight in enumerate(weights):
        assert seen[kind] / rolls == pytest.approx(weight / sum(weights), abs=0.01)


def test_drawing_a_pile_dry_gives_each_piece_once():
    pile, chance = pile_of(["a", "b", "c"], [2, 0, 3]), RandomChance(1)
    assert sorted(chance.draw(pile) for _ in range(5)) == [0, 0, 2, 2, 2]
    assert pile.size == 0


def test_seeds_streams_and_game_numbers_each_give_other_numbers():
    seen = set()
    for seed in (0, 1, 2**32, -1):
        for stream in range(3):
            chance = RandomChance(seed, stream)
            for game in range(3):
                chance.restart(game)
                seen.update(numbers(chance))
    assert len(seen) == 4 * 3 * 3 * 5


def test_a_game_number_gives_the_same_numbers_whatever_came_before():
    fresh, used = RandomChance(5), RandomChance(5)
    numbers(used)
    fresh.restart(9)
    used.restart(9)
    assert numbers(fresh) == numbers(used)


def test_a_script_gives_only_what_the_pile_holds():
    pile, chance = pile_of(["a", "b"], [1, 1]), ScriptedChance(["b", "b"])
    assert chance.draw(pile) == 1
    with pytest.raises(gamenight.GamenightError, match='"b" cannot come up here, only "a"'):
        chance.draw(pile)


def test_a_row_grows_past_its_room_and_drops_only_true_repeats():
    row, distinct = empty_row(1), empty_row(1)
    for item in (1, 33, 1, 65, 33, 2):
        row.add(item)
    distinct.add_distinct(row)
    assert distinct.to_list() == [1, 33, 65, 2]
