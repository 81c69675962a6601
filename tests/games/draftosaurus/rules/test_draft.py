"""The bag, the hands, the turn, and what a seat knows of them."""

import random
from collections import Counter
from itertools import permutations, product

import pytest

import gamenight
from gamenight.engine.chance import RandomChance
from gamenight.games.draftosaurus.rules.dinosaurs import SPECIES
from tests.games.draftosaurus.positions import play, position
from tests.helpers import history, log, play_on, played, rigged, state_of

LAND = SPECIES[:6]
EXPANSIONS = list(product(["off", "a"], repeat=2))


def load(players, **options):
    return gamenight.load("draftosaurus", players, **options)


def hand(match, seat):
    return match.view(seat)["hands"][seat]["dinosaurs"]


def told(match, kind):
    return [event for step in match.steps for event in step.events if event.kind == kind]


@pytest.mark.parametrize(("players", "of_each"), [(2, 8), (3, 6), (4, 8), (5, 10)])
@pytest.mark.parametrize(("marina", "aviary"), EXPANSIONS)
def test_a_game_draws_the_whole_bag_in_hands_of_the_right_size(players, of_each, marina, aviary):
    match = played(load(players, marina=marina, aviary=aviary).start(1))
    drawn = Counter(name for *_, outcomes in history(match) for name in outcomes if name in SPECIES)
    assert drawn == Counter(
        dict.fromkeys(LAND, of_each),
        plesiosaur=0 if marina == "off" else {2: 8, 3: 6, 4: 8, 5: 10}[players],
        pterodactyl=0 if aviary == "off" else 2 * players,
    )
    for_two, for_more = {"off": ([6, 6, 6, 6], [6, 6]), "a": ([8, 8, 6, 6], [7, 7])}[marina]
    sizes = for_two if players == 2 else for_more
    assert [event.amount for event in told(match, "dealt")] == sizes
    assert match.view(None)["bag"] == 0
    hatched = Counter(event.seat for event in told(match, "hatched"))
    for seat, zoo in enumerate(state_of(match).zoos):
        assert sum(zoo.census) == (12 if marina == "off" else 14) + hatched[seat]


def test_hands_and_the_die_pass_left_in_both_rounds():
    match, rollers = load(4).start(2), []
    while not match.over:
        rollers.append(match.view(None)["die"]["roller"])
        hands = [hand(match, seat) for seat in range(4)]
        for seat in range(4):
            match.play(seat, f"place {hands[seat].pop()} river")
        if hands[0]:
            assert [hand(match, seat) for seat in (1, 2, 3, 0)] == hands
    assert rollers == [0, 1, 2, 3] * 3


def test_the_die_has_six_faces_each_as_likely():
    die = load(3).unplayed.box.die
    assert dict(zip(die.names, die.counts, strict=True)) == dict.fromkeys(
        ["woodland", "grassland", "cafeteria", "restrooms", "empty", "no-trex"], 1
    )


def test_two_players_place_then_discard_in_the_open_and_swap():
    match = position(players=2)
    match.play(0, "place trex king")
    match.play(1, "place triceratops river")
    assert match.moves(0) == [f"discard {species}" for species in LAND[1:]]
    match.play(0, "discard stegosaurus")
    assert match.view(1)["discards"] == []
    match.play(1, "discard trex")
    assert match.view(None)["discards"] == ["trex", "stegosaurus"]
    assert hand(match, 0) == LAND[2:]
    assert hand(match, 1) == ["triceratops", *LAND[3:]]


def test_two_players_roll_in_turn_through_all_four_rounds():
    assert [event.seat for event in told(played(load(2).start(1)), "rolled")] == [0, 1] * 6


def test_the_last_dinosaur_of_a_hand_is_discarded_without_asking():
    view = play(position(players=2, hand="rex tri"), "place trex trio")
    assert (view["round"], view["discards"]) == (2, ["triceratops"] * 2)


def test_a_hand_of_one_species_is_still_asked_so_that_it_stays_secret():
    match = position(players=2, hand="rex " * 4)
    play(match, "place trex trio")
    assert (match.waiting, match.moves(0)) == ([0, 1], ["discard trex"])


def test_nothing_shows_of_a_pick_until_the_last_is_in():
    match = position()
    before = match.view(1)
    match.play(0, "place trex king")
    assert match.view(1) == before | {"step": 1, "waiting": [1, 2]}
    assert match.view(0)["pick"] == "place trex king"
    match.undo(0)
    play(match, "place trex island")
    assert match.view(1)["zoos"][0]["pens"]["island"]["dinosaurs"] == ["trex"]
    assert log(match, 1)[-4] == "Player 1 puts a T-Rex in Solitary Island."


def towards_an_egg(moves):
    on_the_way = [move for move in moves if move.endswith(("pink_crag", "_nest"))]
    return on_the_way or moves


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("side", ["summer", "year"])
@pytest.mark.slow
def test_the_order_in_which_seats_submit_never_changes_the_result(players, side):
    game, lots = load(players, side=side, marina="b", aviary="b"), random.Random(players)
    orders = lots.sample(list(permutations(range(players))), min(players * (players - 1), 6))
    matches = [game.start(5) for _ in orders]
    stages = set()
    while not matches[0].over:
        picks = {s: lots.choice(towards_an_egg(matches[0].moves(s))) for s in matches[0].waiting}
        for match, order in zip(matches, orders, strict=True):
            for seat in filter(picks.__contains__, order):
                match.play(seat, picks[seat])
        first, *others = (match.view(len(stages) % players) for match in matches)
        assert all(view == first for view in others)
        stages.add(first["stage"])
    assert {"placing", "hatching"} <= stages


def test_a_full_year_adds_a_summer_game_and_a_winter_game():
    match = played(load(5, side="year", aviary="a").start(3), "greedy")
    view = match.view(None)
    summer, winter = (
        [
            sum(line["points"][seat] for line in view["score_sheet"] if line["season"] == season)
            for seat in range(5)
        ]
        for season in ("summer", "winter")
    )
    assert [event.amount for event in told(match, "scored")] == summer
    assert [zoo["score"] for zoo in view["zoos"]] == winter
    assert match.result.scores == [one + other for one, other in zip(summer, winter, strict=True)]
    assert [event.seat for event in told(match, "rolled")] == [turn % 5 for turn in range(24)]


def test_a_full_year_adds_the_trex_for_a_tie():
    zoos = ({"river": "rex rex"}, {"river": "tri tri"})
    match = position(*zoos, players=2, side="year", hand="tri tri", last_turn=True)
    play(match, "place triceratops river")
    winter = position({"river": "tri"}, {"river": "rex"}, players=2, side="winter")
    state = state_of(match)
    state.zoos, state.undecided = state_of(winter).zoos, 0
    assert (match.result.scores, match.result.winners) == ([4, 4], [1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 1}, "for 2 to 5 players"),
        ({"players": 6}, "for 2 to 5 players"),
        ({"side": "spring"}, 'Use "summer", "winter" or "year"'),
        ({"marina": True}, 'unknown marina true. Use "off", "a" or "b"'),
    ],
)
def test_other_players_and_options_are_refused(options, message):
    with pytest.raises(gamenight.GamenightError, match=message):
        gamenight.load("draftosaurus", **options)


def test_the_default_is_summer_with_no_expansion():
    assert load(3).options == {
        "side": "summer",
        "marina": "off",
        "aviary": "off",
        "open_eggs": False,
    }


# What a seat knows


def samples(match, seat, worlds=200):
    chance = RandomChance(1)
    return [match.seat(seat).sample(chance).state for _ in range(worlds)]


def test_a_view_shows_the_hands_that_the_seat_has_held_and_forgets_them_with_the_round():
    known = [
        [holder for holder, each in enumerate(match.view(3)["hands"]) if each["dinosaurs"]]
        for match in play_on(load(4).start(1), moves=28)
        if len(match.waiting) == 4
    ]
    assert known == [[3], [0, 3], [0, 1, 3], *[[0, 1, 2, 3]] * 3, [3], [0, 3]]
    assert all(each["dinosaurs"] is None for each in load(4).start(1).view(None)["hands"])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_sample_keeps_every_hand_that_the_seat_has_held_and_deals_the_others_afresh(players):
    for match in play_on(load(players, marina="a").start(4), moves=4 * players):
        state = state_of(match)
        if len(match.waiting) == players and match.view(0)["round"] == 1:
            worlds = samples(match, 1, 20)
            for holder, true in enumerate(state.hands):
                dealt = {tuple(world.hands[holder].to_list()) for world in worlds}
                has_held = (holder - 1) % players < match.view(0)["turn"]
                assert dealt == {tuple(true.to_list())} if has_held else len(dealt) > 1


def test_a_sample_draws_unseen_hands_fairly_from_what_the_seat_has_not_seen():
    draws = ["trex"] * 5 + ["triceratops"] + LAND[1:] + ["stegosaurus"] + LAND + ["empty"]
    worlds = samples(rigged(load(3), draws), 0, 3000)
    for holder in (1, 2):
        dealt = Counter(species for world in worlds for species in world.hands[holder].to_list())
        shares = [dealt[species] / (6 * len(worlds)) for species in range(6)]
        assert shares == pytest.approx([n / 30 for n in (1, 5, 6, 6, 6, 6)], abs=0.01)


def test_two_players_can_deduce_the_last_hand():
    match = played(load(2).start(1), moves=30)
    assert match.view(0)["round"] == 4
    true = state_of(match).hands[1].to_list()
    assert all(world.hands[1].to_list() == true for world in samples(match, 0, 20))


def test_a_sample_knows_nothing_of_this_turns_other_picks_and_keeps_the_seats_own():
    match = played(load(3).start(1), moves=6)  # by now every hand has gone round
    legal = {match.game.move_numbers[move] for move in match.moves(1)}
    match.play(1, match.moves(1)[0])
    match.play(2, own := match.moves(2)[0])
    worlds = samples(match, 2, 500)
    assert {world.picks[1] for world in worlds} == legal
    assert {world.picks[2] for world in worlds} == {match.game.move_numbers[own]}


def test_a_sampled_world_plays_on_to_the_end():
    match = played(load(4, marina="b", aviary="b").start(1), moves=6)
    for seed in range(20):
        world, choices = match.seat(3).sample(seed), random.Random(seed)
        while not world.over:
            world.play(world.waiting[0], choices.choice(world.moves(world.waiting[0])))
        state = world.state
        assert [count for pile in (state.bag, *state.hands) for count in pile.counts] == [0] * 40
