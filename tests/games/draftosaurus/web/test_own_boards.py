"""A pack's own pictures and wording on the board that a browser is sent."""

from markupsafe import escape

from gamenight.server.pages.picture_urls import table_pictures
from tests.games.draftosaurus.own_box import PARTS, own_match, wording_of
from tests.pages import drawn, labels, values_of


def board(*present):
    match = own_match()
    with table_pictures("t", {f"{part}.png": part for part in present}):
        return drawn(match.game, match.view(0))


def shown(markup):
    return [url.rpartition("/")[2].partition("?")[0] for url in values_of(markup, "src")]


def test_each_picture_shows_and_a_pens_also_in_each_rivals_zoo():
    assert sorted(shown(board(*PARTS))) == sorted([*PARTS, "pen", "pen"])


def test_our_art_stands_in_for_a_missing_picture():
    with_it, without = board("mountain"), board()
    assert (shown(with_it), shown(without)) == (["mountain"], [])
    assert (with_it.count("#peak"), without.count("#peak")) == (2, 3)


def test_each_wording_is_shown_as_text_in_place_of_ours():
    markup = board()
    assert [part for part in PARTS if f">{escape(wording_of(part))}<" not in markup] == []
    assert "All one species" not in markup


def test_a_bridge_shows_and_names_each_of_its_species():
    markup = board()
    bridge = markup.partition('class="span"')[2].partition("</p>")[0]
    assert [url.partition("#")[2] for url in values_of(bridge, "href")] == ["trex", "spinosaurus"]
    assert any("Place a T-Rex or Spinosaurus anywhere" in label for label in labels(markup))
