import json
import sys
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamenight
from gamenight.game import shipped_pack
from gamenight.games.draftosaurus.game import Draftosaurus
from tests.games.draftosaurus.positions import typed
from tests.helpers import FIXTURES, SMALL_DRAFTOSAURUS, play_on, refused, run

EXAMPLE = FIXTURES / "tables" / "draftosaurus.json"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(table):
        text = table if isinstance(table, str) else json.dumps(table)
        (tmp_path / "t.json").write_bytes(text.encode())
        return "score", "draftosaurus", "t.json"

    return write


def example(*replacements):
    text = EXAMPLE.read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return text


def test_the_example_scores_31_and_42_pen_by_pen():
    ran = run("score", "draftosaurus", EXAMPLE, "--json")
    scored = json.loads(ran.out)
    assert (scored["scores"], scored["winners"], ran.err) == ([31, 42], [1], "")
    assert {line["id"]: line["points"] for line in scored["score_sheet"]} == {
        "sameness": [8, 18],
        "trio": [7, 0],
        "king": [0, 7],
        "love": [5, 5],
        "differences": [10, 3],
        "island": [0, 7],
        "trex_bonus": [1, 1],
        "river": [0, 1],
    }
    lines = [
        " ".join(line.split()) for line in run("score", "draftosaurus", EXAMPLE).out.split("\n")
    ]
    assert {"Woody Trio 7 0", "Total 31 42", "Player 2 wins with 42 points."} <= set(lines)


@pytest.mark.parametrize(
    "changes",
    [
        [("trex", "RED"), ("triceratops", "Yellow"), ("stegosaurus", "blue")],
        [("spinosaurus", "orange"), ("parasaurolophus", " green "), ("brachiosaurus", "pInk")],
        [("trex", "T-Rex"), ("triceratops", "TRICERATOPS"), ("summer", "Summer")],
        [("trex", "Tyrannosaurus rex"), ("zoos", "Zoos"), ('"side": "summer",', "")],
        [('"side": "summer",', '"side": null, "marina": null,')],
        [("sameness", "Forest of Sameness"), ("love", "LOVE")],
        [('["stegosaurus"]', '"stegosaurus"'), ('["trex", "trex"]', '"red, red"')],
        [('"trio"', '"king": [], "island": null, "river": "", "marina": {}, "trio"')],
        [("\n", "\r\n"), ('{\r\n  "side"', '\ufeff{"side"')],
    ],
)
def test_a_table_as_people_type_it_scores_the_same(changes, write):
    assert run(*write(example(*changes)), "--json") == run(*write(example()), "--json")


def as_typed(view):
    """The zoos of a view, as somebody would copy them from the table."""
    return [
        {key: pen["dinosaurs"] for key, pen in zoo["pens"].items()}
        | {
            "river": zoo["river"]["dinosaurs"],
            "marina": {key: segment["plesiosaurs"] for key, segment in zoo["marina"].items()},
            "aviary": [key for key, space in zoo["aviary"].items() if space["taken"]][::-1],
        }
        for zoo in view["zoos"]
    ]


@pytest.mark.parametrize(
    ("side", "marina", "aviary"), list(product(["summer", "winter"], *[["off", "a", "b"]] * 2))
)
@pytest.mark.parametrize(("players", "bot"), [(2, "greedy"), (5, "random")])
@pytest.mark.slow
def test_a_played_game_copied_to_the_pad_scores_the_same(side, marina, aviary, players, bot, write):
    boards = {"side": side, "marina": marina, "aviary": aviary}
    *_, match = play_on(gamenight.load("draftosaurus", players, **boards).start(1), bot)
    view = match.view(None)
    ran = run(*write(boards | {"zoos": as_typed(view)}), "--json")
    scored = json.loads(ran.out)
    assert ran.err == ""
    assert view["result"] == {"scores": scored["scores"], "winners": scored["winners"]}
    assert scored["score_sheet"] == view["score_sheet"]
    by_seat = zip(*(line["points"] for line in scored["score_sheet"]), strict=True)
    assert list(map(sum, by_seat)) == scored["scores"]


def test_a_full_year_adds_both_seasons_and_players_can_have_names(write):
    summer = json.loads(example(('"trio"', '"name": "Zoë [b]", "trio"')))["zoos"]
    winter = [typed({"ordered": "tri ste " * 3}), typed({"pyramid": "- tri"})]
    out = run(*write({"side": "year", "summer": summer, "winter": winter})).out
    lines = {" ".join(line.split()) for line in out.splitlines()}
    assert {"Summer 31 42", "Winter 24 2", "Total 55 44", "Zoë [b] wins with 55 points."} <= lines


@pytest.mark.parametrize(
    ("names", "players"),
    [
        (["Sam", "S\u0430m"], ["Sam (1)", "S\u0430m (2)"]),
        (["Ian", "lan"], ["Ian (1)", "lan (2)"]),
        (["Player 2", None], ["Player 2 (1)", "Player 2 (2)"]),
        (["\u200b", " "], ["Player 1", "Player 2"]),
        (["\u3164", "\u3164"], ["Player 1", "Player 2"]),
    ],
)
def test_names_that_look_alike_are_told_apart_and_a_blank_one_is_none(write, names, players):
    scored = json.loads(run(*write({"zoos": [{"name": name} for name in names]}), "--json").out)
    assert scored["players"] == players
    assert scored["verdict"] == "{} and {} share the win with 0 points.".format(*players)


def test_the_pad_scores_with_an_owners_pack(write):
    zoos = [{"paddock": ["red", "red"], "marina": {"pond": 2}}, {"marina": {"Pond": None}}]
    words = write({"marina": "a", "zoos": zoos})
    ran = run(*words, "--pack", SMALL_DRAFTOSAURUS, "--json")
    assert json.loads(ran.out)["scores"] == [5 + 1 + 8, 0]


def test_the_pad_says_when_it_scores_with_stand_in_faces(write):
    assert "stand-ins" in run(*write({"aviary": "a", "zoos": [{}, {}]})).out
    assert "stand-ins" not in run(*write({"zoos": [{}, {}]})).out


@pytest.mark.parametrize(
    ("side", "zoo", "fault"),
    [
        (
            "summer",
            {"sameness": "tri tri rex"},
            "Forest of Sameness (sameness): dinosaur 3 cannot be a T-Rex: it takes only Tricera",
        ),
        ("summer", {"sameness": "tri " * 7}, "(sameness): 7 given, and it holds 6."),
        ("summer", {"trio": "tri " * 4}, "Woody Trio (trio): 4 given, and it holds 3."),
        ("summer", {"king": "tri tri"}, "(king): 2 given, and it holds 1."),
        ("summer", {"love": "tri " * 7}, "(love): 7 given, and it holds 6."),
        ("summer", {"differences": "tri ste tri"}, "it already has Triceratops."),
        ("summer", {"island": "ple"}, "(island): dinosaur 1 cannot be a Plesiosaur: no pen takes"),
        ("summer", {"trio": "pte"}, "(trio): dinosaur 1 cannot be a Pterodactyl: no pen takes"),
        ("summer", {"trio": "stegosaurs"}, 'species "stegosaurs". Did you mean "stegosaurus"?'),
        ("summer", {"trio": "purple"}, '(trio): unknown species "purple". Use a colour, or'),
        ("summer", {"trio": [3]}, "(trio): unknown species 3."),
        ("summer", {"trio": 3}, "(trio): must be a list in [brackets], not 3."),
        ("summer", {"samness": "tri"}, ': unknown pen "samness". Did you mean "sameness"?'),
        ("summer", {"Forest": "tri"}, ': unknown pen "Forest". Did you mean "sameness"?'),
        ("winter", {"Lovers Bridge": "tri"}, 'Did you mean "bridge_left" or "bridge_right"?'),
        ("winter", {"pyramid": [["red"], []]}, "Remove the inner brackets."),
        ("summer", {"pyramid": "tri"}, 'is a pen of the winter board. Set "side": "winter"'),
        ("summer", {"king": "tri", "KING": "tri"}, '"king" is given twice.'),
        ("summer", {"river": "tri " * 21}, "river: 21 given, and the limit is 20."),
        ("summer", {"name": 7}, "name: must be a word or a few, up to 60 characters, not 7."),
        ("winter", {"ordered": "tri tri"}, "(ordered): dinosaur 2 cannot be a Triceratops"),
        ("winter", {"ordered": "tri ste par"}, "it needs a Triceratops next."),
        ("winter", {"pyramid": "tri ste par ste"}, "(pyramid): space 4 cannot be a Stegosaurus"),
        ("winter", {"pyramid": "tri - par bra"}, "the row below must be filled first."),
        ("winter", {"pyramid": "- - - - - - tri"}, "(pyramid): 7 given, and it holds 6."),
        ("winter", {"quarantine": "tri"}, "(quarantine): its dinosaur moves before the scoring."),
        ("summer", {"marina": {"Lagon": 1}}, 'marina: unknown segment "Lagon". Did you mean'),
        ("summer", {"marina": {"Lagoon": -1}}, "Lagoon: must be a number from 0 to 20, not -1."),
        ("summer", {"marina": {"Lagoon": 1, "lagoon": 1}}, '"lagoon" is given twice.'),
        ("summer", {"marina": ["Lagoon"]}, 'in each segment, as in {"Estuary": 2}.'),
        ("summer", {"aviary": "summit"}, "aviary, Summit: mountain 3 needs a Pterodactyl on"),
        ("summer", {"aviary": "ledge Ledge"}, 'aviary: "Ledge" is given twice.'),
        ("summer", {"aviary": "cave"}, 'aviary: unknown space "cave". Use "Updraft"'),
    ],
)
def test_a_zoo_that_breaks_a_rule_is_refused_by_player_and_place(side, zoo, fault, write):
    table = {"side": side, "marina": "a", "aviary": "a", "zoos": [{}, typed(zoo)]}
    (line,) = refused(*write(table)).splitlines()
    assert line.startswith("t.json: Player 2")
    assert fault in line


# Python points at the comma itself from 3.13, and before that at what follows it.
SPARE_COMMA = "line 16, column 24" if sys.version_info >= (3, 13) else "line 17, column 5"


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ("", "line 1, column 1: not valid JSON"),
        (example(('["trex"]', '["trex"],')), f"{SPARE_COMMA}: not valid JSON"),
        ("[]", "must be a table of keys and values, in {braces}, not a list."),
        ("[" * 100_000, "nested far too deep"),
        (" " * 2**20 + "{}", "over the limit of 1 MB for a table."),
        ({}, '"zoos" is missing.'),
        ({"zoos": [{}]}, "zoos: only 1 given. Give at least 2."),
        ({"zoos": [{}] * 6}, "zoos: 6 given, and the limit is 5."),
        ({"zoos": [{}, 3]}, "zoo 2: must be a table"),
        ({"zoos": [{}, {}], "sid": "winter"}, 'unknown key "sid". Did you mean "side"?'),
        ({"zoos": [{}, {}], "side": "wintr"}, 'unknown side "wintr". Did you mean "winter"?'),
        ({"zoos": [{}, {}], "side": "year"}, '"zoos" does not go with this side.'),
        ({"side": "year", "summer": [{}, {}]}, '"winter" is missing.'),
        ({"side": "year", "summer": [{}] * 3, "winter": [{}] * 2}, "winter: 3 played in summer."),
        (
            {"side": "year", "summer": [{"name": "A"}, {}], "winter": [{"name": "B"}, {}]},
            'winter, Player 1 (A), name: it was not "B" in summer.',
        ),
        (
            {"side": "year", "summer": [{"name": "A"}, {}], "winter": [{}, {"name": "a"}]},
            'winter, Player 2, name: another seat is "a".',
        ),
        ({"zoos": [{"river": "plesiosaur"}, {}]}, 'needs its expansion. Add "marina": "a" or "b"'),
        ({"zoos": [{"aviary": ["ledge"]}, {}]}, 'needs its expansion. Add "aviary": "a" or "b"'),
        (example(('"river"', '"love"')), 'Player 2: "love" is given twice.'),
        (example(('"zoos"', '"side": "winter", "zoos"')), '"side" is given twice. Remove one.'),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_table_file_is_refused(table, fault, write):
    assert fault in refused(*write(table))


def test_all_faults_are_listed_at_once_and_quote_text_harmlessly(write):
    zoos = [{"name": "A\x1b[2J", "king": ["x\x07"], "trio": "y"}, typed({"island": "tri tri"})]
    faults = refused(*write({"zoos": zoos, "colour": 1})).splitlines()
    assert len(faults) == 4
    assert (
        'Player 1 (A\ufffd[2J), King of the Jungle (king): unknown species "x\ufffd"' in faults[1]
    )


@pytest.mark.parametrize(
    ("boards", "zoo", "warning"),
    [
        ({}, {"river": "tri"}, "Player 1: 1 dinosaur, where a whole game gives 12."),
        ({}, {"river": "tri ste " * 7}, "Player 1: 14 dinosaurs, where a whole game gives 12."),
        ({"marina": "a"}, {"river": "tri ste " * 6}, "12 dinosaurs, where a whole game gives 14."),
        ({"aviary": "a"}, {"aviary": "low_nest ledge"}, "gives 13, with 1 Egg hatched."),
        ({}, {"river": "rex " * 12}, "T-Rex is in the zoos 12 times, and the bag for 2 players"),
        ({"marina": "a"}, {"marina": {"Lagoon": 1}}, "to Estuary, but no T-Rex or Spinosaurus is"),
    ],
)
def test_a_wrong_number_of_dinosaurs_is_only_a_warning(boards, zoo, warning, write):
    ran = run(*write(boards | {"zoos": [typed(zoo), {}]}), "--json")
    assert (ran.code, json.loads(ran.out)["winners"]) == (0, [0])
    assert warning in ran.err


WORDS = ["side", "zoos", "summer", "winter", "year", "marina", "aviary", "a", "name", "pyramid"]
WORDS += ["king", "river", "red", "plesiosaur", "ledge", "lagoon", ""]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=8,
)
ANY_ZOOS = st.lists(st.dictionaries(st.sampled_from(WORDS), ANY_JSON, max_size=2), max_size=3)


@settings(max_examples=150)
@given(ANY_ZOOS, st.dictionaries(st.sampled_from(WORDS), ANY_JSON, max_size=1))
def test_any_json_is_scored_or_refused(zoos, more):
    table = {"marina": "a", "aviary": "a", "zoos": zoos} | more
    try:
        outcome = Draftosaurus.score_pad().score(table, "t", shipped_pack(Draftosaurus))["verdict"]
    except gamenight.GamenightError as error:
        outcome = str(error)
    assert outcome.startswith("t: ") or " with " in outcome
