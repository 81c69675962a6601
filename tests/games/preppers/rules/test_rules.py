from collections import Counter

import pytest

import gamenight
from gamenight.game import make_game
from gamenight.games.preppers.game import Preppers
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.packs.loading import check_pack
from tests.helpers import SMALL_PREPPERS, edited, log, play_on, played, rigged, state_of

CATEGORIES = (
    "weapons food animals vehicles plants knowledge medicine "
    "shelter trade water power cold equipment"
)


def drill(cards, players=2, **options):
    """A short game of the small pack, in which exactly these cards come up."""
    return rigged(
        gamenight.load("preppers", players, SMALL_PREPPERS, cards=len(cards), **options), cards
    )


def take(match, *cards):
    for card in cards:
        match.play(match.waiting[0], f"take {card}")


def finished(cards, ending, players=2):
    """The players take the cards in turn, and leave one scenario."""
    match = drill(cards, players)
    take(match, *cards)
    for scenario in {"zombie-apocalypse", "crop-blight", "fever-season"} - {ending}:
        match.play(match.waiting[0], f"discard {scenario}")
    return match


def movers(match):
    return [(each.view(None)["stage"], *each.waiting) for each in play_on(match)][:-1]


def test_the_deck_has_two_each_of_three_to_seven_in_thirteen_categories():
    match = played(gamenight.load("preppers").start(1))
    cards = Counter(
        (category, value)
        for stockpile in match.view(None)["stockpiles"]
        for category, values in stockpile["cards"].items()
        for value in values
    )
    assert cards == {(name, value): 2 for name in CATEGORIES.split() for value in range(3, 8)}


def test_all_twenty_scenarios_start_face_up_with_the_rulebooks_among_them():
    scenarios = gamenight.load("preppers").start().view(None)["scenarios"]
    assert len(scenarios) == 20
    assert (scenarios[0]["name"], scenarios[0]["multipliers"]) == (
        "Zombie Apocalypse",
        {"weapons": 3, "vehicles": 3},
    )


def test_the_shipped_scenarios_all_differ_have_flavour_and_keep_every_category_worth_having():
    pack = gamenight.load("preppers").pack
    assert all(scenario.text for scenario in pack.scenarios)
    assert len({frozenset(s.multipliers.items()) for s in pack.scenarios}) == 20
    assert {
        sum(times - 1 for times in each) for each in zip(*pack.multiplier_table(), strict=True)
    } == {5, 6, 7}


@pytest.mark.parametrize("players", [1, 7])
def test_it_is_for_two_to_six(players):
    with pytest.raises(gamenight.GamenightError, match=f"for 2 to 6 players, not {players}"):
        gamenight.load("preppers", players)


def test_the_first_seat_starts_and_chooses_among_six():
    view = gamenight.load("preppers").start().view(0)
    assert (view["waiting"], len(view["market"]), view["deck"]) == ([0], 6, 124)


def test_a_turn_turns_up_a_card_and_takes_one():
    cards = ["food 3", "food 3", "food 5", "food 7", "weapons 3", "weapons 5", "medicine 7"]
    match = drill(cards)
    assert match.moves(0) == [f"take {c}" for c in ("weapons 3", "weapons 5", *cards[1:4])]
    take(match, "food 3")
    assert log(match, 1)[-2:] == ["Player 1 takes Food 3.", "You turn up Medicine 7."]
    assert {"take food 3", "take medicine 7"} <= set(match.moves(1))
    take(match, "food 3")
    assert (len(match.view(0)["market"]), match.view(0)["deck"]) == (5, 0)


@pytest.mark.parametrize("players", range(2, 7))
def test_130_takes_then_19_discards_in_one_unbroken_turn_order(players):
    stages = ["prepping"] * 130 + ["scenarios"] * 19
    match = gamenight.load("preppers", players).start(1)
    assert movers(match) == [(stage, turn % players) for turn, stage in enumerate(stages)]
    assert len(match.view(None)["scenarios"]) == 1


def test_stockpiles_may_end_unequal():
    view = played(gamenight.load("preppers", 4).start(1)).view(None)
    assert [stockpile["size"] for stockpile in view["stockpiles"]] == [33, 33, 32, 32]


def test_no_scenario_goes_while_a_card_is_face_up():
    with pytest.raises(gamenight.IllegalMove, match="until the last stockpile card is taken"):
        drill(["food 3"]).play(0, "discard crop-blight")


def test_a_discarded_scenario_is_gone():
    match = drill(["food 3"])
    take(match, "food 3")
    match.play(1, "discard crop-blight")
    assert match.moves(0) == ["discard zombie-apocalypse", "discard fever-season"]


CARDS = ["weapons 7", "food 7", "weapons 3", "medicine 5", "food 5", "vehicles 3"]


@pytest.mark.parametrize(
    ("ending", "scores", "winners"),
    [
        ("zombie-apocalypse", [(7 + 3) * 3 + 5 - 5 - 5, 7 + 5 + 3 * 3 - 5], [0]),
        ("crop-blight", [7 + 3 + 5 * 4 - 5 - 5, 7 * 4 + 5 + 3 - 5], [1]),
    ],
)
def test_the_last_scenario_multiplies_its_categories_and_the_highest_score_wins(
    ending, scores, winners
):
    result = finished(CARDS, ending).result
    assert (result.scores, result.winners) == (scores, winners)


def test_the_penalty_for_an_empty_category_is_never_multiplied():
    assert finished(["food 3"], "zombie-apocalypse").result.scores == [3 - 15, -20]


def test_a_tie_is_shared():
    match = finished(["food 5", "food 3", "medicine 5"], "zombie-apocalypse", players=3)
    assert match.result.winners == [0, 2]
    assert match.view(1)["prompt"] == "Player 1 and Player 3 share the win with -10 points."


def test_the_score_sheet_shows_where_each_point_came_from():
    assert finished(CARDS, "zombie-apocalypse").view(None)["score_sheet"] == [
        {"category": "weapons", "multiplier": 3, "cards": [[3, 7], []], "points": [30, -5]},
        {"category": "food", "multiplier": 1, "cards": [[5], [7]], "points": [5, 7]},
        {"category": "vehicles", "multiplier": 3, "cards": [[], [3]], "points": [-5, 9]},
        {"category": "medicine", "multiplier": 1, "cards": [[], [5]], "points": [-5, 5]},
    ]


def test_a_view_shows_your_own_stockpile_and_only_the_size_of_the_others():
    match = drill(CARDS)
    take(match, *CARDS[:3])
    mine, theirs = match.view(0)["stockpiles"]
    assert (mine["cards"]["weapons"], theirs) == ([3, 7], {"size": 1, "cards": None})
    assert match.view(0)["scenarios"][0]["scores"] == [15, None]
    assert [stockpile["cards"] for stockpile in match.view(None)["stockpiles"]] == [None, None]


def test_the_log_keeps_only_the_latest_round_of_takes_until_scoring():
    match = drill(CARDS)
    take(match, *CARDS[:5])
    assert log(match) == ["Player 2 takes Medicine 5.", "You take Food 5."]
    take(match, CARDS[5])
    match.play(0, "discard crop-blight")
    assert sum(" take" in line for line in log(match)) == 2
    match.play(1, "discard fever-season")
    assert sum(" take" in line for line in log(match)) == 6
    assert match.view(0)["stockpiles"][1]["cards"]["food"] == [7]
    assert not match.view(1)["can_undo"]


def test_a_bot_may_remember_every_take():
    match = drill(CARDS)
    take(match, *CARDS[:5])
    world = match.seat(1).sample(match.chance).state
    assert world.stockpiles[0].cards.to_list() == state_of(match).stockpiles[0].cards.to_list()


def test_open_stockpiles_show_everything():
    match = drill(CARDS, open_stockpiles=True)
    take(match, *CARDS[:5])
    assert match.view(None)["stockpiles"][1]["cards"]["food"] == [7]
    assert sum(" take" in line for line in log(match)) == 5


def test_a_short_game_plays_only_that_many_cards_drawn_at_random():
    game = gamenight.load("preppers", 2, cards=10)
    assert [stage for stage, _ in movers(game.start(1))].count("prepping") == 10
    taken = {step.move for seed in range(100) for step in played(game.start(seed)).steps}
    assert sum(move.startswith("take") for move in taken) == 65


def test_the_short_game_is_labelled_a_house_rule():
    assert "House rule" in Preppers.options_form.model_fields["cards"].description
    assert "house rule" in Preppers.presets[1].label


def test_all_the_cards_are_the_default_and_the_most():
    for cards in (None, "all", 130):
        assert gamenight.load("preppers", cards=cards).longest_game == 149
    with pytest.raises(gamenight.GamenightError, match="Use 130 or less"):
        gamenight.load("preppers", cards=131)


def test_a_pack_sets_the_face_up_cards_and_the_penalty(tmp_path):
    pack = edited(SMALL_PREPPERS, tmp_path, ("up = 5", "up = 2"), ("penalty = 5", "penalty = 9"))
    view = gamenight.load("preppers", pack=pack).start().view(0)
    assert (len(view["market"]), view["scenarios"][0]["scores"][0]) == (3, -36)


def test_with_one_scenario_scoring_follows_the_last_take():
    scenarios = [{"name": "Only", "multipliers": {"a": 0}}]
    data = {
        "game": "preppers",
        "name": "One",
        "categories": ["a"],
        "values": [4],
        "scenarios": scenarios,
    }
    match = make_game(Preppers, 2, check_pack(PreppersPack, data, "test"), {}).start()
    take(match, "a 4")
    assert match.result.scores == [0, -5]
