import pytest

import gamenight
from tests.games.draftosaurus.positions import (
    EACH_ONCE,
    places,
    play,
    position,
    score,
    scored,
    takers,
)

SUMMER = {"sameness", "trio", "king", "love", "differences", "island"}
PYRAMID = {"pyramid 1", "pyramid 2", "pyramid 3"}


def winter(*zoos):
    return score(*zoos, side="winter")


def refusal(match, move):
    with pytest.raises(gamenight.IllegalMove) as error:
        match.play(0, move)
    return str(error.value).split(": ", 1)[1].split(". Use")[0]


# The die


@pytest.mark.parametrize(
    ("side", "face", "pens"),
    [
        ("summer", "woodland", {"sameness", "trio", "king"}),
        ("summer", "grassland", {"love", "differences", "island"}),
        ("summer", "cafeteria", {"sameness", "trio", "love"}),
        ("summer", "restrooms", {"king", "differences", "island"}),
        ("winter", "woodland", {"ordered", "bridge_left", "lookout"}),
        ("winter", "grassland", {"bridge_right", "quarantine", *PYRAMID}),
        ("winter", "cafeteria", {"ordered", "bridge_left", "quarantine"}),
        ("winter", "restrooms", {"bridge_right", "lookout", *PYRAMID}),
    ],
)
def test_the_die_names_a_zone_or_a_side_and_the_river_is_always_allowed(side, face, pens):
    assert places(position(side=side, die=face), "tri") == pens | {"river"}


def test_the_die_can_ask_for_an_empty_pen():
    match = position({"trio": "tri", "love": "ste", "river": "tri"}, die="empty")
    assert places(match, "tri") == SUMMER - {"trio", "love"} | {"river"}


def test_the_die_can_ask_for_a_pen_with_no_trex_yet_and_a_trex_may_go_there():
    match = position({"trio": "tri rex", "love": "ste", "river": "rex"}, die="no-trex")
    assert places(match, "rex") == places(match, "tri") == SUMMER - {"trio"} | {"river"}


def test_the_die_does_not_bind_its_roller():
    match = position(die="woodland")
    assert match.view(0)["die"] == {"face": "woodland", "roller": 1}
    assert [len(places(match, "tri", seat)) for seat in range(3)] == [4, 7, 4]


def test_the_river_has_no_limit_and_scores_one_each_with_no_trex_bonus():
    assert takers(position({"river": "rex " * 11}), "river") == EACH_ONCE
    assert score({"river": "rex " * 12}) == 12


# Summer


@pytest.mark.parametrize(("size", "points"), list(enumerate([0, 2, 4, 8, 12, 18, 24])))
def test_the_forest_of_sameness_takes_six_of_one_species(size, points):
    zoo = {"sameness": "ste " * size}
    assert score(zoo) == points
    assert takers(position(zoo), "sameness") == {0: EACH_ONCE, 6: ""}.get(size, "ste")


@pytest.mark.parametrize(("size", "points"), list(enumerate([0, 0, 0, 7])))
def test_the_woody_trio_scores_for_exactly_three(size, points):
    zoo = {"trio": ["tri", "tri", "ste"][:size]}
    assert score(zoo) == points
    assert takers(position(zoo), "trio") == ("" if size == 3 else EACH_ONCE)


@pytest.mark.parametrize(
    ("rival", "points"),
    [
        ({"love": "tri"}, 7),
        ({"love": "tri tri"}, 7),
        ({"love": "tri tri", "river": "tri"}, 0),
        ({"sameness": "ste ste ste"}, 7),
    ],
)
def test_the_king_scores_unless_another_zoo_has_more_and_rivers_count(rival, points):
    assert score({"king": "tri", "river": "tri"}, {"trio": "tri tri"}, rival) == points + 1


@pytest.mark.parametrize(
    ("dinosaurs", "points"),
    [
        ("tri ste", 0),
        ("tri ste tri", 5),
        ("tri tri tri", 5),
        ("tri tri tri tri", 10),
        ("tri ste par par ste tri", 15),
    ],
)
def test_the_prairie_of_love_scores_each_pair_of_one_species_and_holds_six(dinosaurs, points):
    assert score({"love": dinosaurs}) == points
    assert takers(position({"love": dinosaurs}), "love") == ("" if points == 15 else EACH_ONCE)


@pytest.mark.parametrize(("size", "points"), list(enumerate([0, 1, 3, 6, 10, 15, 21 + 1])))
def test_the_meadow_of_differences_takes_each_species_once(size, points):
    species = EACH_ONCE.split()
    zoo = {"differences": species[::-1][:size]}
    assert score(zoo) == points
    assert takers(position(zoo), "differences").split() == species[: 6 - size]


def test_the_island_scores_for_the_only_one_of_its_species_and_the_river_counts():
    assert score({"island": "par", "trio": "ste"}, {"island": "par"}) == 7
    assert score({"island": "par", "trio": "par"}) == 0
    assert score({"island": "par", "river": "par"}) == 1


@pytest.mark.parametrize(
    ("side", "pen"), [("summer", "king"), ("summer", "island"), ("winter", "lookout")]
)
def test_a_pen_for_one_takes_no_second(side, pen):
    assert takers(position({pen: "tri"}, side=side), pen) == ""


def test_each_pen_with_a_trex_scores_one_more_however_many_and_whatever_the_pen_scores():
    assert score({"sameness": "rex rex rex"}) == 8 + 1
    assert score({"trio": "rex", "love": "rex", "island": "rex"}) == 3
    assert winter({"bridge_left": "rex", "bridge_right": "rex"}) == 6 + 2


# Winter


@pytest.mark.parametrize(
    ("size", "points", "next_in"),
    [
        (0, 0, EACH_ONCE),
        (1, 2, "rex ste spi par bra"),
        (2, 4, "tri"),
        (3, 8, "par"),
        (4, 12, "tri"),
        (5, 18, "par"),
        (6, 24, ""),
    ],
)
def test_the_well_ordered_wood_alternates_two_species(size, points, next_in):
    zoo = {"ordered": (["tri", "par"] * 3)[:size]}
    assert winter(zoo) == points
    assert takers(position(zoo, side="winter"), "ordered") == next_in


@pytest.mark.parametrize(
    ("left", "right", "points"),
    [
        ("tri tri", "", 0),
        ("tri", "ste", 0),
        ("tri tri", "tri", 6),
        ("tri ste tri", "ste tri tri tri", 18),
    ],
)
def test_the_lovers_bridge_scores_pairs_with_one_on_each_bank(left, right, points):
    assert winter({"bridge_left": left, "bridge_right": right}) == points
    assert winter({"bridge_left": right, "bridge_right": left}) == points


@pytest.mark.parametrize("bank", ["bridge_left", "bridge_right"])
def test_a_bank_of_the_lovers_bridge_has_no_limit(bank):
    assert takers(position({bank: "tri " * 15}, side="winter"), bank) == EACH_ONCE


def test_the_lookout_counts_the_right_neighbours_zoo_with_its_river():
    left, right = {"bridge_left": "spi " * 5}, {"ordered": "spi tri spi", "river": "spi"}
    assert winter({"lookout": "spi"}, left, right) == 6
    assert scored(right, {"lookout": "spi"}, left, side="winter")["scores"][1] == 6


@pytest.mark.parametrize(("size", "points"), list(enumerate([0, 2, 4, 6, 10, 14, 21])))
def test_the_pyramid_pays_each_dinosaur_by_its_row(size, points):
    assert winter({"pyramid": ["tri", "ste", "tri", "par", "bra", "ste"][:size]}) == points


@pytest.mark.parametrize(
    ("pyramid", "spaces"),
    [
        ("", [1, 2, 3]),
        ("- - tri", [1, 2]),
        ("tri - tri", [2]),
        ("tri ste tri", [4, 5]),
        ("tri ste tri - par", [4]),
        ("tri ste tri bra par", [6]),
        ("tri ste tri bra par tri", []),
    ],
)
def test_a_row_of_the_pyramid_fills_before_the_next_in_any_order(pyramid, spaces):
    free = places(position({"pyramid": pyramid}, side="winter"), "rex")
    assert {place for place in free if "pyramid" in place} == {f"pyramid {n}" for n in spaces}


def test_exactly_the_touching_spaces_of_the_pyramid_must_differ():
    def clash(one, other):
        pyramid = EACH_ONCE.split()
        pyramid[other] = pyramid[one]
        try:
            winter({"pyramid": pyramid})
        except gamenight.GamenightError:
            return True
        return False

    touching = {f"{a}{b}" for b in range(6) for a in range(b) if clash(a, b)}
    assert touching == {"01", "12", "34", "03", "13", "14", "24", "35", "45"}


def test_the_quarantined_dinosaur_must_move_before_scoring_where_a_pens_rule_allows():
    zoo = {"ordered": "ste par", "lookout": "rex", "pyramid": "tri"}
    match = position(zoo, side="winter", hand="tri", die="cafeteria", last_turn=True)
    view = play(match, "place triceratops quarantine")
    assert (view["stage"], match.waiting, view["die"]) == ("quarantine", [0], None)
    assert places(match, "tri") == {"bridge_left", "bridge_right", "pyramid 3", "river"}
    assert len(match.moves(0)) == 4
    assert refusal(match, "place triceratops quarantine") == "the dinosaur has to leave it"
    pens = play(match, "place triceratops pyramid 3")["zoos"][0]["pens"]
    assert pens["quarantine"]["dinosaurs"] == []
    assert match.result.scores[0] == 4 + 1 + 4  # the Wood, a T-Rex bonus and the Pyramid


# The tie-break


def test_a_tie_goes_to_the_fewest_trex_and_is_then_shared():
    rex, tri, ste = ({"river": f"{species} par"} for species in ("rex", "tri", "ste"))
    assert scored(rex, tri)["winners"] == [1]
    assert scored(rex, tri)["verdict"] == "Player 2 wins with 2 points and the fewest T-Rex."
    assert scored(tri, rex, ste, {})["winners"] == [0, 2]
    assert scored(tri, {"river": "rex rex rex"})["winners"] == [1]


# What a player is told


def test_each_move_says_what_it_would_score_now():
    match = position({"sameness": "rex rex", "island": "tri"}, hand="rex tri")
    labels = {move["name"]: move["label"] for move in match.view(0)["moves"]}
    assert labels["place trex sameness"] == "+4 now: T-Rex to Forest of Sameness"
    assert labels["place trex king"].startswith("+8 now")
    assert labels["place triceratops river"] == "-6 now: Triceratops to the river"
    gains = {each["move"]: each["gain"] for each in match.view(0)["placements"]}
    assert gains == {name: int(label.split()[0]) for name, label in labels.items()}


def test_everybody_sees_every_zoos_score_pen_by_pen():
    view = position({}, {"love": "rex rex", "river": "tri"}).view(None)
    zoo = view["zoos"][1]
    assert zoo["pens"]["love"] == {"dinosaurs": ["trex", "trex"], "points": 5, "trex_bonus": 1}
    assert (zoo["river"]["points"], zoo["score"], view["scores"]) == (1, 7, [0, 7, 0])


def test_a_closed_pen_says_why():
    zoo = {"sameness": "ste", "king": "ste", "differences": "rex tri"}
    assert position(zoo, hand="rex tri").view(0)["closed"] == {
        "sameness": "it takes only Stegosaurus",
        "king": "it is full",
        "differences": "it already has T-Rex and Triceratops",
    }
    assert position({"love": "ste"}, die="empty").view(0)["closed"] == {
        "love": "the die asks for an empty pen"
    }


@pytest.mark.parametrize(
    ("zoo", "move", "reason"),
    [
        ({}, "place stegosaurus river", "there is no Stegosaurus in your hand"),
        ({"ordered": "rex"}, "place trex ordered", "the second must be another species than T-Rex"),
        ({"ordered": "par rex"}, "place trex ordered", "it needs a Parasaurolophus next"),
        ({"pyramid": "tri"}, "place trex pyramid 1", "that space is taken"),
        ({"pyramid": "tri"}, "place trex pyramid 4", "the row below must be filled first"),
        ({"pyramid": "rex"}, "place trex pyramid 2", "T-Rex would touch its own species"),
    ],
)
def test_a_refused_move_says_why(zoo, move, reason):
    assert refusal(position(zoo, side="winter", hand="rex tri"), move) == reason


def test_a_pen_of_the_other_season_is_refused():
    assert refusal(position(side="year"), "place trex lookout") == "that pen is on the winter board"
