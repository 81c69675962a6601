"""Draftosaurus' forms in plain words, and what is drawn beside them."""

from collections.abc import Sequence
from typing import Any, ClassVar

from gamenight.game import make_game, shipped_pack
from gamenight.games.draftosaurus.browser.plan import plan_of
from gamenight.games.draftosaurus.browser.stock import stock
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.pack import checks
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack
from gamenight.games.draftosaurus.pack.species import WORDS
from gamenight.hooks.editor import EditorHooks, Names, Narrowing, Table, Trial
from gamenight.packs.loading import check_pack
from gamenight.packs.schema import Pack, Place

_SPECIES = {id: f"{words.name} ({words.colour})" for id, words in WORDS.items()}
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
    "neighbour": "Scores for each Pterodactyl on your left",
    "species": "Scores for each pen with a species",
}


class DraftosaurusEditor(EditorHooks):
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
    item_names: ClassVar = {"points": "number", "bridges": "bridge"}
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
            unused = ["points"] * (rule in checks.WITHOUT_POINTS)
            unused += ["holds"] * (rule not in checks.UNLIMITED)
            meaning = "Points for 1, 2, 3... dinosaurs" if rule in checks.BY_COUNT else "Points"
            labels = {"points": "Points by row, from the bottom" if rule == "pyramid" else meaning}
            return Narrowing(unused, ["points"], labels=labels, starters={"points": [1]})
        return Narrowing()

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        """Among the shipped boards, so that a fault in another does not hide this one."""
        if not place:
            return {}
        data, board = shipped_pack(Draftosaurus).model_dump(), str(place[0])
        if board in checks.SEASONS:
            data |= {season: draft[season] for season in checks.SEASONS}
        else:
            data[board][place[1]] = draft[board][place[1]]
        game = make_game(Draftosaurus, 3, check_pack(DraftosaurusPack, data, ""), _in_use(place))
        view = game.start(seed=0).view(None)
        plan = plan_of(view)
        return {"board": board, "plan": plan, "stock": stock(plan, view["zoos"][0], 0, False, None)}

    def trial(self, pack: Pack, place: Place) -> Trial:
        return Trial(options=_in_use(place))


def _in_use(place: Place) -> dict[str, object]:
    match place:
        case ("marina" | "aviary" as board, face):
            return {board: face}
        case (season, *_):
            return {"side": season}
    return {}
