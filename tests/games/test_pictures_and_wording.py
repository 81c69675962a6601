"""A pack's own pictures and wording at the tables of Drop Bears, Preppers and Survival Park."""

import io
import json
import re
from html import unescape

import pytest
from rich.console import Console

import gamenight
from gamenight.game import make_game, shipped_pack
from gamenight.packs.components import components_in
from gamenight.packs.loading import check_pack
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.pages.picture_urls import table_pictures
from tests.helpers import play_on
from tests.pages import drawn, elements

THREE_GAMES = pytest.mark.parametrize("name", ["drop-bears", "preppers", "survival-park"])
MARKUP = '<u x="1">[bold]*'


def label_of(place):
    return "-".join(map(str, place))


def dressed(name, wording=lambda label: f"{MARKUP} Says {label}."):
    """The shipped game, in which every component has a picture and a wording of its own."""
    plain = gamenight.load(name)
    data = shipped_pack(type(plain)).model_dump(mode="json", exclude_none=True)
    for (*way, last), _ in components_in(plain.pack):
        holder = data
        for key in way:
            holder = holder[key]
        typed = holder[last] if isinstance(holder[last], dict) else {"name": holder[last]}
        label = label_of((*way, last))
        holder[last] = typed | {"image": f"{label}.jpg", "wording": wording(label)}
    return make_game(type(plain), plain.players, check_pack(plain.pack_form, data, name), {})


def showing(game):
    """Every picture of a game is at hand, and its digest is its component's place."""
    return table_pictures("t", {c.image: label_of(at) for at, c in components_in(game.pack)})


def pictures_in(markup):
    urls = [e.get("src") or e["href"] for e in elements(markup) if e["tag"] in ("img", "image")]
    return {re.fullmatch(r"/t/t/pictures/([\w-]+)(\?.*)?", url)[1] for url in urls}


def kinds_of(labels):
    return {label.partition("-")[0] for label in labels}


def in_a_terminal(renderable):
    console = Console(file=io.StringIO(), width=2000)
    console.print(renderable)
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("drop-bears", {"board", "campers", "bears", "cards", "tiles"}),
        ("preppers", {"categories", "scenarios"}),
        ("survival-park", {"areas", "cards"}),
    ],
)
def test_each_kind_of_component_shows_its_picture_and_its_wording_as_text(name, kinds):
    game = dressed(name)
    view = game.start(1).view(0)
    with showing(game):
        board = drawn(game, view)
    assert kinds_of(pictures_in(board)) == kinds
    assert "<u x" not in board
    seen = unescape(re.sub("<[^>]*>", " ", board))
    look = in_a_terminal(game.terminal().draw_components(view))
    for text in (seen, look):
        assert kinds_of(re.findall(re.escape(MARKUP) + r" Says ([\w-]+)", text)) >= kinds


@THREE_GAMES
def test_the_rules_page_has_every_wording_as_text(name):
    game = dressed(name)
    for in_play in (None, game):
        page = str(pages_of(type(game)).rules(game.pack, in_play))
        assert "<u x" not in page
        assert all(each.wording in unescape(page) for _, each in components_in(game.pack))


@THREE_GAMES
def test_a_missing_picture_leaves_our_drawing(name):
    game, plain = dressed(name, lambda _: None), gamenight.load(name)
    with showing(game):
        drawn(game, game.start(1).view(0))  # whose drawings must not be used again
    assert drawn(game, game.start(1).view(0)) == drawn(plain, plain.start(1).view(0))


@THREE_GAMES
def test_they_change_neither_play_nor_tensors_and_a_plain_view_has_neither_key(name):
    games = [dressed(name), gamenight.load(name)]
    matches = (play_on(game.start(2), "greedy", 2, 12) for game in games)
    for own, plain in zip(*matches, strict=True):
        assert own.moves(0) == plain.moves(0)
        assert list(own.seat(0).tensor()) == list(plain.seat(0).tensor())
    assert not re.search('"(image|wording|board|printed_\\w+)":', json.dumps(plain.view(0)))


@THREE_GAMES
def test_the_final_sheet_shows_pictures(name):
    game = dressed(name)
    *_, match = play_on(game.start(1), "random", 1)
    with showing(game):
        assert pictures_in(drawn(game, match.view(0), "sheet.html"))


@THREE_GAMES
def test_the_editor_previews_each_kind_with_its_picture_and_wording(name):
    game = dressed(name)
    draft = game.pack.model_dump(mode="json", exclude_none=True)
    last_of_each_kind = {place[0]: (place, each) for place, each in components_in(game.pack)}
    for place, component in last_of_each_kind.values():
        with showing(game):
            variables = game.editor().preview(draft, place)
            preview = str(pages_of(type(game)).render("preview.html", **variables))
        assert label_of(place) in pictures_in(preview)
        assert component.wording in unescape(re.sub("<[^>]*>", " ", preview))


def test_the_deck_and_the_stack_of_drop_bears_give_no_picture_away():
    game = dressed("drop-bears")
    view = game.start(1).view(0)
    in_sight = {each["name"] for each in (*view["campers"], *view["bears"], *view["map"])}
    in_sight |= set(view["cards"])
    named = set(re.findall(r"[\w-]+\.jpg", json.dumps(view))) - {"board.jpg"}
    assert {c.name for _, c in components_in(game.pack) if c.image in named} == in_sight


def test_a_face_down_sector_has_no_picture_in_the_view_or_the_row():
    game = dressed("survival-park")
    view = game.start(1).view(0)
    *face_up, face_down = view["row"]
    assert set(face_down) == {"card", "may_be"}
    with showing(game):
        row = re.search('class="sectors".*?</section>', drawn(game, view), re.DOTALL)[0]
    assert pictures_in(row) == {f"cards-{sector['card'] - 1}" for sector in face_up}
