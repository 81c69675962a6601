"""The pack reference is complete, and its examples work as it says."""

import re
import tomllib

import pytest

from gamenight.games.drop_bears.pack import amounts, board, conditions, powers, schema, selectors
from tests.games.drop_bears.pack.reference import PAGE, up_to_date
from tests.games.drop_bears.pack.texts import text_of
from tests.games.drop_bears.positions import small_pack_with

TEXT = PAGE.read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```toml\n(\[\[.*?)```\n\n((?:> [^\n]*\n|>\n)*)", TEXT, re.DOTALL)


def test_its_tables_are_those_of_todays_classes():
    assert up_to_date(TEXT) == TEXT, "Run: python -m tests.games.drop_bears.pack.reference"


@pytest.mark.parametrize(
    "form",
    [
        *(schema.DropBearsPack, schema.UtilityCard, schema.Combination, schema.CamperCard),
        *(schema.CompanionCard, schema.BearCard, schema.TileCard, schema.TileEndeavour),
        *(board.DuskTillDawnBoard, board.BoardSide, board.Difficulty),
        *(powers.BearAbility, powers.Price, selectors.Selection, conditions.When, amounts.Formula),
    ],
)
def test_it_names_every_key(form):
    assert [key for key in form.model_fields if f"`{key}`" not in TEXT] == []


@pytest.mark.parametrize(("example", "quoted"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_is_valid_and_reads_as_the_page_says(example, quoted):
    parts = tomllib.loads(example)
    pack, before = small_pack_with(**parts), dict(small_pack_with().powers())
    added = [power for place, power in pack.powers() if place not in before]
    assert [text_of(power) for power in added if power.all_effects()] == re.findall(
        "> (.*)", quoted
    )
    assert [fault for fault in pack.warnings() if fault.code == "never-happens"] == []
