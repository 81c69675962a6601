"""Bridges that show several species."""

import pytest

import gamenight
from gamenight.game import make_game, shipped_pack
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack
from gamenight.packs.loading import check_pack
from gamenight.packs.validation import InvalidData, describe
from tests.games.draftosaurus.positions import play, position, scored

OVERLAPPING = (
    'bridge = "stegosaurus"',
    'bridge = ["stegosaurus", "red"]',
)  # so the T-Rex is on the first two bridges


@pytest.fixture
def overlapping(tmp_path):
    path = tmp_path / "pack.toml"
    path.write_text(Draftosaurus.shipped_pack_text().replace(*OVERLAPPING), encoding="utf-8")
    return path


def with_first_bridge(bridge):
    data = shipped_pack(Draftosaurus).model_dump()
    data["marina"]["a"]["segments"][0]["bridge"] = bridge
    return check_pack(DraftosaurusPack, data, "p")


@pytest.mark.parametrize(("species", "name"), [("trex", "T-Rex"), ("spinosaurus", "Spinosaurus")])
def test_any_species_on_a_bridge_opens_it_and_is_named_in_the_prompt(species, name):
    view = play(position({"river": "ple"}, marina="a"), f"place {species} trio")
    assert view["prompt"].startswith(f"Your {name} opens the bridge to Estuary.")
    assert view["swim"]["opener"] == species


@pytest.mark.parametrize(("species", "next_bridge"), [("trex", "estuary"), ("stegosaurus", None)])
def test_only_the_species_that_was_placed_opens_a_further_bridge(overlapping, species, next_bridge):
    match = position({"river": "ple", "marina": {"Estuary": 1}}, marina="a", pack=overlapping)
    assert play(match, f"place {species} trio")["swim"]["to"] == "lagoon"
    assert (play(match, "swim 1")["swim"] or {}).get("to") == next_bridge


def test_the_tensor_has_the_opener_only_where_it_decides_what_follows(overlapping):
    shipped = gamenight.load("draftosaurus", 3, marina="a").encoding
    assert not shipped.has_opener
    own = gamenight.load("draftosaurus", 3, marina="a", pack=overlapping).encoding
    assert own.size == shipped.size + 3 * 6


def test_the_longest_game_allows_for_every_bridge_of_one_species(overlapping):
    shipped = gamenight.load("draftosaurus", 3, marina="a")
    own = gamenight.load("draftosaurus", 3, marina="a", pack=overlapping)
    assert own.longest_game == shipped.longest_game + 3 * 14


@pytest.mark.parametrize(("dinosaur", "is_warned_of"), [("rex", 0), ("spi", 0), ("tri", 1)])
def test_the_score_pad_accepts_any_of_a_bridges_species(dinosaur, is_warned_of):
    warnings = scored({"river": dinosaur, "marina": {"Estuary": 1}}, marina="a")["warnings"]
    assert sum("no T-Rex or Spinosaurus is here" in each for each in warnings) == is_warned_of


@pytest.mark.parametrize(
    ("typed", "kept"), [("Red", "trex"), (["Red"], ["trex"]), (["pink", "T-Rex"], None)]
)
def test_a_bridge_is_recorded_as_a_word_or_a_list_as_it_was_typed(typed, kept):
    dumped = with_first_bridge(typed).model_dump()["marina"]["a"]["segments"][0]["bridge"]
    assert dumped == (kept or ["brachiosaurus", "trex"])


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ([], "bridge: 0 given. Give 1 to 6 species."),
        (["red"] * 7, "bridge: 7 given. Give 1 to 6 species."),
        (["red", "t-rax"], 'bridge 2: unknown species "t-rax". Did you mean "trex"?'),
        (["plesiosaur"], "bridge 1: a Plesiosaur cannot be used here."),
        ([["red"]], "bridge 1: unknown species"),
    ],
)
def test_a_bad_list_of_species_is_one_fault(typed, fault):
    with pytest.raises(InvalidData) as refusal:
        with_first_bridge(typed)
    (line,) = refusal.value.lines
    assert line.startswith(f"p: marina, a, segment 1 (estuary), {fault}")


def test_a_species_given_twice_is_warned_of_and_counts_once():
    pack = with_first_bridge(["red", "trex"])
    (warning,) = pack.warnings()
    assert "bridge 2: the bridge already shows a T-Rex." in describe("", warning, {})
    segment = make_game(Draftosaurus, 3, pack, {"marina": "a"}).unplayed.box.marina.segments[1]
    assert [segment.opens_for(species) for species in range(3)] == [True, False, False]
