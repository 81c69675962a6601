"""The empty box, the checklist, and putting our stand-ins in and taking them out."""

from copy import deepcopy

import pytest

from gamenight.common.errors import GamenightError
from gamenight.editor.checklist import checklist_of, contents_of
from gamenight.editor.empty_box import empty_draft, empty_text
from gamenight.editor.parts import CHECKLIST, sections_of
from gamenight.editor.screen import check_draft, screen_for
from gamenight.editor.toml_files import draft_from, shipped_draft, text_of
from gamenight.game import Hooks
from gamenight.kit import Form, Name, Pack
from gamenight.plugins.games import find_game
from tests.editor.steps import Stepping
from tests.helpers import GAMES


def empty(game, **entered):
    return Stepping(game, empty_draft(find_game(game)) | entered)


def lines(pack):
    return {t.line.title: t.worded() for t in checklist_of(pack.kind, pack.draft).tallies}


def components(draft):
    return {key: value for key, value in draft.items() if key not in ("name", "about")}


def faults(pack):
    return check_draft(pack.kind, pack.draft)[1]


def names(items):
    return [item["name"] for item in items]


def card(name, copies):
    return {"name": name, "type": "gear", "copies": copies, "wording": "Settle it by hand."}


@pytest.mark.parametrize("game", GAMES)
def test_an_empty_box_has_things_to_do_but_no_stand_in_and_no_mistake(game):
    pack = empty(game)
    screen = screen_for(pack.document, CHECKLIST)
    assert screen.is_unfinished == (game != "preppers")  # whose one scenario can be played
    assert screen.checklist.lacking
    assert (screen.mistakes, screen.stand_ins, screen.relabelled) == ([], set(), set())
    assert not any(tally.entered for tally in screen.checklist.tallies)
    for tally in screen.checklist.tallies:
        assert not screen_for(pack.document, tally.address).is_gone


@pytest.mark.parametrize("game", GAMES)
def test_an_empty_box_that_is_filled_is_the_shipped_pack_and_undo_empties_it(game):
    pack = empty(game)
    pack.do("fill")
    assert components(pack.draft) == components(shipped_draft(pack.kind))
    assert not checklist_of(pack.kind, pack.draft).lacking
    pack.do("undo")
    assert pack.draft == empty_draft(pack.kind)


@pytest.mark.parametrize("game", GAMES)
def test_removing_every_lines_stand_ins_leaves_what_the_rulebook_gives(game):
    pack = Stepping(game)
    for line in contents_of(pack.kind).lines:
        pack.do("clear", ".".join(line.keys))
    assert lines(pack) == lines(empty(game))


@pytest.mark.parametrize("game", GAMES)
def test_an_empty_box_is_read_back_from_its_file_and_from_its_download(game):
    pack = empty(game)
    for text in (
        empty_text(pack.kind),
        text_of(pack.kind, pack.draft, pack.kind.shipped_pack_text()),
    ):
        again = Stepping(game, draft_from(pack.kind, text, "box"))
        assert lines(again) == lines(pack)
        assert screen_for(again.document, CHECKLIST).mistakes == []
        again.do("fill")
        assert faults(again) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_first_item_can_be_added_to_each_list_of_an_empty_box(game):
    pack = empty(game)
    for section in sections_of(pack.document.root):
        if section.node and not section.parts:
            pack.do("add", section.node.address)
            assert screen_for(pack.document, pack.history.steps[-1].opens).part.node.place == (
                *section.node.place,
                0,
            )
            pack.do("undo")
            assert pack.history.steps[-1].opens == section.node.address


def test_what_the_rulebook_gives_stays_in_an_empty_box():
    assert lines(empty("preppers")) == {
        "Scenario cards": "1 from the rulebook, 19 missing",
        "Stockpile categories": "13 from the rulebook",
        "Stockpile cards in each category": "10 from the rulebook",
    }
    assert empty("drop-bears").draft["board"]["targets"][:2] == [5, 8]
    assert lines(empty("draftosaurus"))["Zoo board, winter"] == "from the rulebook"
    assert empty("survival-park").draft["damage"]["tyrannosaurus"] == 4


@pytest.mark.parametrize("copies", [1, 6, 20])
def test_filling_keeps_the_owners_cards_and_stops_at_the_count_of_the_box(copies):
    own = [card("Fly Spray", copies), card("Whistle", 19)]
    pack = empty("drop-bears", cards=deepcopy(own))
    assert lines(pack)["Utility cards"] == f"{19 + copies} entered, {29 - copies} missing"
    pack.do("fill")
    assert pack.draft["cards"][:2] == own
    assert lines(pack)["Utility cards"] == f"{19 + copies} entered, {29 - copies} stand-ins"
    assert faults(pack) == []
    pack.do("clear", "cards")
    assert (pack.draft["cards"], pack.draft["combinations"]) == (own, [])
    assert faults(pack) == []


def test_filling_one_line_leaves_the_others_but_cards_bring_their_combinations():
    pack = empty("drop-bears")
    pack.do("fill", "cards")
    assert pack.draft["combinations"] == shipped_draft(pack.kind)["combinations"]
    assert pack.draft["campers"] == []


def test_removing_our_combinations_removes_the_cards_that_do_nothing_without_them():
    pack = Stepping("drop-bears")
    pack.do("clear", "combinations")
    assert "Fly Spray" not in names(pack.draft["cards"])
    assert faults(pack) == []


def test_a_stand_in_with_the_owners_name_or_picture_is_still_counted_and_is_never_removed():
    pack = Stepping("preppers")
    pack.do("set", "scenarios.1.name", "Big Freeze")
    pack.draft["scenarios"][2]["image"] = "drought.jpg"
    pack.do("set", "scenarios.3.multipliers.5", "2")
    scenarios = checklist_of(pack.kind, pack.draft).tallies[0]
    assert (scenarios.entered, scenarios.relabelled, scenarios.untouched) == (1, 2, 16)
    pack.do("clear", "scenarios")
    kept = ["Zombie Apocalypse", "Big Freeze", "The Long Drought", "Pandemic"]
    assert names(pack.draft["scenarios"]) == kept


def test_our_scenarios_follow_a_category_that_the_owner_has_renamed():
    pack = empty("preppers")
    pack.do("set", "categories.1.name", "Rations")
    pack.do("fill")
    assert lines(pack)["Scenario cards"] == "1 from the rulebook, 19 stand-ins"
    assert faults(pack) == []


def test_filling_says_so_if_no_stand_in_fits():
    own = [{"name": "Mine", "multipliers": {}}]
    pack = empty("preppers", categories=["tea"], scenarios=own)
    with pytest.raises(GamenightError, match="None of our other stand-ins fits"):
        pack.do("fill")


def test_a_board_that_is_half_entered_is_still_to_do_and_only_its_blanks_are_filled():
    pack = empty("drop-bears")
    pack.do("set", "board.targets.2", "11")
    assert screen_for(pack.document, "board").mistakes == []
    pack.do("set", "board.income.0", "many")
    assert len(screen_for(pack.document, "board").mistakes) == 1
    pack.do("fill", "board")
    assert pack.draft["board"]["targets"] == [5, 8, 11, 16]


def test_our_areas_are_never_mixed_into_the_owners_map():
    beach = {"id": "Beach", "side": "outside", "sectors": 3, "roads": [{"to": "heliport"}]}
    pack = empty("survival-park", areas=[beach])
    pack.do("fill")
    assert pack.draft["areas"] == [beach]
    assert faults(pack) == []


def test_a_game_that_lists_no_contents_gets_a_line_for_each_list():
    park = find_game("survival-park")

    class Unlisted(park):
        hooks = park.hooks._replace(box="")
        shipped_pack_text = park.shipped_pack_text

    checklist = checklist_of(Unlisted, empty_draft(Unlisted))
    assert [tally.line.title for tally in checklist.lacking] == ["The map", "Cards"]


def test_another_packages_pack_has_a_checklist_whatever_types_it_uses():
    class Shell(Form):
        name: Name
        at: tuple[int, int]
        more: dict

    class Beach(Pack):
        size: tuple[int, int]
        shells: list[Shell]

    class Theirs(find_game("preppers")):
        pack_form, hooks = Beach, Hooks()

        @classmethod
        def shipped_pack_text(cls):
            shell = '{ name = "Whelk", at = [1, 2], more = { b = 1 } }'
            return f'game = "preppers"\nname = "Low tide"\nsize = [1, 2]\nshells = [{shell}]'

    draft = deepcopy(shipped_draft(Theirs))
    draft["shells"][0]["name"] = "Cowrie"
    assert checklist_of(Theirs, draft).tallies[0].relabelled == 1
