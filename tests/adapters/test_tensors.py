"""That each tensor says what the view says."""

import numpy as np
import pytest

import gamenight
from gamenight.engine.encoding import Encoding, Tensor
from gamenight.games.draftosaurus.rules.dinosaurs import SPECIES
from tests.helpers import ROOT, play_on

pytestmark = pytest.mark.slow


def parts(match, seat):
    """In the game's own amounts."""
    game = match.game
    shares = game.arrays.parts_of(match.seat(seat).tensor())
    return {
        part.name: np.rint(shares[part.name] * part.most).astype(int).tolist()
        for part in game.encoding.parts
    }


def marked(row):
    return np.flatnonzero(row).tolist()


def positions(name, players, seat, **options):
    for match in play_on(gamenight.load(name, players, **options).start(6), "greedy", 6):
        yield match, match.view(seat), parts(match, seat)


def test_survival_park():
    for _, view, told in positions("survival-park", 1, 0):
        assert told["health"] == [view["health"]]
        assert told["supplies"] == [view["hideouts"], view["ammo"], view["fuel"]]
        face_up = [sector for sector in view["row"] if sector["card"]]
        assert [row.index(1) + 1 for row in told["row"] if any(row)] == [s["card"] for s in face_up]
        assert told["row_damage"][: len(face_up)] == [sector["damage"] for sector in face_up]
        assert marked(told["hand"]) == sorted(card["card"] - 1 for card in view["hand"])
        assert marked(told["deck_may_hold"]) == [card - 1 for card in view["deck_may_hold"]]


@pytest.mark.parametrize("is_open", [False, True])
def test_preppers(is_open):
    for _, view, told in positions("preppers", 3, 2, cards=30, open_stockpiles=is_open):
        stockpiles = [view["stockpiles"][seat] for seat in (2, 0, 1)]
        assert (told["deck"], sum(told["market"])) == ([view["deck"]], len(view["market"]))
        assert sum(told["scenarios"]) == len(view["scenarios"])
        assert told["stockpile_sizes"] == [each["size"] for each in stockpiles]
        for worth, stockpile in zip(told["worth"], stockpiles, strict=True):
            assert worth == (list(map(sum, (stockpile["cards"] or {}).values())) or [0] * 13)


def test_draftosaurus():
    for _, view, told in positions("draftosaurus", 3, 1, side="year", marina="a", aviary="a"):
        assert told["scores"] == [view["scores"][seat] for seat in (1, 2, 0)]
        for row, seat in enumerate((1, 2, 0)):
            hand = view["hands"][seat]["dinosaurs"] or []
            assert told["hands"][row] == [hand.count(species) for species in SPECIES]
            placed = np.sum(told["pens"][row], axis=0) + told["river"][row][:6]
            swimming_and_flying = [sum(told["marina"][row]), sum(told["perches"][row])]
            assert [*placed, *swimming_and_flying] == told["census"][row]
        assert marked(told["roller"]) == ([(view["die"]["roller"] - 1) % 3] if view["die"] else [])


@pytest.mark.parametrize("players", [1, 3])
def test_drop_bears(players):
    for _, view, told in positions("drop-bears", players, players - 1):
        campers = view["campers"][players - 1 :] + view["campers"][: players - 1]
        assert (marked(told["phase"]), told["deck"]) == ([view["phase"]], [view["deck"]])
        assert sum(told["placed"]) == len(view["map"])
        assert [told["hexes"][n] for n in marked(told["placed"])] == [t["hex"] for t in view["map"]]
        assert np.sum(told["bears"]) == len(view["bears"])
        assert sum(told["question"]) == (not view["over"])
        for row, camper in enumerate(campers):
            if camper["name"]:
                room = [
                    camper["lethal_wounds"] - camper["wounds"],
                    camper["panic_at"] - camper["hr"],
                ]
                assert told["tracks"][row][:2] == room
                assert sum(told["cards"][row]) == len(camper["cards"])
                is_deciding = not view["over"] and camper is view["campers"][view["deciding"]]
                assert told["roles"][row][1] == is_deciding


def test_an_amount_is_held_to_the_space_and_never_spills_into_another_part():
    class Spilling(Encoding):
        def write(self, state, seat, out: Tensor):
            out.add(first, 0, 99)
            out.add(first, 1 + seat, -1)

    encoding, state = Spilling(), gamenight.load("preppers").unplayed
    first, _ = encoding.part("first", 2, most=4), encoding.part("second")
    assert list(encoding.tensor(state, 0).values) == [1, -0.25, 0]
    with pytest.raises(IndexError, match="first has no place 2"):
        encoding.tensor(state, 1)


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("survival-park", 1, {}),
        ("preppers", 3, {}),
        ("draftosaurus", 2, {"marina": "a", "aviary": "a", "open_eggs": True}),
        ("drop-bears", 1, {}),
    ],
)
def test_every_part_is_documented_in_its_order(name, players, options):
    page = (ROOT / "docs" / "games" / f"{name}.md").read_text(encoding="utf-8")
    table = page.partition("## Tensor")[2].partition("\n## ")[0]
    cells = [line.split("|")[1] for line in table.splitlines() if line.startswith("| `")]
    documented = [name.strip(" `") for cell in cells for name in cell.split(",")]
    assert documented == list(gamenight.load(name, players, **options).tensor_parts)
