"""The board's sides, and the option `difficulty`."""

import json

import pytest

import gamenight
from gamenight.common.errors import GamenightError
from gamenight.games.drop_bears.game import DropBears
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.packs.loading import check_pack, read_pack
from tests.games.drop_bears.positions import all_rolled, camper, game_of, position, tracks
from tests.helpers import SMALL_BEARS

BOARD = {"income": [1, 1, 2, 2], "spawns": [4], "targets": [5, 8, 12, 16]}


def pack_with(*difficulties, sides=()):
    """The shipped components, with another board and other difficulties."""
    data = gamenight.load("drop-bears").pack.model_dump(exclude_defaults=True)
    data |= {"board": BOARD | {"sides": list(sides)}, "difficulties": list(difficulties)}
    return check_pack(DropBearsPack, data, "mine.toml")


def numbers(pack, players, **options):
    """The income, the phases that add a Bear, and the target."""
    box = game_of(players, pack, **options).unplayed.box
    spawns = [phase for phase, bears in enumerate(box.spawns) if bears]
    return [income for income in box.income if income], spawns, box.target


def test_a_side_of_the_board_changes_only_what_it_gives_and_only_for_its_players():
    pack = pack_with(
        sides=[{"players": 2, "income": [3, 1, 1, 1]}, {"players": [3, 4], "spawns": [2, 10]}]
    )
    assert [numbers(pack, players) for players in (1, 2, 4)] == [
        ([1, 1, 2, 2], [4], 5),
        ([3, 1, 1, 1], [4], 8),
        ([1, 1, 2, 2], [2, 10], 16),
    ]


def test_every_difficulty_that_fits_applies_over_the_side_and_the_later_wins():
    pack = pack_with(
        {"level": "hard", "income": [1, 1, 1, 2], "spawns": [2]},
        {"level": "Hard", "players": 4, "spawns": [2, 4], "target": 20},
        {"level": "easy", "income": [1, 2, 2, 2]},
        sides=[{"players": [3, 4], "spawns": [8]}],
    )
    assert numbers(pack, 3, difficulty="hard") == ([1, 1, 1, 2], [2], 12)
    assert numbers(pack, 4, difficulty="HARD") == ([1, 1, 1, 2], [2, 4], 20)
    assert numbers(pack, 4, difficulty="easy") == ([1, 2, 2, 2], [8], 16)
    assert numbers(pack, 4) == ([1, 1, 2, 2], [8], 16)


def test_a_difficulty_may_be_for_one_companion():
    pack = pack_with({"level": "normal", "companion": "lost child", "income": [1, 2, 2, 2]})
    games = (1, {"companion": "child"}), (1, {}), (2, {})
    assert [numbers(pack, players, **more)[0][1] for players, more in games] == [2, 1, 1]


@pytest.mark.parametrize(("change", "dice"), [(-3, 1), (-1, 2), (1, 4), (3, 4)])
def test_a_bear_rolls_the_difficultys_dice_but_never_none_or_more_than_the_box_has(change, dice):
    pack = pack_with({"level": "hard", "bear_dice": change})
    match = position(
        camper(),
        camper("claypan"),
        tiles={"n": "claypan"},
        bears={"banshee": "base-camp"},
        phase=2,
        chance="wound " * dice,
        pack=pack,
        difficulty="hard",
    )
    assert (tracks(match)[0], all_rolled(match)) == (dice, True)
    assert match.view(0)["bears"][0]["dice"] == dice


def test_a_difficulty_may_replace_the_attack_die():
    pack = pack_with({"level": "hard", "attack_die": ["critical", "hr", "critical"]})
    die = game_of(2, pack, difficulty="hard").unplayed.box.attack_die
    assert [die.names[face] for face in die.to_list()] == ["hr", "critical", "critical"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"target": 9}, "the rulebook gives the targets for one and two players"),
        ({"target": 9, "players": [2, 3]}, "the rulebook gives the targets"),
        ({"income": [1, 1, 2, 3]}, "income 4: 3 is too large. Use 2 or less."),
        ({"income": [0, 1, 2, 2]}, "income 1: 0 is too small. Use 1 or more."),
        ({"spawns": [5]}, "phase 5 is the Campers'"),
        ({"players": 5}, "5 is too large"),
        ({"companion": "Bluy"}, 'Did you mean "Bluey"?'),
        ({"companion": "Bluey", "players": 2}, "a Companion comes only with one player"),
        ({"level": "harder"}, 'Did you mean "hard"?'),
        ({"attack_die": ["wond"]}, 'unknown face "wond". Did you mean "wound"?'),
    ],
)
def test_a_faulty_difficulty_is_refused_with_its_place_and_the_reason(change, words):
    with pytest.raises(GamenightError) as refusal:
        pack_with({"level": "hard"} | change)
    assert str(refusal.value).startswith("mine.toml: difficulty 1")
    assert words in str(refusal.value)


def test_two_sides_cannot_be_for_the_same_players():
    with pytest.raises(GamenightError, match="two sides are for 3 players"):
        pack_with(sides=[{"players": [2, 3]}, {"players": 3}])


def test_a_difficulty_that_the_pack_lacks_is_refused_and_is_not_offered():
    pack = pack_with({"level": "easy", "players": 2}, {"level": "hard", "companion": "Bluey"})
    with pytest.raises(GamenightError, match=r'no "hard" for 2 players\. Use "easy" or "normal"'):
        game_of(2, pack, difficulty="hard")
    with pytest.raises(GamenightError, match=r'for 1 player with "Lost Child"\. Use "normal",'):
        game_of(1, pack, difficulty="hard", companion="child")
    assert [[preset.name for preset in DropBears.presets_for(n, pack)] for n in (1, 2)] == [
        ["First game", "Normal"],
        ["First game", "Easy", "Normal"],
    ]


@pytest.mark.parametrize("is_ours", [True, False])
@pytest.mark.parametrize("players", DropBears.player_counts)
def test_the_menus_are_short_and_every_answer_starts_a_game(players, is_ours):
    small = check_pack(DropBearsPack, read_pack(SMALL_BEARS), "the small pack")
    pack = gamenight.load("drop-bears").pack if is_ours else small
    for _, presets in DropBears.menus_for(players, pack):
        assert len(presets) <= 4
        for preset in presets:
            assert not game_of(players, pack, **preset.options).start(1).over


def test_a_record_keeps_its_difficulty_and_one_without_any_is_normal(tmp_path):
    path = tmp_path / "night.json"
    gamenight.load("drop-bears", 3, difficulty="hard").start(1).save(path)
    assert gamenight.resume(path).game.options["difficulty"] == "hard"
    gamenight.load("drop-bears", 3).start(1).save(path)
    record = json.loads(path.read_text(encoding="utf-8"))
    del record["options"]["difficulty"]
    path.write_text(json.dumps(record), encoding="utf-8")
    assert gamenight.resume(path).game.options["difficulty"] == "normal"


def test_a_difficulty_may_add_points_to_every_escape_cost():
    pack = pack_with({"level": "hard", "escape_sp": 2})

    def prices(level):
        box = game_of(2, pack, difficulty=level).unplayed.box
        return [cost for bear in box.bear_profiles for cost in bear.escape]

    assert [cost.sp for cost in prices("hard")] == [cost.sp + 2 for cost in prices("normal")]
    assert (prices("normal")[0].text, prices("hard")[0].text) == (
        "1 Food card",
        "2 SP and 1 Food card",
    )


def test_our_difficulties_leave_normal_as_the_board_and_the_die_are_typed():
    assert all(
        change.level != "normal" for change in gamenight.load("drop-bears").pack.difficulties
    )
