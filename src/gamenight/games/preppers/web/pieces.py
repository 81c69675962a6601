"""The components as the templates take them. Each is hashable, so that its drawing can be kept."""

from functools import lru_cache
from typing import NamedTuple

from gamenight.common.text import counted, listed, slug, titled
from gamenight.games.preppers.pack import schema


class Category(NamedTuple):
    id: str
    name: str
    number: int  # its place in the pack, by which the style sheet knows it


class Card(NamedTuple):
    category: Category
    value: int

    @property
    def id(self) -> str:
        return f"{self.category.id} {self.value}"

    @property
    def name(self) -> str:
        return f"{self.category.name} {self.value}"


class Scenario(NamedTuple):
    id: str
    name: str
    text: str | None
    multipliers: tuple[tuple[Category, int], ...]


def categories_named(names: list[str]) -> list[Category]:
    return [Category(slug(name), titled(name), number) for number, name in enumerate(names)]


def poster_of(printed: schema.Scenario, categories: list[Category]) -> Scenario:
    times = zip(categories, printed.multipliers_for([each.id for each in categories]), strict=True)
    multipliers = tuple(each for each in times if each[1] != 1)
    return Scenario(slug(printed.name), printed.name, printed.text, multipliers)


@lru_cache(maxsize=1024)
def summary(scenario: Scenario) -> str:
    multiplied = listed(f"{category.name} ×{times}" for category, times in scenario.multipliers)
    return f"{scenario.name}: {multiplied or 'nothing is multiplied'}."


class Shelf(NamedTuple):
    category: Category
    values: tuple[int, ...]
    penalty: int

    @property
    def description(self) -> str:
        name, values = self.category.name, self.values
        if not values:
            return f"{name}: empty, which costs {counted(self.penalty, 'point')}."
        return f"{name}: {listed(values)}{f', {sum(values)} in all' * (len(values) > 1)}."
