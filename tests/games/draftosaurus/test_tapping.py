"""The score pad in a browser, without the browser."""

import json

import pytest

import gamenight
from gamenight.engine.errors import GamenightError
from gamenight.engine.registry import find_game, shipped_pack
from gamenight.server.pages import pages_of
from tests.helpers import play_on
from tests.pages import elements

KIND = find_game("draftosaurus")


class Pad:
    def __init__(self, *taps, pack=None):
        self.kept, self.pack = "", pack or shipped_pack(KIND)
        self.tap("", *taps)

    def tap(self, *taps):
        for tap in taps:
            self.kept, self.names, self.shown = KIND.score_pad.tapped(self.pack, self.kept, tap)
        self.scored = self.shown["scored"]

    def offered(self):
        more = {"names": self.names, "named": str, "packs": [], "library": "", "key": ""}
        markup = pages_of(KIND).render("pad.html", **self.shown, **more)
        return {e["data-move"]: e.get("aria-label") for e in elements(markup) if "data-move" in e}


def taps_for(zoo):
    for id, pen in zoo["pens"].items():
        yield from (f"put pens {id} {n} {each}" for n, each in enumerate(pen["dinosaurs"]) if each)
    yield from (f"put river river 0 {each}" for each in zoo["river"]["dinosaurs"])
    for id, pool in zoo["marina"].items():
        yield from [f"put marina {id} 0 plesiosaur"] * pool["plesiosaurs"]
    yield from (f"put aviary {id} 0 pterodactyl" for id, p in zoo["aviary"].items() if p["taken"])


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (5, {"side": "winter", "marina": "b", "aviary": "b"}),
        (3, {"marina": "a", "aviary": "a"}),
    ],
)
@pytest.mark.slow
def test_a_finished_game_tapped_in_scores_as_it_did(players, options):
    *_, match = play_on(gamenight.load("draftosaurus", players, **options).start(3), "greedy")
    pad = Pad(f"players {players}", *(f"{name} {value}" for name, value in options.items()))
    for seat, zoo in enumerate(match.view(None)["zoos"]):
        pad.tap(f"seat {seat}")
        for tap in taps_for(zoo):
            assert tap in pad.offered()
            pad.tap(tap)
    assert (pad.scored["scores"], pad.scored["winners"]) == (
        match.result.scores,
        match.result.winners,
    )
    assert pad.scored["warnings"] == []


def test_a_year_adds_up_its_seasons():
    pad = Pad(
        "side year", "players 2", "put pens king 0 trex", "season 1", "put pens pyramid 1 trex"
    )
    assert pad.scored["scores"] == [7 + 1 + 2 + 1, 0]


def test_each_offer_says_what_it_adds_and_the_rules_shut_the_rest():
    pad = Pad("put pens sameness 0 trex")
    offered = pad.offered()
    assert (
        offered["put pens sameness 1 trex"] == "Put a T-Rex in Forest of Sameness: +2 points now."
    )
    assert "put pens sameness 1 stegosaurus" not in offered
    with pytest.raises(GamenightError, match="it takes only T-Rex"):
        pad.tap("put pens sameness 1 stegosaurus")


def test_a_second_tap_before_the_first_is_drawn_counts_too():
    assert Pad(*["put pens sameness 0 stegosaurus"] * 3).scored["scores"][0] == 8


def test_a_dinosaur_is_taken_back_unless_others_rest_on_it():
    bottom = [
        "put pens pyramid 0 trex",
        "put pens pyramid 1 stegosaurus",
        "put pens pyramid 2 trex",
    ]
    pad = Pad("side winter", *bottom, "put pens pyramid 3 triceratops")
    with pytest.raises(GamenightError, match="Take those back first"):
        pad.tap("take pens pyramid 0 trex")
    takes = [move for move in pad.offered() if move.startswith("take")]
    pad.tap(*reversed(sorted(takes)))
    assert (len(takes), pad.scored["scores"][0]) == (4, 0)


def test_a_setting_touched_by_mistake_loses_nothing():
    pad = Pad(
        "marina a",
        "seat 3",
        "name 3 Zoë  K",
        "put marina lagoon 0 plesiosaur",
        "put pens king 0 trex",
    )
    before = pad.scored
    pad.tap("marina off", "side winter", "players 2", "players 4", "side summer", "marina a")
    assert (pad.scored, pad.names[3]) == (before, "Zoë K")
    pad.tap("clear")
    assert (pad.scored["scores"], pad.names[3]) == ([0] * 4, "Zoë K")


@pytest.mark.parametrize(
    "tap",
    [
        "put pens nowhere 0 trex",
        "put pens king 0 plesiosaur",
        "put marina river 0 trex",
        "put pens",
        "players 9",
        "side autumn",
        "name 7 Ana",
        "name 0 " + "A" * 25,
        "dance",
    ],
)
def test_a_tap_that_the_pad_never_offers_is_refused(tap):
    with pytest.raises(GamenightError):
        Pad(tap)


def test_a_zoo_stops_at_twenty_dinosaurs():
    pad = Pad(*["put river river 0 trex"] * 20)
    assert [move for move in pad.offered() if move.startswith("put")] == []
    assert len(json.loads(pad.kept)["zoos"]["summer 0"]) == 20
