"""What each seat holds, as far as the view tells, and where it has come from."""

from collections import Counter
from typing import NamedTuple

from gamenight.games.draftosaurus.pack.species import Species
from gamenight.games.draftosaurus.rules import events
from gamenight.games.draftosaurus.view.types import DraftosaurusView
from gamenight.games.draftosaurus.web import captions
from gamenight.games.draftosaurus.web.board_layout import BoardLayout
from gamenight.games.draftosaurus.web.choices import bridges_opened
from gamenight.games.draftosaurus.web.zoo_layout import DinosaurPiece, piece_key, quarantine_keys


class HandLayout(NamedTuple):
    """One seat's hand as it is drawn."""

    key: str
    size: int
    dinosaurs: list[Species] | None
    stacks: list[tuple[str, int]]  # each species, and how many
    help: str
    extra: str | None  # a hatchling, or in the seat's own hand one that leaves quarantine
    extra_origins: str
    opens: dict[Species, str]  # for each species that would open a bridge, where that leads


def hands_in(view: DraftosaurusView, board: BoardLayout) -> list[HandLayout]:
    return [_hand(view, board, seat) for seat in range(view["players"])]


def discards_in(view: DraftosaurusView) -> list[DinosaurPiece]:
    """The discarded dinosaurs, each with the hand that it glides in from.

    Only the log tells who discarded which. Its latest lines go with the newest pieces.
    """
    told = [
        (line["seat"], line["target"]["species"])
        for line in view["log"]
        if line["kind"] == events.DISCARDED and line["target"]
    ]
    pieces = []
    for species, count in Counter(view["discards"]).items():
        seats = [seat for seat, discarded in told if discarded == species]
        for nth in range(count):
            seat = seats[nth - count] if count - nth <= len(seats) else None
            mine = f"out-pick|held-{species}|" if seat == view["seat"] else ""
            origins = "" if seat is None else f"{mine}hand-{seat}"
            pieces.append(DinosaurPiece(species, f"out-{species}{nth}", origins))
    return pieces


def _hand(view: DraftosaurusView, board: BoardLayout, seat: int) -> HandLayout:
    size, dinosaurs = view["hands"][seat]["size"], view["hands"][seat]["dinosaurs"]
    extra, extra_origins = _extra(view, board, seat)
    stacks: Counter[str] = Counter()
    if seat == view["seat"]:
        stacks.update(dinosaurs or [])
        pick = view["pick_details"]
        if pick and view["stage"] in ("placing", "discarding"):
            stacks -= Counter([pick["target"]["species"]])
        elif pick:
            extra = None
    # Within a round a hand keeps its key, and so glides round the table.
    key = f"{view['season']}{view['round']}-{(seat - view['turn']) % view['players']}"
    unseen = f"{size} unseen" if size else "nothing"
    held = captions.herd(dinosaurs) if dinosaurs else unseen
    text = f"In hand: {held}." + (f" Just hatched: {captions.NAMES[extra]}." if extra else "")
    opened = bridges_opened(view["placements"]) if seat == view["seat"] else {}
    opens = {species: board.segments[to]["name"] for species, to in opened.items()}
    return HandLayout(key, size, dinosaurs, list(stacks.items()), text, extra, extra_origins, opens)


def _extra(view: DraftosaurusView, board: BoardLayout, seat: int) -> tuple[str | None, str]:
    """The dinosaur that a seat must place from outside its hand, and where it comes from."""
    zoo = view["zoos"][seat]
    if zoo["hatchling"]:
        hatched = (key for key, perch in zoo["aviary"].items() if perch["taken"])
        return zoo["hatchling"], "|".join(piece_key(seat, key, "egg") for key in hatched)
    if view["stage"] == "quarantine" and seat == view["seat"]:
        for pen in board.pens.values():
            if pen.rule == "quarantine" and zoo["pens"][pen.id]["dinosaurs"]:
                return zoo["pens"][pen.id]["dinosaurs"][0], quarantine_keys(board, seat)[0]
    return None, ""
