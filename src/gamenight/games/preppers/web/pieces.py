"""The components as the table, the editor and the printer draw them.

Each is hashable, so that its drawing can be cached.
"""

from functools import lru_cache
from typing import NamedTuple

from gamenight.common.text import counted, listed, shown_name, slug
from gamenight.games.preppers.pack.schema import Category, Scenario
from gamenight.packs.printed import with_wording


class SupplyCategory(NamedTuple):
    """One category of stockpile cards."""

    id: str
    name: str
    number: int  # its place in the pack, by which the style sheet knows it
    image: str | None = None
    wording: str | None = None


class SupplyCard(NamedTuple):
    """One stockpile card."""

    category: SupplyCategory
    value: int

    @property
    def id(self) -> str:
        return f"{self.category.id} {self.value}"

    @property
    def name(self) -> str:
        return f"{self.category.name} {self.value}"


Multipliers = tuple[tuple[SupplyCategory, int], ...]


class PosterFace(NamedTuple):
    """What is printed on a scenario card, which is drawn as a poster."""

    id: str
    name: str
    text: str | None
    multipliers: Multipliers  # without those of 1
    image: str | None = None
    wording: str | None = None


class SupplyShelf(NamedTuple):
    """One player's cards of one category."""

    category: SupplyCategory
    values: tuple[int, ...]
    penalty: int  # what it costs if it is empty

    @property
    def description(self) -> str:
        return with_wording(self._contents(), self.category.wording)

    def _contents(self) -> str:
        name, values = self.category.name, self.values
        if not values:
            return f"{name}: empty, which costs {counted(self.penalty, 'point')}."
        if len(values) == 1:
            return f"{name}: {values[0]}."
        return f"{name}: {listed(values)}, {sum(values)} in all."


def categories_named(categories: list[Category]) -> list[SupplyCategory]:
    """The categories, in the order in which a pack lists them."""
    return [
        SupplyCategory(slug(each.name), shown_name(each.name), number, each.image, each.wording)
        for number, each in enumerate(categories)
    ]


def poster_of(scenario: Scenario, categories: list[SupplyCategory]) -> PosterFace:
    """The poster for one of a pack's scenarios."""
    every_multiplier = scenario.multipliers_for([category.id for category in categories])
    pairs = zip(categories, every_multiplier, strict=True)
    multipliers = tuple((category, times) for category, times in pairs if times != 1)
    name = scenario.name
    return PosterFace(
        slug(name), name, scenario.text, multipliers, scenario.image, scenario.wording
    )


@lru_cache(maxsize=1024)
def summary(poster: PosterFace) -> str:
    """A poster's name and multipliers as one sentence, and then any wording."""
    multiplied = listed(f"{category.name} ×{times}" for category, times in poster.multipliers)
    return with_wording(f"{poster.name}: {multiplied or 'nothing is multiplied'}.", poster.wording)
