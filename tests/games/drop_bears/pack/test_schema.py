"""The pack's JSON Schema tells the truth, and a pack comes back unchanged from every dump."""

import json
import tomllib

import pytest

from gamenight.games.drop_bears.pack.effects.base import FORMS
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.packs.loading import check_pack, read_pack
from gamenight.packs.rewriting import rewritten
from tests.helpers import SMALL_BEARS

TWENTY_CARDS = SMALL_BEARS.with_name("drop-bears-twenty-cards.toml")


@pytest.fixture(scope="module")
def forms():
    return DropBearsPack.model_json_schema()["$defs"]


@pytest.fixture(scope="module")
def pack():
    data = read_pack(SMALL_BEARS)
    data["cards"] += read_pack(TWENTY_CARDS)["cards"]
    return check_pack(DropBearsPack, data, "pack")


def test_an_effect_is_one_of_the_forms_and_its_verb_says_which(forms):
    effect = forms["EffectForm"]
    by_verb = effect["discriminator"]["mapping"]
    assert (effect["discriminator"]["propertyName"], list(by_verb)) == ("do", list(FORMS))
    assert effect["oneOf"] == [{"$ref": ref} for ref in by_verb.values()]
    for verb, ref in by_verb.items():
        keys = forms[ref.rpartition("/")[2]]["properties"]
        assert (keys["do"]["const"], list(keys)) == (verb, list(FORMS[verb].model_fields))
    assert forms["Choose"]["properties"]["then"]["items"] == {"$ref": "#/$defs/EffectForm"}


def test_an_amount_is_a_number_in_its_effects_span_or_a_formula(forms):
    assert forms["Draw"]["properties"]["amount"]["anyOf"] == [
        {"type": "integer", "minimum": 1, "maximum": 9},
        {"$ref": "#/$defs/Formula"},
    ]
    number = forms["Adjust"]["properties"]["amount"]["anyOf"][0]
    assert number == {"type": "integer", "minimum": -9, "maximum": 9, "not": {"const": 0}}


def test_a_selection_is_a_word_or_a_table(forms):
    word, table = forms["Select"]["properties"]["on"]["anyOf"]
    assert ("nearest-bear" in word["enum"], table) == (True, {"$ref": "#/$defs/Selection"})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("leaving_out", [{}, {"exclude_none": True}, {"exclude_unset": True}])
def test_a_pack_comes_back_from_its_dump(pack, leaving_out):
    for data in (pack.model_dump(**leaving_out), json.loads(pack.model_dump_json(**leaving_out))):
        assert check_pack(DropBearsPack, data, "dump") == pack


@pytest.mark.filterwarnings("error")
def test_a_pack_comes_back_from_the_toml_that_it_is_written_into(pack):
    data = pack.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    text = rewritten(SMALL_BEARS.read_text(), read_pack(SMALL_BEARS), data)
    assert check_pack(DropBearsPack, tomllib.loads(text), "file") == pack
