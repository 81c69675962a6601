"""Draftosaurus in the pack editor: the words of its forms, and the board drawn beside them."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, cast

from gamenight.common.text import slug
from gamenight.game import make_game, shipped_pack
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.pack import checks
from gamenight.games.draftosaurus.pack.schema import (
    DraftosaurusPack,
    PrintedPen,
    PrintedSegment,
    PrintedSpace,
)
from gamenight.games.draftosaurus.pack.species import SPECIES_WORDS
from gamenight.games.draftosaurus.view.boards import space_effect
from gamenight.games.draftosaurus.view.rules_text import segment_rule, whole_pen_rule
from gamenight.games.draftosaurus.view.types import DraftosaurusView
from gamenight.games.draftosaurus.web.board_layout import board_layout
from gamenight.games.draftosaurus.web.zoo_layout import SeatZoo
from gamenight.hooks.editor import EditorHooks, Names, Narrowing, PictureFrame, Table, Trial
from gamenight.packs.loading import check_pack
from gamenight.packs.schema import Draft, Fault, Pack, Place

_SPECIES = {id: f"{words.name} ({words.colour})" for id, words in SPECIES_WORDS.items()}
_RULES = {
    "any": "Any species",
    "same": "All one species",
    "different": "All different",
    "alternating": "Two species by turns",
    "pairs": "Scores each pair",
    "king": "One, if no rival has more of it",
    "island": "One, if it is your only one",
    "lookout": "One, for each like it on your right",
    "bridge": "Lovers' Bridge: the bank that scores",
    "bank": "Lovers' Bridge: the other bank",
    "pyramid": "A pyramid",
    "quarantine": "Quarantine",
}
_EFFECTS = {
    "points": "Scores points",
    "egg": "Hatches an Egg",
    "freedom": "Frees you from the die",
    "neighbour": "Per Pterodactyl to your left",
    "species": "Per pen with a species",
}


class DraftosaurusEditor(EditorHooks):
    """Fits each form to the rule or the effect that is chosen in it."""

    labels: ClassVar = {
        "id": "Short name",
        "holds": "Holds at most",
        "after": "Comes after",
        "bridge": "Species on its bridge",
        "bridges": "Bridges to",
        "a": "Face A",
        "b": "Face B",
    }
    help: ClassVar = {"after": "The water just upstream.", "PrintedPen.points": ""}
    item_names: ClassVar = {"points": "number", "bridge": "species", "bridges": "bridge"}
    kind_names: ClassVar = {"bridge[]": "Several species"}
    menus: ClassVar = {
        "rule": _RULES,
        "effect": _EFFECTS,
        "bridge": _SPECIES,
        "species": _SPECIES,
        "zone": {"wood": "Woodland", "grass": "Grassland"},
        "side": {"left": "Left, by the cafeteria", "right": "Right, by the restrooms"},
    }
    references: ClassVar = {"after": Names("segments", also=(checks.THE_RIVER,))}
    numbered_in: ClassVar = {"mountains": "bridges"}
    starters: ClassVar = {
        "PrintedPen": {"points": [1]},
        "PrintedSegment": {"points": 2},
        "PrintedMountain": {"bridges": [1]},
    }
    frames: ClassVar = {
        "PrintedPen": PictureFrame(3, 2),
        "ZooSide": PictureFrame(1, 1),
        "PrintedSegment": PictureFrame(3, 2),
        "MarinaFace": PictureFrame(3, 1),
        "PrintedSpace": PictureFrame(1, 1),
        "PrintedMountain": PictureFrame(1, 1),
        "AviaryFace": PictureFrame(3, 1),
    }
    edited_whole = tuple((board, face) for board in ("marina", "aviary") for face in checks.FACES)
    from_the_rulebook = tuple((season,) for season in checks.SEASONS)

    def narrow(self, form: str, table: Table, around: Sequence[Table]) -> Narrowing:
        if form == "PrintedSpace":
            needed = checks.KEYS_FOR_AN_EFFECT.get(table.get("effect", ""), ())
            return Narrowing(
                {"points", "species"}.difference(needed), needed, starters={"points": 1}
            )
        if form == "PrintedPen":
            rule = table.get("rule", "")
            unused = []
            if rule in checks.WITHOUT_POINTS:
                unused.append("points")
            if rule not in checks.UNLIMITED:
                unused.append("holds")
            meaning = "Points for 1, 2, 3... dinosaurs" if rule in checks.BY_COUNT else "Points"
            labels = {"points": "Points by row, from the bottom" if rule == "pyramid" else meaning}
            return Narrowing(unused, ["points"], labels=labels, starters={"points": [1]})
        return Narrowing()

    def generated_text(self, form: str, table: Table, around: Sequence[Table]) -> str:
        if form == "PrintedPen":
            pen = PrintedPen.model_validate(table)
            _refuse_any(checks.faults_in_pen(Draft(table)))
            return f"It {whole_pen_rule(pen)}"
        if form == "PrintedSegment":
            segment = PrintedSegment.model_validate(table)
            is_first = slug(segment.after) == checks.THE_RIVER
            return f"It {segment_rule(segment, 'the river' if is_first else segment.after)}"
        if form == "PrintedSpace":
            space = PrintedSpace.model_validate(table)
            _refuse_any(checks.faults_in_space(Draft(table)))
            verb = "scores " if space.points is not None else ""
            return f"A Pterodactyl here {verb}{space_effect(space)}."
        return ""

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        """Draw the board that is being edited.

        The other boards are the shipped ones, so that a fault in one of them does not hide this
        one.
        """
        if not place:
            return {}
        data, part = shipped_pack(Draftosaurus).model_dump(), str(place[0])
        if part in checks.SEASONS:
            data |= {season: draft[season] for season in checks.SEASONS}
        else:
            data[part][place[1]] = draft[part][place[1]]
        game = make_game(Draftosaurus, 3, check_pack(DraftosaurusPack, data, ""), _in_use(place))
        view = cast(DraftosaurusView, game.start(seed=0).view(None))
        board = board_layout(view["season"], view["board"], view["aviary_values"], view["faces"])
        return {"part": part, "board": board, "zoo": SeatZoo(board, view["zoos"][0], 0).arranged()}

    def trial(self, pack: Pack, place: Place) -> Trial:
        return Trial(options=_in_use(place))


def _refuse_any(faults: Iterator[Fault]) -> None:
    if fault := next(faults, None):
        raise ValueError(fault.worded())


def _in_use(place: Place) -> dict[str, object]:
    """The options that put the board at this place of a pack into play."""
    match place:
        case ("marina" | "aviary" as board, face):
            return {board: face}
        case (season, *_):
            return {"side": season}
    return {}
