"""What the pack editor needs to know of Drop Bears: which fields go together, and the previews."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, ClassVar, cast

from pydantic import TypeAdapter, ValidationError

from gamenight.common.text import slug
from gamenight.games.drop_bears.editor import form_labels, previews
from gamenight.games.drop_bears.pack import schema
from gamenight.games.drop_bears.pack.effects import CHOICES, TERMS, Effect, amounts_for
from gamenight.games.drop_bears.pack.words import FACE_NAMES, Face
from gamenight.games.drop_bears.view.types import DropBearsView
from gamenight.games.drop_bears.web.boards import Clock
from gamenight.games.drop_bears.web.tiles import printed_face
from gamenight.hooks.editor import EditorHooks, Names, Narrowing, Table, Trial
from gamenight.packs.schema import Pack, Place

_FACES = TypeAdapter(list[Face])
_NOT_PASSIVE = [timing for timing in form_labels.MENUS["timing"] if timing != "passive"]
_PLAYERS = 2  # in a trial game


class DropBearsEditor(EditorHooks):
    """Words the editor's forms, hides the fields that do not apply, and draws each component."""

    labels = form_labels.LABELS
    help = form_labels.HELP
    item_names = form_labels.ITEM_NAMES
    menus = form_labels.MENUS
    references: ClassVar = {"parts": Names("cards")}
    starters: ClassVar = {
        "Effect": {"do": "adjust", "track": "wounds", "amount": -1},
        "When": {"stage": "early"},
        "Price": {"sp": 1},
        "TileEndeavour": {"values": [4], "sp": 1},
        "BearCard": {"dice": 2, "priorities": ["most-wounds", "nearest", "expert"]},
        "BearAbility": {"effects": [{"do": "add-dice", "amount": 1}]},
        "CompanionCard": {"lethal_wounds": 3, "panic_at": 3, "faint_at": 4},
    }

    def narrow(self, form: str, table: Table, around: Sequence[Table]) -> Narrowing:
        match form:
            case "Effect":
                return _narrow_effect(table, around)
            case "UtilityCard" | "Combination" | "Ability":
                return _narrow_power(form, table, around)
            case "BearAbility" if table.get("timing") == "per-face":
                return Narrowing(needed=["face"])
            case "BearAbility":
                return Narrowing(["face"])
            case "Price" if not table.get("discard"):
                return Narrowing(["type"])
            case "When" if "count" in table:
                needed = [] if "at_most" in table else ["at_least"]
                return Narrowing(["rolled"], needed, starters={"at_least": 1})
            case "When":
                return Narrowing(["count"] if "rolled" in table else ["at_least", "at_most"])
        return Narrowing()

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        match place:
            case ("attack_die",):
                faces = [FACE_NAMES[face] for face in _FACES.validate_python(draft["attack_die"])]
                return {"kind": "die", "it": faces}
            case ("board",):
                phases = schema.DuskTillDawnBoard.model_validate(draft["board"]).phases()
                return {"kind": "clock", "it": Clock(0, tuple(phases))}
            case (str(key), int(number)):
                kind, drawn = _preview_of(draft, key, draft[key][number])
                return {"kind": kind, "it": drawn}
        return {}

    def trial(self, pack: Pack, place: Place) -> Trial:
        match place:
            case (str(key), int(number)):
                return _trial_of(cast(schema.DropBearsPack, pack), key, number)
        return Trial(_PLAYERS)


def _narrow_effect(effect: Table, around: Sequence[Table]) -> Narrowing:
    """The fields and the choices that go with an effect's `do`."""
    is_a_bears = any("priorities" in table for table in around[1:])
    is_passive = any(table.get("timing") == "passive" for table in around)
    verbs = [v for v, term in TERMS.items() if (term.bear_timings if is_a_bears else term.timings)]
    verb = effect.get("do", "")
    keys = TERMS[verb].keys.split() if verb in TERMS else []
    if "lasting?" in keys:
        keys.remove("lasting?")
        if not is_passive:
            keys.append("lasting")
    among = {key: choices for (do, key), choices in CHOICES.items() if do == verb}
    return Narrowing(
        unused=Effect.model_fields.keys() - {"do", *(key.removesuffix("?") for key in keys)},
        needed=[key for key in keys if not key.endswith("?")],
        choices={"do": verbs, "amount": amounts_for(verb), **among},
        labels=form_labels.EFFECT_LABELS.get(verb, {}),
        starters={"amount": 4 if verb == "roll" else 1, "lasting": "turn"},
    )


def _narrow_power(form: str, power: Table, around: Sequence[Table]) -> Narrowing:
    """The fields that go with the type, timing and target of a card or an ability."""
    if form == "UtilityCard" and power.get("type") == "combination":
        return Narrowing(schema.HeldPower.model_fields.keys() - {"name", "text"})
    unused = []
    if power.get("target", "self") == "self":
        unused.append("range")
    if power.get("discard") is not False:
        unused.append("uses")
    if power.get("timing") == "passive":
        unused += ["cost", "target", "range", "discard", "uses"]
    if form != "Ability":
        return Narrowing(unused, ["effects"])
    if "ability" not in around[-1]:  # it is a Companion's, and so always for its own turn
        unused.append("timing")
    return Narrowing(unused, choices={"timing": _NOT_PASSIVE})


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


def _valid_combinations(draft: Table) -> Iterator[schema.Combination]:
    for typed in draft.get("combinations", []):
        with suppress(ValidationError):
            yield schema.Combination.model_validate(typed)


def _trial_of(pack: schema.DropBearsPack, key: str, number: int) -> Trial:
    """A game whose opening shows one component of the pack."""
    if key == "companions":
        return Trial(1, {"companion": pack.companions[number].name})
    return Trial(
        _PLAYERS, shows_it=lambda view: _shows(cast(DropBearsView, view), pack, key, number)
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
