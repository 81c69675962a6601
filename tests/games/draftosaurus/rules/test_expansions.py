import pytest

import gamenight
from gamenight.engine.chance import RandomChance
from gamenight.games.draftosaurus.rules.dinosaurs import SPECIES
from tests.games.draftosaurus.positions import bind, places, play, position, score, scored
from tests.helpers import SMALL_DRAFTOSAURUS, log, played, rigged, state_of

PENS = {"sameness", "trio", "king", "love", "differences", "island"}


def plesiosaurs(match):
    zoo = match.view(0)["zoos"][0]
    counts = {key: segment["plesiosaurs"] for key, segment in zoo["marina"].items()}
    counts["river"] = zoo["river"]["dinosaurs"].count("plesiosaur")
    return {key: count for key, count in counts.items() if count}


def board(**options):
    return gamenight.load("draftosaurus", **options).start(1).view(None)["board"]


# Marina


def test_the_rulebooks_example_scores_nine_and_one():
    sheet = scored({"river": "ple", "marina": {"Estuary": 2, "Lagoon": 1}}, marina="a")
    points = {line["id"]: line["points"][0] for line in sheet["score_sheet"]}
    assert (points["estuary"] + points["lagoon"], points["river"]) == (9, 1)
    assert sheet["scores"][0] == 10


def test_the_shipped_marinas_agree_with_the_rulebook():
    single, forked = (board(marina=face)["marina"] for face in "ab")
    assert [segment["after"] for segment in single.values()] == ["river", *single][:-1]
    assert [segment["points"] for segment in single.values()][:2] == [2, 5]
    bridges = [segment["bridge_species"] for segment in single.values()]
    assert bridges[:2] == [["trex", "spinosaurus"], ["stegosaurus"]]
    assert [segment["bridge"] for segment in single.values()][:2] == ["trex", "stegosaurus"]
    (first,) = [key for key, segment in forked.items() if segment["after"] == "river"]
    assert [segment["after"] for segment in forked.values()].count(first) == 2


@pytest.mark.parametrize("face", [None, "woodland", "empty"])
def test_a_plesiosaur_goes_only_to_the_river_whatever_the_die(face):
    match = position(hand="ple", die=face, marina="a", aviary="a")
    assert match.moves(0) == ["place plesiosaur river"]
    assert match.view(0)["closed"]["king"] == "no pen takes a Plesiosaur, which goes in the river"


@pytest.mark.parametrize(
    ("move", "after"),
    [
        ("swim 2", {"estuary": 2}),
        ("swim 1", {"river": 1, "estuary": 1}),
        ("stay", {"river": 2}),
    ],
)
@pytest.mark.parametrize("place", ["trio", "river"])
def test_placing_a_bridges_species_lets_any_number_swim_under_it(place, move, after):
    match = position({"river": "ple ple"}, marina="a")
    play(match, f"place trex {place}")
    assert (match.waiting, match.moves(0)) == ([0], ["swim 1", "swim 2", "stay"])
    assert play(match, move)["turn"] == 2
    assert plesiosaurs(match) == after


def test_a_bridge_opens_only_for_its_species_and_for_plesiosaurs_beside_it():
    for dinosaur in ("triceratops", "stegosaurus"):
        match = position({"river": "ple"}, marina="a")
        assert play(match, f"place {dinosaur} trio")["turn"] == 2


def test_a_dinosaur_placed_earlier_opens_no_bridge():
    match = position({"trio": "rex"}, hand="ple rex", marina="a")
    assert play(match, "place plesiosaur river")["turn"] == 2
    assert plesiosaurs(match) == {"river": 1}


def test_plesiosaurs_wait_at_the_fork_for_the_branch_that_they_prefer():
    match = position({"marina": {"Delta": 2}}, marina="b", hand="rex rex spi par par spi")
    play(match, "place spinosaurus river")
    play(match, "swim 1")
    play(match, "place parasaurolophus river")
    assert match.moves(0) == ["swim 1", "stay"]
    assert play(match, "swim 1")["zoos"][0]["score"] == 2 + 3 + 7
    assert plesiosaurs(match) == {"cove": 1, "reef": 1}


def test_one_placement_opens_each_of_its_bridges_and_a_plesiosaur_passes_one():
    match = position({"marina": {"Delta": 1, "Reef": 2}}, marina="b")
    assert "bridge to Trench" in play(match, "place spinosaurus trio")["prompt"]
    assert "bridge to Reef" in play(match, "swim 1")["prompt"]
    assert play(match, "swim 1")["turn"] == 2
    assert plesiosaurs(match) == {"reef": 2, "trench": 1}


def test_a_fork_whose_bridges_share_a_species_splits_the_plesiosaurs_as_told():
    zoo = {"river": "ple", "marina": {"Mouth": 3}}
    match = position(zoo, pack=SMALL_DRAFTOSAURUS, marina="b")
    play(match, "place trex river")
    play(match, "swim 1")
    assert match.moves(0) == ["swim 1", "swim 2", "stay"]
    play(match, "swim 2")
    assert play(match, "swim 1")["turn"] == 2
    assert plesiosaurs(match) == {"mouth": 1, "west": 1, "east": 2}


def test_the_quarantine_move_opens_no_bridge_but_going_into_quarantine_does():
    match = position({"river": "ple"}, side="winter", marina="a", hand="rex", last_turn=True)
    play(match, "place trex quarantine")
    play(match, "stay")
    play(match, "place trex river")
    assert match.over
    assert plesiosaurs(match) == {"river": 1}


def test_swims_are_picked_in_secret_and_revealed_together():
    match = position({"river": "ple"}, {"river": "ple"}, marina="a")
    play(match, "place trex river")
    match.play(0, "swim 1")
    assert (plesiosaurs(match), match.waiting) == ({"river": 1}, [1])
    match.play(1, "stay")
    assert log(match, None)[-3:-1] == [
        "Player 1 sends 1 Plesiosaur from River to Estuary.",
        "Player 2 sends no Plesiosaur from River to Estuary.",
    ]


# Aerial Show


def test_the_shipped_aviaries_have_two_eggs_each_and_every_effect_between_them():
    faces = [list(board(aviary=face)["aviary"].values()) for face in "ab"]
    assert [[space["effect"] for space in face].count("egg") for face in faces] == [2, 2]
    assert {space["text"] for face in faces for space in face} == {
        "hatches its Egg",
        "3 points",
        "7 points",
        "frees you from the die",
        "3 for each Pterodactyl in the zoo on your left",
        "1 for each pen with a Brachiosaurus",
    }


@pytest.mark.parametrize("face", [None, "grassland", "no-trex"])
def test_a_first_pterodactyl_goes_to_mountain_one_or_the_river_whatever_the_die(face):
    match = position(hand="pte rex", die=face, aviary="a")
    assert places(match, "pte") == {"updraft", "ledge", "river"}
    assert places(match, "rex") <= PENS | {"river"}
    with pytest.raises(gamenight.IllegalMove, match="mountain 2 needs a Pterodactyl on a mountain"):
        match.play(0, "place pterodactyl low_nest")


@pytest.mark.parametrize(
    ("taken", "free"),
    [
        ("pink_crag", {"low_nest", "updraft", "high_nest"}),
        ("pink_crag updraft", {"low_nest", "high_nest", "watchtower"}),
        ("pink_crag high_nest", {"low_nest", "updraft", "summit"}),
    ],
)
def test_a_mountain_with_a_pterodactyl_opens_those_bridged_to_it(taken, free):
    assert places(position({"aviary": taken}, hand="pte", aviary="b"), "pte") == free | {"river"}


def test_a_bridge_between_mountains_works_both_ways():
    match = position({"aviary": "paddock"}, hand="pte", pack=SMALL_DRAFTOSAURUS, aviary="b")
    assert places(match, "pte") == {"crest", "eyrie", "peak", "river"}


def test_a_pterodactyl_in_the_river_scores_one_and_opens_no_mountain():
    match = position({"river": "pte"}, hand="pte", aviary="a")
    assert match.view(0)["scores"][0] == 1
    assert places(match, "pte") == {"updraft", "ledge", "river"}


def test_spaces_score_three_and_seven_and_the_others_nothing():
    assert score({"aviary": "ledge"}, aviary="a") == 3
    assert score({"aviary": "low_nest updraft high_nest summit"}, aviary="a") == 7


def test_the_neighbour_space_counts_the_left_neighbours_mountains_and_river():
    left, right = {"aviary": "pink_crag", "river": "pte"}, {"river": "pte"}
    watcher = {"aviary": "pink_crag updraft watchtower"}
    assert score(watcher, left, right, aviary="b") == 6
    assert scored(left, right, watcher, aviary="b")["scores"][2] == 6


def test_the_species_space_counts_pens_and_the_river_is_not_one():
    zoo = {"trio": "bra bra", "love": "bra", "river": "bra"}
    assert score(zoo | {"aviary": "pink_crag"}, aviary="b") == score(zoo) + 2


def test_an_egg_hatches_at_once_and_must_be_placed_by_the_pens_rule_but_not_the_die():
    zoo = {"sameness": "rex", "aviary": "ledge"}
    match = position(zoo, hand="pte rex", eggs="par tri", die="empty", aviary="a")
    view = play(match, "place pterodactyl low_nest")
    assert (view["stage"], match.waiting) == ("hatching", [0])
    assert log(match, 1)[-3] == "Player 1 hatches a Parasaurolophus."
    bind(match, "woodland")
    assert match.moves(0) == [
        f"place parasaurolophus {place}"
        for place in ("trio", "king", "love", "differences", "island", "river")
    ]
    view = play(match, "place parasaurolophus island")
    assert (view["turn"], view["hands"][0]["size"], view["zoos"][0]["score"]) == (2, 1, 13)
    assert view["zoos"][0]["eggs"] == {"high_nest": None}


def test_an_unhatched_egg_counts_for_nothing():
    zoos = ({"island": "rex"}, {"king": "rex"}, {})
    match = position(*zoos, hand="tri", eggs="rex rex", aviary="a", last_turn=True)
    play(match, "place triceratops river")
    assert (match.result.scores, match.result.winners) == ([9, 9, 1], [0, 1])
    winter = position({}, {"lookout": "rex"}, eggs="rex rex", aviary="a", side="winter")
    assert winter.view(1)["zoos"][1]["pens"]["lookout"]["points"] == 0


@pytest.mark.parametrize("open_eggs", [False, True])
def test_eggs_are_unknown_even_to_their_owner_unless_they_are_open(open_eggs):
    match, chance = position(eggs="par tri", aviary="a", open_eggs=open_eggs), RandomChance(1)
    shown = ["parasaurolophus", "triceratops"] if open_eggs else [None, None]
    for seat in (0, 1, None):
        assert list(match.view(seat)["zoos"][0]["eggs"].values()) == shown
    match = gamenight.load("draftosaurus", marina="a", aviary="a", open_eggs=open_eggs).start(1)
    sampled = {match.seat(0).sample(chance).state.zoos[0].aviary.eggs[0] for _ in range(200)}
    assert len(sampled) == 1 if open_eggs else sampled == set(range(6))


@pytest.mark.parametrize("latecomer", ["pterodactyl", "plesiosaur"])
def test_eggs_are_drawn_before_pterodactyls_and_plesiosaurs_enter_the_bag(latecomer):
    game = gamenight.load("draftosaurus", 2, marina="a", aviary="a")
    hands = [latecomer, *SPECIES[:5] * 3, "empty"]
    assert latecomer in rigged(game, SPECIES[:4] + hands).view(0)["hands"][0]["dinosaurs"]
    with pytest.raises(gamenight.GamenightError, match=f'"{latecomer}" cannot come up here'):
        rigged(game, [*SPECIES[:3], latecomer, *hands])


def test_freedom_from_the_die_lasts_from_the_next_placement_to_the_end_of_the_season():
    match = position(hand="pte pte rex rex", side="year", aviary="a", die="woodland")
    assert len(places(match, "rex")) == 4
    play(match, "place pterodactyl updraft")
    bind(match, "woodland")
    assert [len(places(match, "rex", seat)) for seat in (0, 2)] == [7, 4]
    state_of(match).turns_left = 3
    while match.view(0)["season"] == "summer":
        assert match.view(0)["zoos"][0]["free_of_the_die"]
        played(match, moves=1)
    assert not match.view(0)["zoos"][0]["free_of_the_die"]


# Both


def test_a_hatched_egg_opens_a_bridge_and_two_players_discard_after_that():
    zoo = {"river": "ple", "aviary": "ledge"}
    match = position(zoo, hand="pte tri tri tri", eggs="rex", players=2, marina="a", aviary="a")
    moves = ["place pterodactyl low_nest", "place trex king", "swim 1", "discard triceratops"]
    stages = [play(match, move)["stage"] for move in moves]
    assert stages == ["hatching", "swimming", "discarding", "placing"]
    assert plesiosaurs(match) == {"estuary": 1}


def test_labels_tell_what_a_landing_and_a_bridge_would_do():
    match = position({"river": "ple"}, hand="rex pte", marina="a", aviary="b")
    labels = {move["name"]: move["label"] for move in match.view(0)["moves"]}
    assert labels["place trex river"] == "+1 now: T-Rex to the river; opens the bridge to Estuary"
    assert labels["place pterodactyl pink_crag"].endswith("Brachiosaurus; opens mountains 2 and 3")
    view = play(match, "place trex river")
    assert view["moves"][0]["label"] == "+1 now: 1 Plesiosaur from River to Estuary"
