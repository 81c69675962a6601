"""What the pack editor needs to know of Drop Bears: which fields go together, and the previews."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, cast

from pydantic import TypeAdapter, ValidationError

from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, quoted, slug
from gamenight.games.drop_bears.editor import form_labels, other_forms, previews, remarks
from gamenight.games.drop_bears.editor.effect_forms import EFFECT_FORMS, narrow_an_effect
from gamenight.games.drop_bears.editor.generated_text import generated_text
from gamenight.games.drop_bears.editor.menus import HEADINGS, MENUS
from gamenight.games.drop_bears.editor.samples import ANY_CONDITION
from gamenight.games.drop_bears.editor.starting_points import starting_points_for
from gamenight.games.drop_bears.editor.surroundings import POWERS, owner_of
from gamenight.games.drop_bears.pack import schema
from gamenight.games.drop_bears.pack.board import Difficulty, DuskTillDawnBoard, SetUp
from gamenight.games.drop_bears.pack.words import FACE_NAMES, Face
from gamenight.games.drop_bears.view.types import DropBearsView
from gamenight.games.drop_bears.web.boards import Clock
from gamenight.games.drop_bears.web.tiles import printed_face
from gamenight.hooks.editor import (
    EditorHooks,
    Names,
    Narrowing,
    PictureFrame,
    Remark,
    StartingPoint,
    Table,
    Trial,
)
from gamenight.packs.components import PictureName
from gamenight.packs.schema import Pack, Place

_IMAGE: TypeAdapter[str | None] = TypeAdapter(PictureName | None)
_FACES = TypeAdapter(list[Face])
_PLAYERS = 2  # in a trial game


class DropBearsEditor(EditorHooks):
    """Words the editor's forms, hides the fields that do not apply, and draws each component."""

    labels = form_labels.LABELS
    help = form_labels.HELP
    item_names = form_labels.ITEM_NAMES
    menus = MENUS
    headings = HEADINGS
    ticks = ("other", "automatic", "every", "at_random")
    kind_names: ClassVar = {"Formula": "a count or a roll"}
    kept_at_a_start = ("name", "type", "copies", "parts", "text", "wording", "image")
    frames: ClassVar = {
        **dict.fromkeys(("UtilityCard", "Combination"), PictureFrame(4, 3)),
        **dict.fromkeys(("CamperCard", "CompanionCard", "BearCard"), PictureFrame(1, 1, "round")),
        "TileCard": PictureFrame(114, 99, "hex"),
        "DuskTillDawnBoard": PictureFrame(8, 1),
    }
    edited_whole = (("board",),)
    references: ClassVar = {"parts": Names("cards"), "companion": Names("companions")}
    starters: ClassVar = {
        "When": ANY_CONDITION,
        "Price": {"sp": 1},
        "Formula": {"times": 1},
        "TileEndeavour": {"values": [4], "sp": 1},
        "BearCard": {"dice": 2, "priorities": ["most-wounds", "nearest", "last-in-turn"]},
        "CompanionCard": {"lethal_wounds": 3, "panic_at": 3, "faint_at": 4},
    }

    def narrow(self, form: str, table: Table, around: Sequence[Table]) -> Narrowing:
        if form in EFFECT_FORMS:
            return narrow_an_effect(table, around)
        if form in POWERS:
            return other_forms.narrow_a_power(form, table, around)
        match form:
            case "SideEffect":
                return other_forms.narrow_a_side_effect(table)
            case "Selection":
                return other_forms.narrow_a_selection(table, around)
            case "Formula":
                return other_forms.narrow_a_formula(table)
            case "When":
                return other_forms.narrow_a_condition(table)
            case "BoardSide" | "Difficulty":
                return other_forms.narrow_the_numbers(around)
            case "BearCard":
                face = ("name", "dice", "wording", "text", "image")
                return Narrowing(usual=(*face, "priorities", "escape", "drop", "abilities"))
            case "Price":
                unused = [] if table.get("discard") else ["type"]
                return Narrowing(unused, usual=("sp", "discard", "type", "wounds", "hr"))
        return Narrowing()

    def title(self, form: str, table: Table) -> str:
        if form != "Difficulty":
            return ""
        level = str(table.get("level", "")).title()
        if companion := table.get("companion"):
            return f"{level}, with {companion}"
        if players := table.get("players"):
            return f"{level}, {listed(players, 'or')} {'player' if players == [1] else 'players'}"
        return level

    def starting_points(
        self, form: str, table: Table, around: Sequence[Table]
    ) -> Mapping[str, StartingPoint]:
        if form not in (*POWERS, "BearCard") or table.get("type") == "combination":
            return {}
        return starting_points_for(form, form == "Ability" and owner_of(around) == "companions")

    def remarks(self, form: str, table: Table, around: Sequence[Table]) -> Sequence[Remark]:
        if form in EFFECT_FORMS:
            return remarks.on_an_effect(table, around)
        return remarks.on_a_power(table) if form in POWERS else ()

    def generated_text(self, form: str, table: Table, around: Sequence[Table]) -> str:
        return generated_text(form, table)

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        match place:
            case ("attack_die",):
                faces = [FACE_NAMES[face] for face in _FACES.validate_python(draft["attack_die"])]
                return {"kind": "die", "it": faces, "image": None}
            case ("board",):
                board = DuskTillDawnBoard.model_validate(draft["board"])
                return _preview_of_the_board(board, board.phases())
            case ("difficulties", int(number)):
                return _preview_of_a_difficulty(draft, number)
            case (str(key), int(number)):
                typed = draft[key][number]
                kind, drawn = _preview_of(draft, key, typed)
                return {
                    "kind": kind,
                    "it": drawn,
                    "image": _IMAGE.validate_python(typed.get("image")),
                }
        return {}

    def trial(self, pack: Pack, place: Place) -> Trial:
        match place:
            case (str(key), int(number)):
                return _trial_of(cast(schema.DropBearsPack, pack), key, number)
        return Trial(_PLAYERS)


def _preview_of(draft: Table, key: str, typed: Table) -> tuple[str, object]:
    """Which macro of preview.html draws a component, and the data for it."""
    match key:
        case "cards":
            names = [card.get("name", "") for card in draft["cards"]]
            card = schema.UtilityCard.model_validate(typed)
            return "card", previews.utility_card(card, _valid_combinations(draft), names)
        case "combinations":
            return "card", previews.combination_card(schema.Combination.model_validate(typed))
        case "campers":
            return "camper", previews.camper_board(schema.CamperCard.model_validate(typed))
        case "companions":
            return "camper", previews.camper_board(schema.CompanionCard.model_validate(typed))
        case "bears":
            return "bear", previews.bear_board(schema.BearCard.model_validate(typed))
    return "tile", printed_face(schema.TileCard.model_validate(typed))


def _preview_of_a_difficulty(draft: Table, number: int) -> dict[str, Any]:
    """Its die if it has one, or else the board with its changes."""
    change = Difficulty.model_validate(draft["difficulties"][number])
    if change.attack_die:
        faces = [FACE_NAMES[face] for face in change.attack_die]
        return {"kind": "die", "it": faces, "image": None}
    board = DuskTillDawnBoard.model_validate(draft["board"])
    night = SetUp((), board.income, board.spawns, 0).changed_by(change)
    return _preview_of_the_board(board, night.phases())


def _preview_of_the_board(
    board: DuskTillDawnBoard, phases: list[tuple[int, int]]
) -> dict[str, Any]:
    clock = Clock(0, tuple(phases))
    return {"kind": "clock", "it": clock, "image": board.image, "wording": board.wording}


def _valid_combinations(draft: Table) -> Iterator[schema.Combination]:
    for typed in draft.get("combinations", []):
        with suppress(ValidationError):
            yield schema.Combination.model_validate(typed)


def _trial_of(pack: schema.DropBearsPack, key: str, number: int) -> Trial:
    """A game whose opening shows one component of the pack."""
    if key == "difficulties":
        change = pack.difficulties[number]
        if change.companion:
            return Trial(1, {"difficulty": change.level, "companion": change.companion})
        return Trial((change.players or [_PLAYERS])[0], {"difficulty": change.level})
    if key == "companions":
        return Trial(1, {"companion": pack.companions[number].name})
    if key == "cards":
        _check_they_are_dealt(pack, [pack.cards[number].name])
    if key == "combinations":
        _check_they_are_dealt(pack, pack.combinations[number].parts)
    return Trial(
        _PLAYERS, shows_it=lambda view: _shows(cast(DropBearsView, view), pack, key, number)
    )


def _check_they_are_dealt(pack: schema.DropBearsPack, names: list[str]) -> None:
    for card in pack.cards:
        if not card.copies and slug(card.name) in map(slug, names):
            raise GamenightError(
                f"{quoted(card.name)} has no copies, so it is never dealt. Give it one to try this."
            )


def _shows(view: DropBearsView, pack: schema.DropBearsPack, key: str, number: int) -> bool:
    """Whether a component is on the table. A Camper or a card must be the first player's."""
    match key:
        case "cards":
            return _holds(view, [pack.cards[number].name])
        case "combinations":
            return _holds(view, pack.combinations[number].parts)
        case "campers":
            return view["campers"][0]["name"] == pack.campers[number].name
        case "bears":
            return any(bear["name"] == pack.bears[number].name for bear in view["bears"])
        case "tiles":
            return any(tile["name"] == pack.tiles[number].name for tile in view["map"])
    return True


def _holds(view: DropBearsView, cards: list[str]) -> bool:
    camper = view["campers"][0]
    hand = [] if camper["name"] is None else camper["cards"]
    return Counter(map(slug, cards)) <= Counter(map(slug, hand))
