import re
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pypdfium2
import pytest
import typst

from gamenight.game import shipped_pack
from gamenight.hooks.printing import WHITE, Face, Piece, Printables, Size, Words
from gamenight.packs.loading import check_pack
from gamenight.plugins.games import find_game
from gamenight.printing import typesetting
from gamenight.printing.imposition import sheets_of
from gamenight.printing.options import PAPERS, PrintOptions
from tests.editor.drafts import EVERY_PACK, Editing, pack_in
from tests.helpers import run
from tests.printing.prints import print_pack, words_in

pytestmark = pytest.mark.slow

PRINTED = ["survival-park", "preppers", "drop-bears", "draftosaurus"]
POINTS = 72 / 25.4  # in a millimetre
DOTS = 10  # in a millimetre


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pdf_of(pack, old=None, **options):
    made = print_pack(find_game(pack.game), pack, PrintOptions(**options), old)
    return pypdfium2.PdfDocument(made.pdf)


@cache
def shipped_print(game, **options):
    kind = find_game(game)
    return print_pack(kind, shipped_pack(kind), PrintOptions(**options), None)


def shipped_pdf(game, **options):
    return pypdfium2.PdfDocument(shipped_print(game, **options).pdf)


def picture(page, dots=DOTS):
    """By row and column, as red, green and blue."""
    return page.render(dots / POINTS, rev_byteorder=True).to_numpy()[:, :, :3].astype(int)


def extent(mask):
    """Left, top, width and height, in millimetres."""
    rows, columns = (np.flatnonzero(mask.any(axis=axis)) / DOTS for axis in (1, 0))
    return [columns[0], rows[0], np.ptp(columns) + 1 / DOTS, np.ptp(rows) + 1 / DOTS]


def coloured(page, colour):
    return extent(np.abs(picture(page) - list(bytes.fromhex(colour))).sum(axis=2) < 4)


def with_one_new(game, name, address):
    editing = Editing(game)
    editing.set(address, name)
    return editing.pack, shipped_pack(editing.kind)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("bleed", [False, True])
@pytest.mark.parametrize(
    ("address", "ground", "size"),
    [
        ("cards.4.name", "17132b", (63, 88)),
        ("bears.0.name", "2b1220", (88, 126)),
        ("tiles.5.name", "3d5a50", (76, 65.8)),
    ],
)
def test_a_piece_has_its_true_size_and_its_back_lies_behind_it(paper, bleed, address, ground, size):
    pdf = pdf_of(
        *with_one_new("drop-bears", "Alone", address), paper=paper, bleed=bleed, rules=False
    )
    width, height = (side / POINTS for side in pdf[0].get_size())
    assert (width, height) == pytest.approx(
        {"a4": (210, 297), "letter": (215.9, 279.4)}[paper], abs=0.01
    )
    front, back = coloured(pdf[0], ground), coloured(pdf[1], "2f2a6b")
    # A hex's outline covers a little of its edge.
    slack = 0.8 if "tiles" in address else 0.25
    extra = 6 if bleed else 0
    assert sorted(front[2:]) == pytest.approx(sorted(side + extra for side in size), abs=slack)
    assert [width - back[0] - back[2], *back[1:]] == pytest.approx(front, abs=slack)
    assert front[0] > 5.5 < front[1]


@pytest.mark.parametrize(("paper", "bleed"), [("a4", False), ("a4", True), ("letter", True)])
def test_a_back_is_the_same_way_up_as_its_front(paper, bleed):
    """The name is at the top of a card, and the word on its back is below the middle."""
    pdf = pdf_of(*with_one_new("drop-bears", "Alone", "cards.4.name"), paper=paper, bleed=bleed)

    def from_the_middle(page, word, ground):
        text = page.get_textpage()
        left, bottom, right, top = text.get_charbox(text.search(word).get_next()[0] + 2)
        x, y, width, height = coloured(page, ground)
        down = (page.get_height() - (top + bottom) / 2) / POINTS
        return np.array([(left + right) / 2 / POINTS - x - width / 2, down - y - height / 2])

    to_the_top = from_the_middle(pdf[0], "Alone", "17132b")
    to_the_foot = from_the_middle(pdf[1], "Utility", "2f2a6b") * [-1, 1]
    assert to_the_top @ to_the_foot < -400


@pytest.mark.parametrize("bleed", [False, True])
def test_every_card_keeps_its_crop_marks_once_the_sheet_is_cut_into_strips(bleed):
    pack = shipped_pack(find_game("preppers"))
    dark = picture(shipped_pdf("preppers", bleed=bleed)[0], 2 * DOTS).sum(axis=2) < 200
    pieces = find_game("preppers").printing()(pack).pieces
    for _, _, (x, y), degrees in next(
        sheets_of(pieces, PAPERS["a4"], PrintOptions(bleed=bleed).bleed_width)
    ).fronts:
        across, down = (44, 31.5) if degrees else (31.5, 44)
        for side in (-1, 1):
            for end in (-1, 1):
                for inward in ((1.5, 0), (0, 1.5)):
                    column = round(2 * DOTS * (x + side * (across - inward[0])))
                    row = round(2 * DOTS * (y + end * (down - inward[1])))
                    assert dark[row - 2 : row + 3, column - 2 : column + 3].any()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("bleed", [False, True])
def test_no_cutting_mark_reaches_the_caption_of_a_sheet_of_small_pieces(paper, bleed, monkeypatch):
    kind, token = find_game("preppers"), Piece("Token", Size(21, 17), Face(WHITE, ()), None, 70)
    monkeypatch.setattr(kind, "printing", lambda: lambda pack: Printables([token], []))
    [page] = pdf_of(shipped_pack(kind), paper=paper, bleed=bleed)
    text = page.get_textpage()
    letters = range(len(text.get_text_range().rstrip()))
    left, bottom, right, top = np.array([text.get_charbox(n) for n in letters]).T
    down = page.get_height() - np.array([top.max(), bottom.min()])
    across = np.array([left.min(), right.max()])
    assert min(down[0], across[0]) / POINTS > 5.5
    dark = picture(page).sum(axis=2) < 600
    # The strip of paper that holds the caption, from edge to edge, has no other ink.
    if np.ptp(down) > np.ptp(across):
        dark, down, across = dark.T, across, down
    first, last = (down / POINTS * DOTS).astype(int)
    inked = np.flatnonzero(dark[first:last].any(axis=0)) / DOTS
    assert inked[[0, -1]] == pytest.approx(across / POINTS, abs=1)


@pytest.mark.parametrize("name", EVERY_PACK)
def test_every_piece_and_a_summary_are_in_the_pdf(name):
    pack = pack_in(EVERY_PACK[name])
    words = words_in(pdf_of(pack, backs=False))
    if pack.game == "preppers":
        for category in pack.categories:
            cards = Counter(re.findall(rf"(\d+) {category.name.title()}\b", words))
            assert cards >= Counter(map(str, pack.values))
        expected = Counter(scenario.name for scenario in pack.scenarios)
    elif pack.game == "drop-bears":
        others = [*pack.campers, *pack.companions, *pack.bears, *pack.tiles]
        expected = Counter({c.name: c.copies for c in pack.cards}) + Counter(p.name for p in others)
    elif pack.game == "draftosaurus":
        expected = Counter({"Marina": 10, "Aviary": 10})
    else:
        halves = [half for card in pack.cards for half in (card.outside, card.inside)]
        expected = Counter(half.dinosaur.title() for half in halves)
        expected += Counter(["Health", "Hideouts", "Heliport"])
    assert [name for name, copies in expected.items() if words.count(name) < copies] == []
    assert "Setting up" in words


def test_the_summary_has_the_packs_own_numbers():
    editing = Editing("survival-park")
    editing.set("gate_cost", "4")
    assert "A gate costs 4 health" in words_in(pdf_of(editing.pack))
    assert "Setting up" not in words_in(pdf_of(editing.pack, rules=False))


def drop_bears_with(**parts):
    data = shipped_pack(find_game("drop-bears")).model_dump(exclude_defaults=True) | parts
    return check_pack(find_game("drop-bears").pack_form, data, "the test's pack")


def boards_of(pack):
    pieces = find_game("drop-bears").printing()(pack).pieces
    return {
        piece.name.removeprefix("The Dusk Till Dawn board"): " ".join(
            f"{line.bold} {line.plain}".strip()
            for mark in piece.front.marks
            if isinstance(mark, Words)
            for line in mark.lines
        )
        for piece in pieces
        if piece.back is None
    }


def test_a_pack_with_one_track_and_no_difficulties_has_one_board():
    [(name, words)] = boards_of(drop_bears_with(difficulties=[])).items()
    assert (name, "2 players: you need 8 SP at dawn." in words) == ("", True)


def test_each_difficulty_and_track_has_a_board_with_its_own_numbers():
    board = {"income": [1, 1, 2, 2], "spawns": [4], "targets": [5, 8, 12, 16]}
    board["sides"] = [{"players": [3, 4], "spawns": [6, 6]}]
    die = ["wound", "blank", "wound", "wound"]
    hard = [
        {"level": "hard", "players": 4, "target": 21, "bear_dice": 1, "attack_die": die},
        {"level": "hard", "companion": "Bluey", "income": [1, 1, 1, 2]},
    ]
    boards = boards_of(drop_bears_with(board=board, difficulties=hard))
    assert list(boards) == [
        ": Normal, 1 or 2 players",
        ": Normal, 3 or 4 players",
        ": Hard, 1 player with Bluey",
        ": Hard, 4 players",
    ]
    assert "6 Bears +2 Bears" in boards[": Normal, 3 or 4 players"]
    assert "9 Campers +1 SP" in boards[": Hard, 1 player with Bluey"]
    assert boards[": Hard, 4 players"].endswith(
        "4 players: you need 21 SP at dawn. Each Bear has 1 Attack die more, up to 4. "
        "Attack die (a D4): wound on 1 or 3\N{EN DASH}4, blank on 2."
    )


def test_every_bears_drop_is_printed():
    words = words_in(shipped_pdf("drop-bears"))
    drops = [bear.drop.name for bear in shipped_pack(find_game("drop-bears")).bears]
    assert [name for name in drops if f"Drop: {name}." not in words] == []


def test_the_longest_wording_is_printed_whole_and_large_enough_to_read():
    wording = ("Whoever holds this may whistle twice, and then sit down. " * 9)[:499] + "!"
    old = shipped_pack(find_game("drop-bears"))
    new = {"name": "Ballad", "type": "gear", "wording": wording, "text": "It has many verses."}
    pack = drop_bears_with(cards=[*old.model_dump(exclude_defaults=True)["cards"], new])
    made = print_pack(find_game("drop-bears"), pack, PrintOptions(backs=False), old)
    assert made.warnings == []
    assert f"{wording} It has many verses." in words_in(pypdfium2.PdfDocument(made.pdf))


LONG = ["W" * 60, "Ñandú Crème Brûlée Żółć Ærøskøbing Đà Nẵng Ελλάδα Ёжик Œuvre"]


@pytest.mark.parametrize("name", LONG)
@pytest.mark.parametrize(
    ("game", "part", "key"),
    [
        *(("drop-bears", f"{key}.4", "name") for key in ("cards", "campers", "bears", "tiles")),
        ("preppers", "scenarios.4", "name"),
        ("survival-park", "areas.4", "id"),
    ],
)
def test_a_long_or_accented_name_is_whole_and_within_its_box(game, part, key, name):
    editing = Editing(game)
    editing.set(f"{part}.{key}", name)
    editing.set(f"{part}.text", ("Ünïcödé flavour, and more. " * 20)[:500])
    old = shipped_pack(editing.kind)
    made = print_pack(editing.kind, editing.pack, PrintOptions(rules=False), old)
    page = pypdfium2.PdfDocument(made.pdf)[0]
    assert name.replace(" ", "") in words_in([page]).replace(" ", "")

    [(face, size, (x, y), degrees)] = next(sheets_of(made.pieces, PAPERS["a4"], 0)).fronts
    boxes = [mark.box.inset(-0.6) for mark in face.marks if isinstance(mark, Words)]
    text = page.get_textpage()
    caption, _ = text.search("Sheet 1 of").get_next()
    assert caption > len(name)
    for at in range(text.count_chars()):
        left, bottom, right, top = (side / POINTS for side in text.get_charbox(at))
        if text.get_text_range(at, 1).isalpha() and at < caption:
            for across, down in ((left - x, 297 - top - y), (right - x, 297 - bottom - y)):
                across, down = (down, -across) if degrees else (across, down)
                across, down = across + size.width / 2, down + size.height / 2
                assert any(
                    0 <= across - b.x <= b.width and 0 <= down - b.y <= b.height for b in boxes
                )


def test_a_letter_that_no_font_has_is_warned_of():
    editing = Editing("survival-park")
    editing.set("areas.0.text", "Unassigned: \u0378")
    Path("odd.toml").write_text(editing.text, encoding="utf-8")
    assert (
        "no font on this computer can print, U+0378"
        in run("print", "survival-park", "--pack", "odd.toml").err
    )
    assert "no font" in words_in(pypdfium2.PdfDocument(Path("survival-park.pdf").read_bytes()))
    assert run("print", "survival-park").err == ""


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (("Lorem ipsum dolor sit amet. " * 20)[:499], "has so much text that it is printed at 4."),
        ("Odd \ue000 one", "has a character that no font on this computer can print, U+E000."),
    ],
    ids=["long", "private-use"],
)
def test_a_card_that_cannot_be_read_is_named(text, warning):
    editing = Editing("drop-bears")
    editing.set("cards.0.text", text)
    editing.set("cards.1.text", "Très bien.")
    Path("odd.toml").write_text(editing.text, encoding="utf-8")
    ran = run("print", "drop-bears", "--pack", "odd.toml", "--changed-from", "shipped")
    [line] = ran.err.splitlines()
    assert line.startswith(f'Warning: "Damper" {warning}')


@pytest.mark.parametrize("game", PRINTED)
def test_a_shipped_pack_prints_with_no_warning(game):
    assert shipped_print(game).warnings == []


FLOOD, FOOD, WATER = "שיטפון", "אבג", "דהז"


def left_edge(page, character):
    text = page.get_textpage()
    at = next(n for n in range(text.count_chars()) if text.get_text_range(n, 1) == character)
    return text.get_charbox(at)[0]


@pytest.mark.parametrize(
    ("game", "address"),
    [
        ("preppers", "scenarios.1.name"),
        ("drop-bears", "cards.1.name"),
        ("survival-park", "areas.0.text"),
    ],
)
def test_right_to_left_text_ends_on_the_left(game, address):
    pack, old = with_one_new(game, f"{FLOOD}!", address)
    made = print_pack(find_game(game), pack, PrintOptions(), old)
    page = next(page for page in pypdfium2.PdfDocument(made.pdf) if "!" in words_in([page]))
    assert left_edge(page, "!") < left_edge(page, FLOOD[-1]) < left_edge(page, FLOOD[0])


def test_right_to_left_names_keep_their_order_in_an_english_sentence():
    data = pack_in(EVERY_PACK["preppers-small"]).model_dump(exclude_defaults=True)
    data["categories"][:0] = [FOOD, WATER]
    *_, summary = pdf_of(check_pack(find_game("preppers").pack_form, data, "the test's pack"))
    assert left_edge(summary, FOOD[0]) < left_edge(summary, WATER[0])


def test_text_stays_text():
    typed = '#read("x") *a* _b_ $c$ <d> @e \\ ] "f" // &g;'
    editing = Editing("drop-bears")
    for address in ("name", "cards.0.name", "tiles.0.name"):
        editing.set(address, typed)
    assert words_in(pdf_of(editing.pack)).count(typed) == 1 + 3 + 1 + 1


@pytest.mark.parametrize("game", PRINTED)
def test_low_ink_takes_under_a_third_of_the_ink_and_loses_no_word(game):
    def ink(pdf):
        return sum((255 - picture(pdf[n], 1)).sum() for n in range(len(pdf) - 1))

    usual, spare = shipped_pdf(game), shipped_pdf(game, low_ink=True)
    assert ink(spare) < ink(usual) / 3
    assert words_in(spare) == words_in(usual)


def test_sheets_are_numbered_and_paired_with_their_backs_across_batches():
    captions = re.findall(r"Sheet \d+ of \d+|back of sheet \d+", words_in(shipped_pdf("preppers")))
    assert captions == [
        caption for n in range(1, 18) for caption in (f"Sheet {n} of 17", f"back of sheet {n}")
    ]


def test_it_asks_no_more_of_typst_than_the_lowest_allowed_version_offers(monkeypatch):
    """Version 0.15.0 has no `pdf_tags`, and its errors have no `diagnostic`."""

    class OldError(Exception):
        pass

    def old_compile(source, **options):
        assert options.keys() <= {"font_paths", "sys_inputs", "pdf_standards"}
        try:
            return typst.compile(source, **options)
        except typst.TypstError as error:
            raise OldError(str(error)) from None

    old = SimpleNamespace(
        compile=old_compile, TypstError=OldError, Fonts=typst.Fonts, query=typst.query
    )
    monkeypatch.setattr(typesetting, "typst", old)
    editing = Editing("survival-park")
    editing.set("areas.0.text", "Unassigned: \u0378")
    warnings = print_pack(editing.kind, editing.pack, PrintOptions()).warnings
    assert {warning.character for warning in warnings} == {"\u0378"}
