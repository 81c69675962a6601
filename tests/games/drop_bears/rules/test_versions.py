"""Where version 2 of the rules differs from version 1, each under both."""

import pytest

from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    LINE,
    all_rolled,
    ap,
    camper,
    deciding,
    game_of,
    moves,
    play,
    position,
    small_pack_with,
    tile,
    tracks,
    who,
)
from tests.helpers import rigged

both_versions = pytest.mark.parametrize("version", [1, 2])
DEAL = f"alpha {FOUR_CARDS} bravo {FOUR_CARDS} critic"
SHED = {"n": "shed"}


def with_a_card(*effects, **keys):
    """The small pack, with a card named Trick."""
    return small_pack_with(
        cards=[{"name": "Trick", "type": "gear", "effects": list(effects)} | keys]
    )


@pytest.mark.parametrize(
    ("version", "draws", "wounds_hr_and_cards"),
    [(1, "net critical", (3, 1, 5)), (2, "", (0, 0, 4))],
)
def test_the_move_at_dusk_meets_no_icon(version, draws, wounds_hr_and_cards):
    match = rigged(game_of(2, version=version), f"{DEAL} 1 lot {draws} 2 flat".split())
    assert (*tracks(match)[:2], len(who(match)["cards"])) == wounds_hr_and_cards
    assert (who(match)["tile"], all_rolled(match)) == ("Lot", True)


def test_nobody_is_hurt_before_the_first_decision_whatever_the_tiles():
    tiles = [{"name": f"Pit {nth}", "terrain": 4, "hr": 4, "hostile": 4} for nth in range(40)]
    pack = small_pack_with(tiles=tiles)

    def is_untouched(match):
        view = match.view(None)
        hurt = [each for each in view["campers"] if each.get("wounds") or each.get("hr")]
        return not (match.over or view["toll"] or view["sleepers"] or hurt)

    for players in (1, 2, 3, 4):
        old, new = (game_of(players, pack, version, start_distance=2) for version in (1, 2))
        assert all(is_untouched(new.start(seed)) for seed in range(10))
        assert not all(is_untouched(old.start(seed)) for seed in range(10))


@pytest.mark.parametrize(
    ("version", "draws", "wounds_hr_and_cards"), [(1, "net", (2, 1, 5)), (2, "", (2, 0, 4))]
)
def test_a_new_camper_meets_only_terrain_and_hostile_icons(version, draws, wounds_hr_and_cards):
    chance = f"echo {FOUR_CARDS} 4 {draws} wound"
    tiles = {"n": "rocks", "s": "lot"}
    match = play(
        position(camper(wounds=4), tiles=tiles, chance=chance, version=version), "run", "go n"
    )
    assert (*tracks(match)[:2], len(who(match)["cards"])) == wounds_hr_and_cards
    assert (who(match)["tile"], all_rolled(match)) == ("Lot", True)


def full_search(version):
    holder = camper("scrub", FOUR_CARDS + "shield")
    return play(position(holder, tiles={"n": "scrub"}, chance="net", version=version), "search")


def test_a_search_with_a_full_inventory_may_decline_and_then_draws_nothing():
    assert moves(full_search(1)) == ["discard pebble", "discard shield"]
    match = play(full_search(2), "pass")
    assert (who(match)["cards"], ap(match)) == (["Pebble"] * 4 + ["Shield"], 1)


@both_versions
def test_a_search_with_a_full_inventory_draws_after_a_discard(version):
    assert who(play(full_search(version), "discard shield"))["cards"] == ["Pebble"] * 4 + ["Net"]


def under_a_bear(pack, version):
    return position(
        camper("shed", "trick tonic", hr=1, wounds=1),
        tiles=SHED,
        bears={"brute": "shed"},
        sleepers=[camper("shed", name="echo")],
        pack=pack,
        version=version,
    )


@pytest.mark.parametrize(("effect", "target"), [("cover-value", "self"), ("wake", "sleeper")])
def test_no_effect_covers_a_value_or_wakes_under_a_bear(effect, target):
    pack = with_a_card({"do": effect}, target=target)
    assert ["play trick" in moves(under_a_bear(pack, version)) for version in (1, 2)] == [
        True,
        False,
    ]


@both_versions
@pytest.mark.parametrize("action", ["rest", "endeavour", "heal"])
def test_under_a_bear_no_effect_gives_an_action_that_stays_but_other_cards_work(version, action):
    offered = moves(under_a_bear(with_a_card({"do": "grant", "action": action}), version))
    assert ("play trick" in offered, "play tonic" in offered) == (False, True)


def endeavour(version, chance):
    three = camper("shed"), camper(sp=1), camper("shed", sp=1)
    return play(position(*three, tiles=SHED, chance=chance, version=version), "endeavour")


def test_a_tile_mate_may_reroll_a_failed_endeavour():
    assert deciding(endeavour(1, "2")) == 0
    match = endeavour(2, "2 5")
    assert (deciding(match), moves(match)) == (2, ["reroll", "pass"])
    assert (tile(play(match, "reroll"), "Shed")["values"], tracks(match, 2)[2]) == ([3], 0)


@both_versions
def test_a_tile_mate_may_not_reroll_a_success_or_an_attempt_to_wake(version):
    assert deciding(endeavour(version, "3")) == 0
    asleep = [camper(name="echo")]
    match = position(camper(), camper(sp=1), sleepers=asleep, chance="1", version=version)
    assert deciding(play(match, "endeavour")) == 0


def programming(version, **where):
    return position(
        camper("flat"),
        camper(),
        solo=True,
        expert=1,
        bears={"brute": "home"},
        version=version,
        **where,
    )


def test_a_companion_under_a_bear_must_first_scout_or_run():
    assert {"rest", "heal"} < set(moves(programming(1, tiles=LINE)))
    match = programming(2, tiles=LINE)
    assert moves(match) == ["scout", "run", "ability a", "ability b", "ability c"]
    assert "rest" not in moves(play(match, "ability a"))
    assert "rest" in moves(play(match, "scout"))


def test_a_companion_under_a_bear_keeps_two_tokens_for_its_actions():
    match = programming(2, tiles=LINE)
    for _ in range(3):
        play(match, "ability a")
    assert moves(match) == ["scout", "run"]


@both_versions
def test_a_companion_with_no_way_out_may_be_programmed_to_stay(version):
    match = position(
        solo=True, expert=1, bears={"brute": "home"}, empty_stack=True, version=version
    )
    assert "heal" in moves(match)


@pytest.mark.parametrize(("version", "wounds"), [(1, 0), (2, 1)])
def test_one_lasting_change_to_a_bears_dice_counts_once_for_all_its_victims(version, wounds):
    fewer = {"do": "modify", "what": "dice", "amount": -1, "lasting": "round"}
    match = position(
        camper(cards="trick"),
        bears={"brute": "trees"},
        pack=with_a_card(fewer, target="all"),
        chance="wound wound",
        version=version,
    )
    play(match, "play trick", "heal", "heal", "pass", "pass")
    assert (tracks(match)[0], tracks(match, 1)[0]) == (wounds, wounds)


# A record holds its own pack, so what follows needs only new keys, and is alike in both versions.


def thudder():
    thud = {"name": "Thud", "effects": [{"do": "adjust", "track": "hr", "amount": 1}]}
    bite = {"name": "Bite", "effects": [{"do": "adjust", "track": "wounds", "amount": 1}]}
    return {
        "name": "Thudder",
        "priorities": ["expert"] * 3,
        "escape": [{"sp": 9}],
        "dice": 1,
        "drop": thud,
        "abilities": [bite | {"timing": "on-drop"}],
    }


@both_versions
@pytest.mark.parametrize(
    ("start", "phase", "harm"), [("trees", 2, (0, 1)), ("trees", 10, (1, 1)), ("flat", 10, (0, 0))]
)
def test_a_bears_way_of_dropping_works_all_night_and_its_ability_only_late(
    version, start, phase, harm
):
    match = position(
        tiles=LINE,
        bears={"thudder": start},
        phase=phase,
        pack=small_pack_with(bears=[thudder()]),
        chance="blank",
        version=version,
    )
    assert (tracks(match)[:2], all_rolled(match)) == (harm, True)


@both_versions
def test_an_additional_action_may_be_a_repeat_and_an_extra_point_may_not(version):
    pack = with_a_card({"do": "extra-action"})
    match = position(camper(cards="snack trick", hr=3), pack=pack, version=version)
    assert "rest" not in moves(play(match, "rest", "play snack"))
    assert tracks(play(match, "play trick", "rest")) == (0, 1, 0)
