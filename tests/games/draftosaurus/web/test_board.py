"""The board that a browser is sent."""

import re

import pytest

import gamenight
from tests.games.draftosaurus.big_pack import write_big_pack
from tests.games.draftosaurus.positions import play, position
from tests.helpers import play_on
from tests.pages import drawn, elements, labels, values_of


def board(match, seat=0):
    return drawn(match.game, match.view(seat))


def lit(markup):
    return {each["data-move"]: each for each in elements(markup) if "data-move" in each}


def refused(markup, species):
    """What says why while that species is picked up."""
    return [
        each["aria-label"]
        for each in elements(markup)
        if "data-why" in each and each.get("data-when", species) == species
    ]


def origins(markup):
    return {
        each["data-piece"]: each["data-from"].split("|")
        for each in elements(markup)
        if "data-from" in each
    }


def test_a_pen_is_lit_for_one_species_and_says_why_to_another():
    markup = board(position({"sameness": "ste ste"}, hand="ste tri"))
    target = lit(markup)["place stegosaurus sameness"]
    assert target["data-when"] == "stegosaurus"
    assert target["aria-label"] == "Put the Stegosaurus in Forest of Sameness: +4 points now."
    assert refused(markup, "stegosaurus") == []
    assert refused(markup, "triceratops") == ["Forest of Sameness: it takes only Stegosaurus."]


def test_pens_that_the_die_shuts_say_so_before_anything_is_picked_up():
    assert refused(board(position(die="woodland")), "") == [
        f"{pen}: the die asks for a woodland pen."
        for pen in ("Meadow of Differences", "Prairie of Love", "Solitary Island")
    ]


@pytest.mark.parametrize(("river", "marked"), [("ple", ["T-Rex"]), ("", [])])
def test_a_dinosaur_is_marked_if_it_would_open_a_bridge_for_a_plesiosaur(river, marked):
    markup = board(position({"river": river}, hand="rex ste", marina="a"))
    assert [text for text in labels(markup) if "which opens" in text] == [
        f"Pick up a {name}, which opens the bridge to Estuary" for name in marked
    ]
    assert markup.count('class="opens"') == markup.count('class="would-open"') == len(marked)


def tallies(markup):
    return re.findall(r'class="tally"(?: data-when="(\w+)")?>.*?</svg>([^<]*)', markup)


def test_the_king_of_the_jungle_compares_each_species_with_the_rival_who_has_most():
    match = position({"love": "tri"}, {"river": "tri"}, {"trio": "tri tri tri"}, hand="tri ste")
    assert tallies(board(match)) == [
        ("triceratops", "2 here, top rival 3"),
        ("stegosaurus", "1 here, top rival 0"),
    ]
    play(match, "place stegosaurus king")
    assert tallies(board(match)) == [("", "1 here, top rival 0")]


def test_the_lookout_counts_the_zoo_that_scores_it():
    match = position({}, {"river": "tri"}, {"river": "tri tri"}, hand="tri", side="winter")
    assert tallies(board(match)) == [("triceratops", "2 on your right")]
    assert "+4 points" in lit(board(match))["place triceratops lookout"]["aria-label"]


def test_a_full_year_names_its_season_and_keeps_summers_zoos_in_winter():
    def clock():
        return re.search(r'class="clock"[^>]*>(?:<b>(\w+))?', board(match))[1]

    match = position({"trio": "tri tri tri"}, hand="ste", last_turn=True, side="year")
    assert clock() == "Summer"
    assert "summer" not in values_of(board(match), "data-pane")
    view = play(match, "place stegosaurus river")
    assert clock() == "Winter"
    assert [zoo["score"] for zoo in view["earlier_seasons"][0]["zoos"]] == [8, 1, 1]
    assert "Woody Trio: 3 \N{MULTIPLICATION SIGN} Triceratops; 7 points." in labels(board(match))
    match = position()
    assert clock() is None


def test_summers_dinosaurs_are_not_taken_for_winters():
    match = position(hand="ste", last_turn=True, side="year")
    play(match, "place stegosaurus river")
    match_pieces = values_of(board(match), "data-piece")
    assert "summer0:river:stegosaurus0" in match_pieces
    assert "0:river:stegosaurus0" not in match_pieces


def test_the_tab_key_reaches_every_place_of_ones_own_zoo():
    markup = board(position(marina="a", aviary="a"))
    stops = [each.get("aria-label", "") for each in elements(markup) if each.get("tabindex") == "0"]
    for place in ("Woody Trio: empty", "River: empty", "Summit, on mountain 3"):
        assert sum(label.startswith(place) for label in stops) == 1
    for piece in ("You rolled the die", "The bridge to Lagoon", "Lagoon: empty", "Mountain 2 is"):
        assert any(label.startswith(piece) for label in stops)


def test_the_pyramid_is_played_by_space():
    markup = board(position({"pyramid": "rex"}, hand="rex", side="winter"))
    assert [move for move in lit(markup) if "pyramid" in move] == ["place trex pyramid 3"]
    assert refused(markup, "trex") == ["Pyramid: T-Rex would touch its own species."]


def test_a_closed_mountain_says_what_opens_it():
    markup = board(position(hand="pte rex", aviary="a"))
    assert "opens mountain 2" in lit(markup)["place pterodactyl ledge"]["aria-label"]
    assert "Summit: it needs a Pterodactyl on mountain 2 first." in refused(markup, "pterodactyl")


def test_a_secret_pick_is_a_ghost_for_its_seat_and_nothing_to_the_others():
    match = position(hand="rex tri")
    before = [board(match, seat) for seat in (1, None)]
    match.play(0, "place trex king")
    assert "Your pick, still secret: T-Rex to King of the Jungle." in labels(board(match))
    assert "held-trex" not in values_of(board(match), "data-piece")
    assert [board(match, seat) for seat in (1, None)] == before


def test_only_hands_that_the_seat_has_held_are_shown():
    def hands(seat):
        return [text for text in labels(board(match, seat)) if text.startswith("In hand")]

    match = position(hand="rex tri tri")
    play(match, "place trex king")
    assert hands(0) == ["In hand: 2 \N{MULTIPLICATION SIGN} Triceratops.", "In hand: 2 unseen."]
    assert hands(None) == ["In hand: 2 unseen."] * 3


def test_dinosaurs_and_hands_glide_from_where_they_were():
    match = position(hand="rex tri tri")
    before = set(values_of(board(match), "data-piece"))
    play(match, "place trex king")
    starts = {
        key: next(origin for origin in froms if origin in before)
        for key, froms in origins(board(match)).items()
        if key not in before
    }
    assert starts == {"0:king:0": "held-trex", "1:river:trex0": "hand-1", "2:river:trex0": "hand-2"}


def test_eggs_show_their_species_only_when_face_up():
    for open_eggs in (False, True):
        markup = board(position(eggs="bra bra", aviary="a", open_eggs=open_eggs))
        assert ("The Egg holds a Brachiosaurus" in markup) == open_eggs


def test_a_hatchling_is_picked_up_at_once():
    match = position({"aviary": "ledge"}, hand="pte rex", eggs="bra ste", aviary="a")
    play(match, "place pterodactyl low_nest")
    picks = [each for each in elements(board(match)) if "data-pick" in each]
    assert [(p["data-pick"], "data-pick-at-once" in p) for p in picks] == [("brachiosaurus", True)]


def test_plesiosaurs_are_sent_from_the_marina():
    match = position({"river": "ple ple"}, hand="rex tri", marina="a")
    play(match, "place trex king")
    assert {move: each["aria-label"] for move, each in lit(board(match)).items()} == {
        "stay": "Let no Plesiosaur swim to Estuary.",
        "swim 1": "Send 1 Plesiosaur to Estuary: +1 point now.",
        "swim 2": "Send 2 Plesiosaurs to Estuary: +2 points now.",
    }


def test_a_view_without_moves_lights_nothing():
    match = position(die="woodland")
    markup = drawn(match.game, match.view(0) | {"moves": []})
    assert not [each for each in elements(markup) if each.get("role") == "button"]


def test_a_pack_at_its_limits_is_playable_and_its_text_stays_text(tmp_path):
    game = gamenight.load("draftosaurus", 2, pack=write_big_pack(tmp_path), marina="a", aviary="a")
    for match in play_on(game.start(1), "random", 1):
        markup = board(match)
        assert set(lit(markup)) == set(match.moves(0))
        assert '<i x="' not in markup
    assert '<i x="' not in drawn(game, match.view(0), "sheet.html")


def test_a_pack_may_name_things_as_python_names_a_dicts_methods(tmp_path):
    text = gamenight.load("draftosaurus").shipped_pack_text()
    for old, new in (("Ledge", "items"), ("trio", "get"), ("love", "items"), ("Open Sea", "items")):
        text = text.replace(f'"{old}"', f'"{new}"')
    (tmp_path / "pack.toml").write_text(text, encoding="utf-8")
    game = gamenight.load("draftosaurus", 3, tmp_path / "pack.toml", marina="a", aviary="a")
    *_, match = play_on(game.start(1))
    assert any(label.startswith("items, on mountain 1") for label in labels(board(match)))
    assert "Woody Trio" in drawn(game, match.view(0), "sheet.html")


@pytest.mark.parametrize("face", ["a", "b"])
def test_a_closed_mountain_names_only_the_mountains_that_can_open_it(face):
    markup = board(position(hand="pte", aviary=face))
    assert "High Nest: it needs a Pterodactyl on mountain 1 first." in refused(
        markup, "pterodactyl"
    )


def test_a_mountain_says_that_it_opens_only_those_beyond_it():
    flags = [text for text in labels(board(position(aviary="a"))) if text.startswith("Mountain")]
    assert flags == [
        "Mountain 1 is open. A Pterodactyl here opens mountain 2.",
        "Mountain 2 is closed. A Pterodactyl here opens mountain 3.",
        "Mountain 3 is closed.",
    ]


@pytest.mark.parametrize(
    ("species", "why"),
    [
        ("plesiosaur", "no pen takes a Plesiosaur, which goes in the river"),
        ("pterodactyl", "no pen takes a Pterodactyl, which goes on a mountain or in the river"),
    ],
)
def test_every_pen_says_where_a_plesiosaur_or_a_pterodactyl_goes(species, why):
    match = position({"king": "tri"}, hand="rex ple pte", die="woodland", marina="a", aviary="a")
    pens = [pen["name"] for pen in match.view(0)["board"]["pens"].values()]
    said = [text for text in refused(board(match), species) if text.startswith(tuple(pens))]
    assert sorted(said) == sorted(f"{pen}: {why}." for pen in pens)


def test_a_landing_tells_its_points_once():
    label = lit(board(position(hand="pte", aviary="a")))["place pterodactyl ledge"]["aria-label"]
    assert label == "Put the Pterodactyl on Ledge: +3 points now; opens mountain 2."


def test_only_a_loss_is_marked_as_one():
    markup = board(position({"island": "tri"}, hand="tri ste"))
    gains = re.findall(r'<b( class="loss")?>([+-]\d+)</b>', markup)
    assert {gain for mark, gain in gains if mark} == {"-5", "-6", "-7"}
    assert all(gain.startswith("+") for mark, gain in gains if not mark)


def test_a_pens_badge_has_the_points_of_its_line_on_the_sheet_and_the_bonus_beside_them():
    zoo = {"differences": "rex tri ste"}
    match = position(zoo, zoo, hand="bra", last_turn=True)
    view = play(match, "place brachiosaurus river")
    sheet = {line["id"]: line["points"][:2] for line in view["score_sheet"]}
    assert (sheet["differences"], sheet["trex_bonus"]) == ([6, 6], [1, 1])
    assert re.findall(r">(\d+)<small>(\+\d+)</small>", board(match)) == [("6", "+1")] * 2


@pytest.mark.parametrize(("seat", "whose"), [(0, "your"), (None, "on the")])
def test_neighbours_are_marked_with_where_they_sit(seat, whose):
    tags = re.findall(r'class="side-tag"[^>]*>([^<]*)<', board(position(players=4), seat))
    assert tags == [f"{whose} left", f"{whose} right"]


def test_the_style_sheet_dims_nothing_with_a_filter_which_safari_ignores_inside_an_svg():
    style = gamenight.load("draftosaurus").look().file("table.css").read_text(encoding="utf-8")
    assert not re.search(r"\bfilter:(?! none)", style)


def test_a_discard_glides_from_the_hand_that_it_left():
    match = position(players=2)
    play(match, "place trex king")
    match.play(0, "discard stegosaurus")
    assert origins(board(match))["out-pick"] == ["held-stegosaurus"]
    match.play(1, "discard spinosaurus")
    starts = origins(board(match))
    assert (starts["out-stegosaurus0"][-1], starts["out-spinosaurus0"]) == ("hand-0", ["hand-1"])
