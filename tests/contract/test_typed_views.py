"""Each game's view is exactly what its `TypedDict` says, and mypy holds code to that type."""

import os
import re
import subprocess
import sys
from functools import cache
from pkgutil import resolve_name
from typing import get_args, get_origin

import pytest
from pydantic import TypeAdapter, ValidationError

import gamenight
from gamenight.engine.view import SharedView
from tests.contract.setups import cases_for
from tests.helpers import GAMES, SOURCE, play_on

VIEW_TYPES = {
    "draftosaurus": "gamenight.games.draftosaurus.view.types:DraftosaurusView",
    "drop-bears": "gamenight.games.drop_bears.view.types:DropBearsView",
    "preppers": "gamenight.games.preppers.view.types:PreppersView",
    "survival-park": "gamenight.games.survival_park.view.types:ParkView",
}


@cache
def adapter_for(name):
    """Pydantic does not fill in the type arguments of a base class, so a subclass repeats them."""
    view_type = resolve_name(VIEW_TYPES[name])
    (shared,) = [base for base in view_type.__orig_bases__ if get_origin(base) is SharedView]
    move_type, line_type = get_args(shared)

    class Complete(view_type):
        moves: list[move_type]
        log: list[line_type]

    return TypeAdapter(Complete)


def check_type(name, view):
    """Pydantic refuses a missing key or a wrong value. It drops a key that the type lacks."""
    assert adapter_for(name).validate_python(view, strict=True) == view


@pytest.mark.slow
@cases_for("views")
def test_a_view_has_exactly_the_keys_and_values_of_its_type(case):
    game = case.game()
    for match in case.now_and_then(play_on(game.start(case.seed), "greedy", case.seed)):
        for seat in (None, *match.waiting[:1]):
            check_type(game.id, match.view(seat))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda card: card.update(colour="red"),
        lambda card: card.update(value="7"),
        lambda card: card.pop("value"),
    ],
    ids=["an extra key", "a wrong type", "a missing key"],
)
def test_a_view_that_strays_from_its_type_is_noticed(spoil):
    view = gamenight.load("preppers").start(1).view(0)
    check_type("preppers", view)
    spoil(view["moves"][0]["target"])
    with pytest.raises((AssertionError, ValidationError)):
        check_type("preppers", view)


@pytest.mark.slow
def test_a_misspelt_key_fails_mypy_in_every_game(tmp_path):
    own_keys = {
        "draftosaurus": ("zoos", "zoes"),
        "drop-bears": ("campers", "campres"),
        "preppers": ("market", "markte"),
        "survival-park": ("health", "helth"),
    }
    lines, expected = [], []
    for name in GAMES:
        module, view_type = VIEW_TYPES[name].split(":")
        right, wrong = own_keys[name]
        lines += [
            f"from {module} import {view_type}",
            f"def read_{right}(view: {view_type}) -> object:",
            f"    return view['{right}'], view['{wrong}']",
        ]
        expected.append(f'TypedDict "{view_type}" has no key "{wrong}"')
    program = tmp_path / "misspelt.py"
    program.write_text("\n".join(lines), encoding="utf-8")
    flags = ["--strict", "--follow-imports=silent", f"--cache-dir={tmp_path / 'cache'}"]
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *flags, program],
        env=os.environ | {"MYPYPATH": str(SOURCE)},
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert re.findall(r"error: (.*?)  \[", checked.stdout) == expected
