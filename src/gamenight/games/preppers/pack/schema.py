"""What a Preppers pack may hold, what is checked in it, and the options of the game."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    TypeAdapter,
    model_serializer,
)

from gamenight.common.text import quoted, shown_name, slug, unknown
from gamenight.packs.components import Component
from gamenight.packs.schema import (
    AnySpelling,
    Draft,
    Fault,
    Form,
    Name,
    Pack,
    Prose,
    Whole,
    repeated,
)

MOST_CATEGORIES = 40
MOST_VALUES = 40
MOST_SCENARIOS = 100

Points = Annotated[int, Field(ge=0, le=99), Whole]

_NAME: TypeAdapter[str] = TypeAdapter(Name)


class Category(Component):
    """A kind of supplies. All its stockpile cards share its picture and its wording."""

    name: Name

    @model_serializer(mode="wrap")
    def _as_it_is_typed(self, as_a_table: SerializerFunctionWrapHandler) -> object:
        return as_a_table(self) if self.image or self.wording else self.name


def _from_a_name(typed: object) -> object:
    # The name is checked here, so that its fault is not placed at a key which nobody typed.
    return typed if isinstance(typed, dict | Category) else {"name": _NAME.validate_python(typed)}


# A category with no picture and no wording may be written as its name alone.
NamedCategory = Annotated[
    Category, BeforeValidator(_from_a_name, json_schema_input_type=Name | Category)
]


class Scenario(Component):
    """One way for the world to end."""

    name: Name
    text: Annotated[Prose | None, Field(description="A line of flavour.")] = None
    multipliers: Annotated[
        dict[Name, Points],
        Field(max_length=MOST_CATEGORIES, description="By category. The others count once."),
    ]

    def multipliers_for(self, category_ids: Sequence[str]) -> list[int]:
        """Its multiplier for each of these categories. One that it does not name gets 1."""
        by_id = {slug(name): times for name, times in self.multipliers.items()}
        return [by_id.get(category, 1) for category in category_ids]


class PreppersPack(Pack):
    """The two decks of Preppers."""

    game: Annotated[Literal["preppers"], AnySpelling]
    categories: Annotated[
        list[NamedCategory],
        Field(min_length=1, max_length=MOST_CATEGORIES, description="The kinds of supplies."),
    ]
    values: Annotated[
        list[Points],
        Field(min_length=1, max_length=MOST_VALUES, description="The cards of each category."),
    ]
    face_up: Annotated[
        int, Field(ge=1, le=20, description="Cards laid out before the first turn."), Whole
    ] = 5
    missing_penalty: Annotated[
        Points, Field(description="Points lost for each category with no card.")
    ] = 5
    scenarios: Annotated[list[Scenario], Field(min_length=1, max_length=MOST_SCENARIOS)]

    @classmethod
    def faults_between_parts(cls, draft: Draft) -> Iterator[Fault]:
        categories = [
            category["name"] if isinstance(category.value, dict) else category
            for category in draft["categories"].items(MOST_CATEGORIES)
        ]
        scenarios = draft["scenarios"].items(MOST_SCENARIOS)
        yield from repeated(categories)
        yield from repeated([scenario["name"] for scenario in scenarios])
        known = {category.word: category.value for category in categories if category.word}
        for scenario in scenarios:
            multipliers = scenario["multipliers"]
            named = [Draft(name, multipliers.place) for name, _ in multipliers.entries()]
            yield from repeated(named)
            for name in named:
                if known and name.word not in known:
                    yield name.fault(
                        unknown("category", name.value, known.values()), "unknown-name"
                    )

    def category_ids(self) -> list[str]:
        """The categories as move names and views spell them."""
        return [slug(category.name) for category in self.categories]

    def category_names(self) -> list[str]:
        return [shown_name(category.name) for category in self.categories]

    def deck_size(self) -> int:
        """The number of stockpile cards."""
        return len(self.categories) * len(self.values)

    def multiplier_table(self) -> list[list[int]]:
        """Every multiplier, by scenario and then by category."""
        ids = self.category_ids()
        return [scenario.multipliers_for(ids) for scenario in self.scenarios]

    def warnings(self) -> Iterator[Fault]:
        table = self.multiplier_table()
        for index, category in enumerate(self.categories):
            if all(multipliers[index] <= 1 for multipliers in table):
                advice = "so it is worth less than the others. Give it a multiplier somewhere."
                yield Fault(
                    ("categories", index),
                    f"no scenario favours {quoted(category.name)}, {advice}",
                    "unused-category",
                )


def _none_for_all(value: object) -> object:
    """Read `cards=all` as no limit."""
    return None if isinstance(value, str) and slug(value) == "all" else value


class PreppersOptions(Form):
    """The options of a game of Preppers."""

    cards: Annotated[
        Annotated[int, Field(ge=1), Whole] | None,
        BeforeValidator(_none_for_all),
        Field(description="House rule: a short game, with only this many stockpile cards."),
    ] = None
    open_stockpiles: Annotated[
        bool, Field(description="Stockpiles lie face up, and the log keeps every take.")
    ] = False
