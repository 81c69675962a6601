"""What a seat may do in its own zoo, and what it has picked, place by place."""

from typing import NamedTuple

from typing_extensions import TypedDict

from gamenight.common.text import counted
from gamenight.games.draftosaurus.pack.species import Species
from gamenight.games.draftosaurus.view.move_names import space_key
from gamenight.games.draftosaurus.view.refusals import WhyNot
from gamenight.games.draftosaurus.view.types import (
    DraftAction,
    DraftosaurusView,
    Part,
    PlacementView,
    RefusalCode,
    SwimView,
)
from gamenight.games.draftosaurus.web import captions
from gamenight.games.draftosaurus.web.board_layout import RIVER, BoardLayout

# Where a dinosaur can go: the part, the place's id, and the space of a pyramid.
Destination = tuple[Part | None, str | None, int | None]
THE_RIVER: Destination = ("river", RIVER, None)


class ZooOffer(NamedTuple):
    """A move that is lit on the boards."""

    species: str
    move: str
    label: str
    gain: int


class ShownRefusal(NamedTuple):
    """Why a place is shut, and when that is shown."""

    species: str | None  # the one that is picked up: "" for none, and None for whichever
    why: WhyNot

    @property
    def brief(self) -> str:
        return captions.BRIEF_REFUSALS.get(self.why.code, self.why.text)


class ChoicesView(TypedDict):
    """The part of a view that `ZooChoices` reads."""

    placements: list[PlacementView]
    closed: dict[str, str]
    closed_codes: dict[str, RefusalCode]
    refusals: dict[str, dict[Species, str]]
    refusal_codes: dict[str, dict[Species, RefusalCode]]
    swim: SwimView | None
    can_move: bool
    pick: DraftAction | None


NO_CHOICES = ChoicesView(
    placements=[],
    closed={},
    closed_codes={},
    refusals={},
    refusal_codes={},
    swim=None,
    can_move=False,
    pick=None,
)


def choices_in(view: DraftosaurusView) -> ChoicesView:
    """The seat's choices. A replay's view has placements but no moves, and so gives none."""
    if not view["moves"]:
        return {**NO_CHOICES, "swim": view["swim"], "pick": view["pick_details"]}
    return {
        "placements": view["placements"],
        "closed": view["closed"],
        "closed_codes": view["closed_codes"],
        "refusals": view["refusals"],
        "refusal_codes": view["refusal_codes"],
        "swim": view["swim"],
        "can_move": True,
        "pick": view["pick_details"],
    }


def bridges_opened(placements: list[PlacementView]) -> dict[Species, str]:
    """The segment whose bridge each species would open, wherever it were placed."""
    return {each["species"]: each["opens"] for each in placements if each["opens"]}


class ZooChoices:
    """A seat's offers, refusals and secret pick, looked up by place."""

    def __init__(self, board: BoardLayout, choices: ChoicesView) -> None:
        self._board = board
        self._view = choices
        self._offers: dict[Destination, list[ZooOffer]] = {}
        for each in choices["placements"]:
            offer = ZooOffer(each["species"], each["move"], self._label(each), each["gain"])
            self._offers.setdefault((each["part"], each["place"], each["space"]), []).append(offer)
        pick = choices["pick"]
        self.open_bridge = choices["swim"]["to"] if choices["swim"] else None
        self.swimmers = pick["target"]["count"] if pick and pick["verb"] == "swim" else 0
        self.has_a_pterodactyl = any(o.species == "pterodactyl" for o in self.offers(THE_RIVER))

    def offers(self, where: Destination) -> tuple[ZooOffer, ...]:
        return tuple(self._offers.get(where, ()))

    def openers(self, segment: str) -> tuple[Species, ...]:
        """The species on offer that would open the bridge to a segment."""
        opened = bridges_opened(self._view["placements"])
        return tuple(species for species, to in opened.items() if to == segment)

    def picked_for(self, where: Destination) -> Species | None:
        """The species that the seat has secretly picked to go here, if any."""
        if (pick := self._view["pick"]) is None:
            return None
        target = pick["target"]
        is_here = (target["part"], target["place"], target["space"]) == where
        return target["species"] if is_here else None

    def refusals(self, pen: str, space: int | None = None) -> tuple[ShownRefusal, ...]:
        """Why a pen, or a space of a pyramid, is shut to each species that may be picked up."""
        view, key = self._view, space_key(pen, space)
        by_species = [
            ShownRefusal(species, WhyNot(code, view["refusals"][key][species]))
            for species, code in view["refusal_codes"].get(key, {}).items()
        ]
        if key not in view["closed"]:
            return tuple(by_species)
        closed = WhyNot(view["closed_codes"][key], view["closed"][key])
        if all(each.why.code == closed.code for each in by_species):
            return (ShownRefusal(None, closed),)  # one reason serves for every dinosaur
        return (ShownRefusal("", closed), *by_species)

    def swims(self) -> list[ZooOffer]:
        """The offers at the open bridge, by the number of Plesiosaurs that swim, from none."""
        swim = self._view["swim"]
        if swim is None or not self._view["can_move"]:
            return []
        name, offers = self._board.segments[swim["to"]]["name"], []
        for count, (move, gain) in enumerate(zip(swim["moves"], swim["gains"], strict=True)):
            if count:
                label = f"Send {counted(count, 'Plesiosaur')} to {name}: {captions.gain(gain)}."
            else:
                label = f"Let no Plesiosaur swim to {name}."
            offers.append(ZooOffer("plesiosaur", move, label, gain))
        return offers

    def _label(self, placement: PlacementView) -> str:
        board, place = self._board, placement["place"]
        if placement["part"] == "river":
            where = "in the river"
        elif placement["part"] == "aviary":
            where = f"on {board.spaces[place]['name']}"
        else:
            space = f", space {placement['space']}" if placement["space"] else ""
            where = f"in {board.pens[place].name}{space}"
        notes = [captions.gain(placement["gain"]), *placement["effects"]]
        if placement["opens"]:
            notes.append(f"opens the bridge to {board.segments[placement['opens']]['name']}")
        return f"Put the {captions.NAMES[placement['species']]} {where}: {'; '.join(notes)}."
