"""Which of Drop Bears' menus go together, and what is drawn beside them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, ClassVar, cast

from pydantic import TypeAdapter, ValidationError

from gamenight.common.text import slug
from gamenight.engine.view import View
from gamenight.games.drop_bears.editor import form_labels, previews
from gamenight.games.drop_bears.pack import schema
from gamenight.games.drop_bears.pack.card_text import FACE_NAMES
from gamenight.games.drop_bears.pack.effects import CHOICES, TERMS, Effect, Face, amounts_for
from gamenight.games.drop_bears.web.boards import Clock
from gamenight.games.drop_bears.web.tiles import printed_face
from gamenight.hooks.editor import EditorHooks, Names, Narrowing, Table, Trial
from gamenight.packs.schema import Pack, Place

_FACES = TypeAdapter(list[Face])
_NOT_PASSIVE = [timing for timing in form_labels.MENUS["timing"] if timing != "passive"]
_PLAYERS = 2


class DropBearsEditor(EditorHooks):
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
                return _of_an_effect(table, around)
            case "UtilityCard" | "Combination" | "Ability":
                return _of_a_power(form, table, around)
            case "BearAbility" if table.get("timing") == "per-face":
                return Narrowing(needed=["face"])
            case "BearAbility":
                return Narrowing(["face"])
            case "Price" if not table.get("discard"):
                return Narrowing(["type"])
            case "When" if "count" in table:
                needed = ["at_least"] * ("at_most" not in table)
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
                kind, drawn = _component(draft, key, draft[key][number])
                return {"kind": kind, "it": drawn}
        return {}

    def trial(self, pack: Pack, place: Place) -> Trial:
        match place:
            case (str(key), int(number)):
                return _trial_of(key, getattr(cast(schema.DropBearsPack, pack), key)[number])
        return Trial(_PLAYERS)


def _of_an_effect(effect: Table, around: Sequence[Table]) -> Narrowing:
    is_a_bears = any("priorities" in table for table in around[1:])
    is_passive = any(table.get("timing") == "passive" for table in around)
    verbs = [v for v, term in TERMS.items() if (term.bear_timings if is_a_bears else term.timings)]
    verb = effect.get("do", "")
    keys = TERMS[verb].keys.split() if verb in TERMS else []
    if "lasting?" in keys:
        keys = [key for key in keys if key != "lasting?"] + ["lasting"] * (not is_passive)
    among = {key: choices for (do, key), choices in CHOICES.items() if do == verb}
    return Narrowing(
        unused=Effect.model_fields.keys() - {"do", *(key.removesuffix("?") for key in keys)},
        needed=[key for key in keys if not key.endswith("?")],
        choices={"do": verbs, "amount": amounts_for(verb), **among},
        labels=form_labels.EFFECT_LABELS.get(verb, {}),
        starters={"amount": 4 if verb == "roll" else 1, "lasting": "turn"},
    )


def _of_a_power(form: str, power: Table, around: Sequence[Table]) -> Narrowing:
    if form == "UtilityCard" and power.get("type") == "combination":
        return Narrowing(schema.HeldPower.model_fields.keys() - {"name", "text"})
    unused = ["range"] * (power.get("target", "self") == "self")
    unused += ["uses"] * (power.get("discard", True) is not False)
    if power.get("timing") == "passive":
        unused += ["cost", "target", "range", "discard", "uses"]
    if form != "Ability":
        return Narrowing(unused, ["effects"])
    is_a_campers = "ability" in around[-1]
    return Narrowing(unused + ["timing"] * (not is_a_campers), choices={"timing": _NOT_PASSIVE})


def _component(draft: Table, key: str, typed: Table) -> tuple[str, object]:
    match key:
        case "cards":
            names = [card.get("name", "") for card in draft["cards"]]
            card = schema.UtilityCard.model_validate(typed)
            return "card", previews.utility_card(card, _sound_combinations(draft), names)
        case "combinations":
            return "card", previews.combination_card(schema.Combination.model_validate(typed))
        case "campers":
            return "camper", previews.camper_board(schema.CamperCard.model_validate(typed))
        case "companions":
            return "camper", previews.camper_board(schema.CompanionCard.model_validate(typed))
        case "bears":
            return "bear", previews.bear_card(schema.BearCard.model_validate(typed))
    return "tile", printed_face(schema.TileCard.model_validate(typed))


def _sound_combinations(draft: Table) -> Iterator[schema.Combination]:
    for typed in draft.get("combinations", []):
        with suppress(ValidationError):
            yield schema.Combination.model_validate(typed)


def _trial_of(key: str, part: Any) -> Trial:  # noqa: ANN401
    def holds_the_cards(view: View) -> bool:
        hand = list(map(slug, view["campers"][0].get("cards", [])))
        wanted = list(map(slug, getattr(part, "parts", [part.name])))
        return all(hand.count(card) >= wanted.count(card) for card in wanted)

    def is_on_the_table(view: View) -> bool:
        shown = {"campers": view["campers"][:1], "bears": view["bears"], "tiles": view["map"]}
        return any(each["name"] == part.name for each in shown[key])

    if key == "companions":
        return Trial(1, {"companion": part.name})
    is_held = key in ("cards", "combinations")
    return Trial(_PLAYERS, shows_it=holds_the_cards if is_held else is_on_the_table)
