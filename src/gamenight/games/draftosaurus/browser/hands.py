"""What each seat holds, as far as the view tells, and where it has come from."""

from collections import Counter
from typing import NamedTuple

from gamenight.engine.view import View
from gamenight.games.draftosaurus.browser import words
from gamenight.games.draftosaurus.browser.plan import Plan
from gamenight.games.draftosaurus.browser.stock import Piece, piece_key, quarantine_keys
from gamenight.games.draftosaurus.rules import events


class Hand(NamedTuple):
    key: str
    size: int
    dinosaurs: list[str] | None
    stacks: list[tuple[str, int]]  # each species, and how many
    help: str
    extra: str | None  # a hatchling, or in the seat's own hand one that leaves quarantine
    extra_origins: str


def hands_in(view: View, plan: Plan) -> list[Hand]:
    return [_hand(view, plan, seat) for seat in range(view["players"])]


def discards_in(view: View) -> list[Piece]:
    """Only the log tells who discarded which. Its latest lines go with the newest pieces."""
    told = [line for line in view["log"] if line["kind"] == events.DISCARDED]
    discards: list[str] = view["discards"]
    pieces = []
    for species, count in Counter(discards).items():
        seats = [line["seat"] for line in told if words.NAMES[species] in line["text"]]
        for nth in range(count):
            seat = seats[nth - count] if count - nth <= len(seats) else None
            mine = f"out-pick|held-{species}|" * (seat == view["seat"])
            origins = "" if seat is None else f"{mine}hand-{seat}"
            pieces.append(Piece(species, f"out-{species}{nth}", origins))
    return pieces


def _hand(view: View, plan: Plan, seat: int) -> Hand:
    size, dinosaurs = view["hands"][seat]["size"], view["hands"][seat]["dinosaurs"]
    extra, extra_origins = _extra(view, plan, seat)
    stacks: Counter[str] = Counter()
    if seat == view["seat"]:
        stacks.update(dinosaurs or [])
        if view["pick"] and view["stage"] in ("placing", "discarding"):
            stacks -= Counter([view["pick"].split()[1]])
        elif view["pick"]:
            extra = None
    # Within a round a hand keeps its key, and so glides round the table.
    key = f"{view['season']}{view['round']}-{(seat - view['turn']) % view['players']}"
    held = words.herd(dinosaurs) if dinosaurs else f"{size} unseen" if size else "nothing"
    text = f"In hand: {held}." + (f" Just hatched: {words.NAMES[extra]}." if extra else "")
    return Hand(key, size, dinosaurs, list(stacks.items()), text, extra, extra_origins)


def _extra(view: View, plan: Plan, seat: int) -> tuple[str | None, str]:
    zoo = view["zoos"][seat]
    if zoo["hatchling"]:
        hatched = (key for key, perch in zoo["aviary"].items() if perch["taken"])
        return zoo["hatchling"], "|".join(piece_key(seat, key, "egg") for key in hatched)
    if view["stage"] == "quarantine" and seat == view["seat"]:
        for pen in plan.pens.values():
            if pen.rule == "quarantine" and zoo["pens"][pen.id]["dinosaurs"]:
                return zoo["pens"][pen.id]["dinosaurs"][0], quarantine_keys(plan, seat)[0]
    return None, ""
