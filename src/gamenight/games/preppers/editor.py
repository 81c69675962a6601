"""The hook by which the pack editor labels Preppers' forms and previews its cards."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import TypeAdapter

from gamenight.common.text import listed
from gamenight.games.preppers.pack.schema import NamedCategory, Points, Scenario
from gamenight.games.preppers.web.pieces import SupplyCard, categories_named, poster_of, summary
from gamenight.hooks.editor import EditorHooks, Names, PictureFrame, Table
from gamenight.packs.schema import Place

_NAMES, _VALUES = TypeAdapter(list[NamedCategory]), TypeAdapter(list[Points])


class PreppersEditor(EditorHooks):
    """Previews a scenario as its poster, and the categories and values as stockpile cards."""

    labels: ClassVar = {
        "text": "Flavour",
        "values": "Card values",
        "face_up": "Face-up cards",
        "missing_penalty": "Penalty",
    }
    help: ClassVar = {
        "text": "",
        "multipliers": "Leave a category blank if it counts once.",
        "values": "Each category has one card for each value here. Repeat one for more copies.",
    }
    item_names: ClassVar = {"values": "value"}
    references: ClassVar = {"multipliers": Names("categories")}
    frames: ClassVar = {"Category": PictureFrame(5, 7), "Scenario": PictureFrame(3, 2)}
    from_the_rulebook = (("categories",), ("values",), ("scenarios", 0))

    def generated_text(self, form: str, table: Table, around: Sequence[Table]) -> str:
        pack = around[0]
        if form == "Category":
            return f"Its cards are worth {listed(_VALUES.validate_python(pack.get('values')))}."
        categories = categories_named(_NAMES.validate_python(pack.get("categories")))
        return summary(poster_of(Scenario.model_validate(table | {"wording": None}), categories))

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        if not place:
            return {}
        categories = categories_named(_NAMES.validate_python(draft["categories"]))
        match place:
            case ("scenarios", int(number)):
                poster = poster_of(Scenario.model_validate(draft["scenarios"][number]), categories)
                return {"poster": poster, "summary": summary(poster)}
        values = _VALUES.validate_python(draft["values"])
        if place == ("values",):
            cards = [SupplyCard(category, value) for category in categories[:1] for value in values]
        else:
            cards = [SupplyCard(categories[int(place[1])], value) for value in values]
        return {"poster": None, "cards": cards}
