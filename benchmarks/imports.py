"""Measure how the time that a spreadsheet's import takes grows with its rows."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from statistics import mean
from typing import Any

from gamenight.common.text import _slug
from gamenight.editor.toml_files import shipped_draft, text_of
from gamenight.game import Game
from gamenight.packs.components import Component
from gamenight.packs.schema import Name, Pack
from gamenight.packs.sheets.exporting import as_csv, as_workbook
from gamenight.packs.sheets.importing import import_file
from gamenight.packs.sheets.reading import MOST_ROWS
from gamenight.plugins.games import find_game
from reporting import verdict

MOST_GROWTH = 11  # for ten times the rows
Draft = dict[str, Any]


class Token(Component):
    name: Name
    points: int


class LongPack(Pack):
    """Our games' lists are too short to show how the time grows, so this one has no limit."""

    tokens: list[Token]


def cards(rows: int) -> Draft:
    effects = [{"do": "adjust", "track": "hr", "amount": -1}, {"do": "draw", "amount": 1}]
    card = {"type": "gear", "copies": 3, "wording": "Calm down, and draw.", "effects": effects}
    return {"cards": [{"name": f"Card {at}", **card} for at in range(rows)]}


def scenarios(rows: int) -> Draft:
    scenario = {"wording": "It rains.", "multipliers": {"water": 2, "shelter": 3}}
    return {"scenarios": [{"name": f"Scenario {at}", **scenario} for at in range(rows)]}


def tokens(rows: int) -> Draft:
    found = [{"name": f"Token {at}", "points": at % 9} for at in range(rows)]
    return {"game": "long", "name": "Long", "tokens": found}


def seconds(
    kind: type[Game] | None, make: Callable[[int], Draft], rows: int, suffix: str, repeats: int
) -> float:
    """The mean time from a file's bytes to the new pack, and to its TOML if it is a game's."""
    draft = make(rows)
    form, base = (kind.pack_form, shipped_draft(kind)) if kind else (LongPack, tokens(rows // 2))
    content = (as_csv if suffix == ".csv" else as_workbook)(form, base | draft, make.__name__)
    times = []
    for _ in range(repeats):
        _slug.cache_clear()  # a real import has not seen these names before
        began = time.perf_counter()
        imported = import_file(form, base, content, f"rows{suffix}")
        if kind:
            text_of(kind, imported.draft, kind.shipped_pack_text())
        times.append(time.perf_counter() - began)
        assert imported.draft[make.__name__] == draft[make.__name__], imported.faults
    return mean(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=20)
    repeats = parser.parse_args().repeats
    for what, kind, make, few in (
        ("Drop Bears' cards", find_game("drop-bears"), cards, 6),
        ("Preppers' scenarios", find_game("preppers"), scenarios, 10),
        ("A list with no limit", None, tokens, MOST_ROWS // 10 - 1),
    ):
        for suffix in (".csv", ".xlsx"):
            small, large = map(
                partial(seconds, kind, make, suffix=suffix, repeats=repeats), (few, 10 * few)
            )
            target = f"target {MOST_GROWTH} {verdict(large <= MOST_GROWTH * small)}"
            print(
                f"{what}, {suffix}: {few:,} rows in {1000 * small:.0f} ms, {10 * few:,} in "
                f"{1000 * large:.0f} ms, which is {large / small:.1f} times as long; {target}"
            )


if __name__ == "__main__":
    main()
