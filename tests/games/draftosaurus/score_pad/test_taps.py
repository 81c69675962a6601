"""The score pad in a browser, without the browser."""

import json
import random
from collections import Counter
from urllib.parse import parse_qs

import pytest

import gamenight
from gamenight.common.errors import GamenightError
from gamenight.game import shipped_pack
from gamenight.hooks.score_pad import UnreadablePad
from gamenight.plugins.games import find_game
from gamenight.plugins.pack_files import pack_or_shipped
from tests.helpers import FIXTURES, SMALL_DRAFTOSAURUS, play_on

KIND = find_game("draftosaurus")


class Pad:
    """`put PLACE SPECIES`, `take PLACE SPECIES` and `view ZOO` touch what is drawn."""

    def __init__(self, *touches, kept=""):
        self.kept, self.view, self.pack = kept, "", shipped_pack(KIND)
        self.touch("", *touches)

    def touch(self, *touches):
        for touch in touches:
            verb, _, rest = touch.partition(" ")
            if verb == "view":
                self.view, touch = rest, ""
            self.send(self.drawn(touch)[0] if verb in ("put", "take") else touch)

    def send(self, *taps):
        for tap in taps:
            tapped = KIND.score_pad().tapped(self.pack, self.kept, tap, self.view)
            self.kept, self.view, self.names, self.shown = tapped
        self.scored, self.aside = self.shown["scored"], self.shown["aside"]
        self.scores = self.scored["scores"]

    def offered(self):
        """Each tap on the boards, with its label."""
        zoo = self.shown["zoo"]
        places = [*zoo.pens.values(), zoo.river, *zoo.segments.values()]
        slots = [slot for place in places for slot in place.slots]
        slots += [perch.slot for perch in zoo.perches.values()]
        puts = {offer.move: offer.label for slot in slots for offer in slot.offers}
        return puts | dict(slot.piece.taken_back_by for slot in slots if slot.piece)

    def drawn(self, touch):
        verb, place, species, *space = touch.split()
        return [
            tap
            for tap in self.offered()
            if tap.startswith(verb) and tap.split()[-4:-1:2] == [place, species]
            if space in ([], [tap.split()[-3]])
        ]

    def entries(self):
        zoos = json.loads(self.kept)["zoos"]
        return {number: (key, each) for key, zoo in zoos.items() for number, each in zoo.items()}


def touches_for(zoo):
    for id, pen in zoo["pens"].items():
        for space, each in enumerate(pen["dinosaurs"]):
            if each:
                yield f"put {id} {each} {space if id == 'pyramid' else 0}"
    yield from (f"put river {each}" for each in zoo["river"]["dinosaurs"])
    for id, pool in zoo["marina"].items():
        yield from [f"put {id} plesiosaur"] * pool["plesiosaurs"]
    yield from (f"put {id} pterodactyl" for id, perch in zoo["aviary"].items() if perch["taken"])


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
        pad.touch(f"view {options.get('side', 'summer')} {seat}", *touches_for(zoo))
    assert (pad.scores, pad.scored["winners"]) == (match.result.scores, match.result.winners)
    assert pad.scored["warnings"] == pad.aside == []


def test_a_year_adds_up_its_seasons():
    pad = Pad("side year", "players 2", "put king trex", "view winter 0", "put pyramid trex")
    assert pad.scores == [7 + 1 + 2 + 1, 0]


def test_each_offer_says_what_it_adds_and_the_rules_shut_the_rest():
    pad = Pad()
    [too_late] = pad.drawn("put sameness stegosaurus")
    pad.touch("put sameness trex")
    [second] = pad.drawn("put sameness trex")
    assert pad.offered()[second] == "Put a T-Rex in Forest of Sameness: +2 points now."
    assert pad.drawn("put sameness stegosaurus") == []
    with pytest.raises(GamenightError, match="it takes only T-Rex"):
        pad.send(too_late)


def test_a_second_tap_before_the_first_is_drawn_counts_too():
    pad = Pad()
    pad.send(*pad.drawn("put sameness stegosaurus") * 3)
    assert pad.scores[0] == 8


@pytest.mark.parametrize("place", ["love", "river"])
def test_each_erasure_takes_its_own_dinosaur_however_the_rest_have_moved_up(place):
    pad = Pad(*[f"put {place} trex"] * 3)
    first, second, _ = pad.drawn(f"take {place} trex")
    pad.send(first, first)
    assert list(pad.entries()) == ["2", "3"]
    pad.send(second)
    assert list(pad.entries()) == ["3"]


def test_the_eraser_tells_like_dinosaurs_in_a_pyramid_apart():
    pad = Pad("side winter", "put pyramid trex 2", "put pyramid trex 0")
    pad.send(pad.drawn("take pyramid trex")[0])
    assert [entry[2] for _, entry in pad.entries().values()] == [2]


def test_a_tap_goes_to_the_zoo_and_the_board_that_it_was_drawn_on():
    pad = Pad("side year", "aviary b", "view winter 3")
    [tap] = pad.drawn("put pink_crag pterodactyl")
    pad.touch("side summer", "players 2", "aviary a", "view summer 1")
    pad.send(tap)
    assert (pad.view, pad.aside) == ("summer 1", [(3, 1, "the pad is set to 2 players")])
    pad.touch("side year", "players 4", "aviary b", "view winter 3")
    assert (pad.shown["counts"], pad.aside) == ([0, 0, 0, 1], [])


def test_a_dinosaur_is_taken_back_unless_others_rest_on_it():
    species = ["trex", "stegosaurus", "trex", "triceratops"]
    pad = Pad("side winter", *(f"put pyramid {each} {n}" for n, each in enumerate(species)))
    with pytest.raises(GamenightError, match="Take those back first"):
        pad.touch("take pyramid trex 0")
    pad.touch(*(f"take pyramid {each}" for each in reversed(species)))
    assert pad.entries() == {}


@pytest.mark.parametrize(
    ("away", "back", "count", "why"),
    [
        ("aviary a", "aviary b", 3, "face B of the Aviary is not in use"),
        ("aviary off", "aviary b", 3, "the Aviary is not in use"),
        ("marina b", "marina a", 1, "face A of the Marina is not in use"),
        ("marina off", "marina a", 2, "the Marina is not in use"),
        ("side winter", "side summer", 5, "the summer board is not in use"),
        ("players 2", "players 4", 5, "the pad is set to 2 players"),
    ],
)
def test_a_change_of_set_up_puts_entries_aside_until_it_is_changed_back(away, back, count, why):
    pad = Pad("marina a", "aviary b", "view summer 3", "put lagoon plesiosaur")
    pad.touch(*(f"put {id} pterodactyl" for id in ("pink_crag", "high_nest", "summit")))
    pad.touch("put river plesiosaur")
    assert pad.scores == [0, 0, 0, 5 + 7 + 1]
    pad.touch(away, "put river trex", "take river trex")
    assert pad.aside == [(3, count, why)]
    pad.touch(back)
    assert (pad.scores, pad.aside) == ([0, 0, 0, 13], [])


def test_emptying_the_zoos_keeps_the_names():
    pad = Pad("name 3 Zoë  K", "put king trex", "side winter", "clear")
    assert (pad.entries(), pad.names[3]) == ({}, "Zoë K")


def test_names_that_look_alike_are_told_apart_and_a_blank_one_is_none():
    pad = Pad("players 5", "name 0 Sam", "name 1 \u200b", "name 2 S\u0430m ", "name 3 Player 5")
    assert pad.names == ["Sam (1)", "Player 2", "S\u0430m (3)", "Player 5 (4)", "Player 5 (5)"]


SETTINGS = {
    "players": ["2", "3", "5"],
    "side": ["summer", "winter", "year"],
    "marina": ["off", "a", "b"],
    "aviary": ["off", "a", "b"],
    "pack": ["shipped", "small", "altered"],
}


def packs():
    """The altered one has the shipped pens' ids, each with the rule of another."""
    altered = shipped_pack(KIND).model_dump()
    for pens in (altered["summer"]["pens"], altered["winter"]["pens"]):
        for pen, id in zip(pens, [pen["id"] for pen in reversed(pens)], strict=True):
            pen["id"] = id
    return {
        "shipped": shipped_pack(KIND),
        "small": pack_or_shipped(SMALL_DRAFTOSAURUS, KIND),
        "altered": KIND.pack_form.model_validate(altered),
    }


@pytest.mark.parametrize("seed", range(6))
def test_only_the_eraser_removes_an_entry_and_changing_back_restores_the_score(seed):
    lots, pad, by_name = random.Random(seed), Pad(), packs()
    set_up, seen = {}, Counter()

    def change(**settings):
        set_up.update(settings)
        pad.pack = by_name[set_up["pack"]]
        pad.send(*(f"{key} {value}" for key, value in settings.items() if key != "pack"), "")

    def counted():
        return sum(sum(zoo.census) for zoos in pad.shown["pad_zoos"].seasons for zoo in zoos)

    def tap_something():
        before, stood = pad.entries(), counted()
        verb = lots.choice(["put", "put", "put", "take"])
        taps = [tap for tap in pad.offered() if tap.startswith(verb)]
        if not taps:
            return
        part = lots.choice(sorted({tap.split()[-5] for tap in taps}))
        tap = lots.choice([tap for tap in taps if tap.split()[-5] == part])
        try:
            pad.send(tap)
        except GamenightError:
            assert verb == "take"  # others rest on it
            return
        seen[verb] += 1
        if verb == "take":
            del before[tap.split()[5]]
            assert (pad.entries(), counted() >= stood - 1) == (before, True)
        else:
            [(_, (key, _))] = [each for each in pad.entries().items() if each[0] not in before]
            assert before.items() < pad.entries().items()
            assert (key, counted() > stood) == (pad.view, True)

    change(**{key: lots.choice(values) for key, values in SETTINGS.items()})
    for _ in range(10):
        pad.touch(f"view {lots.choice(['summer', 'winter'])} {lots.choice([0, 0, 2])}")
        for _ in range(5):
            tap_something()
        home, scored, entries = dict(set_up), pad.scored, pad.entries()
        away = {key: lots.choice(SETTINGS[key]) for key in lots.sample(sorted(SETTINGS), 2)}
        change(**away)
        assert pad.entries() == entries
        assert counted() + sum(each.dinosaurs for each in pad.aside) == len(entries)
        seen["aside"] += bool(pad.aside)
        # A dinosaur that comes and goes meanwhile makes no difference.
        for tap in pad.drawn("put river trex"):
            pad.send(tap)
            pad.send(pad.drawn("take river trex")[-1])
        change(**{key: home[key] for key in away})
        assert (pad.scored, pad.entries()) == (scored, entries)
        change(**away)
    assert min(seen[each] for each in ("put", "take", "aside")) > 0


def test_a_pad_from_the_first_release_opens_whole():
    [stored] = json.loads((FIXTURES / "pads/local-storage-0.1.0.json").read_bytes()).values()
    pad = Pad(kept=parse_qs(stored)["kept"][0])
    assert (pad.names, pad.scores, len(pad.entries())) == (["Zoë", "Sam"], [16, 20], 16)
    pad.touch("put river trex", "aviary b", "players 3")
    assert (pad.scores, pad.aside) == ([23 + 1, 20, 7], [])


@pytest.mark.parametrize(
    "kept",
    [
        '{"zoos": {"sum',
        "[]",
        '{"later": 1}',
        '{"zoos": {"summer 0": {"1": ["river", "", 0, "x"]}}}',
    ],
)
def test_a_pad_that_cannot_be_read_is_not_taken_for_a_new_one(kept):
    with pytest.raises(UnreadablePad):
        Pad(kept=kept)


@pytest.mark.parametrize(
    "tap",
    [
        "put summer 0 off off pens nowhere 0 trex any",
        "put summer 0 a off pens king 0 plesiosaur any",
        "put summer 0 a off marina river 0 trex a",
        "put summer 7 off off pens king 0 trex any",
        "put year 0 off off pens king 0 trex any",
        "put pens king 0 trex",
        "players 9",
        "side autumn",
        "name 7 Ana",
        "name 0 " + "A" * 25,
        "dance",
    ],
)
def test_a_tap_that_the_pad_never_offers_is_refused(tap):
    with pytest.raises(GamenightError):
        Pad().send(tap)


def test_a_zoo_stops_at_twenty_dinosaurs():
    pad = Pad(*["put river trex"] * 20)
    assert [tap for tap in pad.offered() if tap.startswith("put")] == []
    assert len(pad.entries()) == 20


def test_the_verdict_and_the_warnings_have_the_players_names():
    pad = Pad("players 2", "name 0 Player 2", "name 1 Zoë", "put king trex")
    assert pad.scored["verdict"] == "Player 2 wins with 8 points."
    assert pad.scored["warnings"] == [
        "Player 2: 1 dinosaur, where a whole game gives 12.",
        "Zoë: 0 dinosaurs, where a whole game gives 12.",
    ]
