import datetime
import random
import re
import shutil
import subprocess

import pytest

from gamenight.packs.sheets.exporting import as_csv, as_workbook
from gamenight.packs.sheets.layout import parts_of
from gamenight.packs.sheets.reading import MOST_MEGABYTES, MOST_ROWS, MOST_UNPACKED_MEGABYTES
from tests.helpers import GAMES
from tests.packs.sheets.helpers import (
    CARDS,
    files_in,
    form_of,
    only_fault,
    opened,
    pasted,
    shipped,
    taken,
    workbook,
    zipped,
)

TEXT = CARDS.read_text(encoding="utf-8")
HEADING, _, ROWS = TEXT.partition("\n")
HEADINGS = ["name", "type", "copies", "wording"]
PIE = ["Pie", "food", 20, "Eat it."]
SHEET = "xl/worksheets/sheet1.xml"


def cards(text, encoding="utf-8"):
    return opened("drop-bears", text.encode(encoding), "mine.csv")


def parted_by(separator):
    """The cards with another separator between their four cells."""
    text = re.sub("Move 1 tile;.*", r'"\g<0>"', TEXT)
    return "\n".join(line.replace(",", separator, 3) for line in text.splitlines())


AS_PEOPLE_SAVE_IT = {
    "semicolons": parted_by(";"),
    "tabs": parted_by("\t"),
    "spaces after commas": parted_by(", "),
    "Excel's line that names the separator": "sep=;\n" + parted_by(";"),
    "a byte-order mark": "\ufeff" + TEXT,
    "Windows line ends": TEXT.replace("\n", "\r\n"),
    "old Mac line ends": TEXT.replace("\n", "\r"),
    "a title": f"Name,,,\nMy cards; draft 2\n\n{TEXT}",
    "empty rows": TEXT.replace("\n", "\n,,,\n\n") + ",,,\n" * 20_000,
    "an empty first column": "".join(f",{line}\n" for line in TEXT.splitlines()),
    "headings again": TEXT.replace("Sling", f"{HEADING}\nSling"),
    "capitals": f"{HEADING.upper()}\n{ROWS.replace(',food,', ',FOOD ,')}",
    "decimal points": re.sub(r",(\d),", r",\1.0,", TEXT),
    "exponents": re.sub(r",(\d),", r",\1.00E+00,", TEXT),
    "decimal commas": re.sub(r";(\d);", r";\1,00;", parted_by(";")),
    "a line break in a cell": TEXT.replace("Heal 2 Wounds, ", "Heal 2 Wounds,\n"),
}


@pytest.mark.parametrize("how", AS_PEOPLE_SAVE_IT)
def test_a_sheet_as_people_save_it_gives_the_same_pack(how):
    assert taken(cards(AS_PEOPLE_SAVE_IT[how])) == taken(cards(TEXT))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_text_that_is_not_utf_8_says_how_to_save_it(encoding):
    assert 'save it as "CSV UTF-8"' in only_fault(cards(TEXT, encoding))


def test_an_unknown_column_or_sheet_is_mentioned_and_ignored():
    content = workbook(Cards=[[*HEADINGS, "efects"], [*PIE, "x", "y"]], Notes=[["Buy glue"]])
    imported = opened("drop-bears", content)
    assert taken(imported)["cards"] == [dict(zip(HEADINGS, PIE, strict=True))]
    assert [notice.worded() for notice in imported.notices] == [
        'sheet "Notes": it is not named after a list of this game, so it is ignored.',
        'sheet "Cards": cells without a heading are ignored, in column F.',
        'sheet "Cards", row 1, column E: unknown column "efects", which is ignored. '
        'Did you mean "effects"?',
    ]


@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ("Sling,medicine", "Sling,medcine", 'row 5, column B (type): unknown type "medcine". Did'),
        ("Sling,medicine", "Sling,", 'row 5, column B (type): "type" is missing.'),
        (
            "medicine,2",
            "medicine,two",
            'row 5, column C (copies): must be a whole number, not "two',
        ),
        ("medicine,2", "medicine,2.5", "row 5, column C (copies): must be a whole number"),
        ("medicine,2", "medicine,1.000", "row 5, column C (copies): must be a whole number"),
        ("medicine,2", "medicine,99", "row 5, column C (copies): 99 is too large."),
        ("Sling,", "pavlova,", 'row 5, column A (name): "pavlova" counts as the same name'),
        ("Sling,", ",", 'row 5, column A (name): "name" is missing.'),
        ("Heal 1 Wound.", "Heal 1, or 2.", "row 4, column E: it has more cells than"),
        ("copies,wording", "copies,wording,Type", 'row 1, column E: "Type" is also the heading'),
        ("name,", "title,", 'row 1: no column is headed "name"'),
    ],
)
def test_a_fault_names_its_sheet_row_and_column_and_changes_nothing(old, new, start):
    imported = cards(TEXT.replace(old, new))
    assert only_fault(imported).startswith(f'sheet "cards", {start}')
    assert (imported.draft, imported.changes) == (shipped("drop-bears"), [])


def test_a_quote_that_is_left_open_swallows_no_rows():
    fault = only_fault(cards(TEXT.replace("Move 1 tile", '"Move 1 tile') + "Pie,food,1,Eat it.\n"))
    assert fault.startswith("row 8: a cell's quotes do not match")


def test_a_fault_inside_toml_says_which_effect():
    rows = 'name\ttype\tcopies\teffects\nPie\tfood\t20\t{do="draw", amount=1}, {do="drw"}'
    fault = only_fault(pasted("drop-bears", rows))
    assert fault.startswith('sheet "cards", row 2, column D (effects): effect 2')
    assert "is not inline TOML" in only_fault(pasted("drop-bears", rows.replace('"drw"', "drw")))


def test_the_curly_quotes_of_autocorrect_are_read_in_toml():
    rows = "name\ttype\tcopies\teffects\nPie\tfood\t20\t{ do = \u201cdraw\u201d, amount = 1 }"
    assert taken(pasted("drop-bears", rows))["cards"][0]["effects"] == [{"do": "draw", "amount": 1}]


def test_pasted_cells_may_start_with_a_quote():
    rows = 'name\ttype\tcopies\twording\nPie\tfood\t20\t"Yum" is all that you say.'
    assert taken(pasted("drop-bears", rows))["cards"][0]["wording"] == '"Yum" is all that you say.'


def test_numbers_flags_and_formulas_are_read_as_the_spreadsheet_shows_them():
    def fill(book, sheet):
        sheet.write_row(0, 0, ["name", "search", "hr"])
        for at, flag in enumerate([True, "TRUE", "Yes", "x", 1, False, "no", 0], 1):
            sheet.write_row(at, 0, [1900 + at, flag])
        sheet.write_formula(1, 2, "=0.1*3*10", None, 0.1 * 3 * 10)

    tiles = taken(opened("drop-bears", workbook(tiles=fill)))["tiles"]
    assert tiles[0] == {"name": "1901", "search": True, "hr": 3}
    assert [tile.get("search", False) for tile in tiles] == [True] * 5 + [False] * 3


def test_a_date_or_an_error_in_a_cell_is_never_taken_for_its_text():
    def fill(book, sheet):
        sheet.write_row(0, 0, HEADINGS)
        sheet.write_row(1, 0, PIE)
        sheet.write_datetime(1, 0, datetime.date(2026, 1, 2), book.add_format({"num_format": 14}))
        sheet.write_formula(1, 3, "=A9/0", None, "#DIV/0!")

    date, error = opened("drop-bears", workbook(cards=fill)).faults
    assert "column A (name): the spreadsheet has made a date" in date.worded()
    assert "column D (wording): its formula gives the error #DIV/0!" in error.worded()


def test_a_formula_without_a_result_is_not_taken_for_an_empty_cell():
    files = files_in(workbook(cards=[HEADINGS, PIE, ["Bun", "food", 7, "Eat it."]]))
    files[SHEET] = files[SHEET].replace(b'<v>7</v></c><c r="D3', b'<f>3+4</f><v/></c><c r="D3')
    fault = only_fault(opened("drop-bears", zipped(files)))
    assert "row 3, column C (copies): its formula was saved without a result" in fault


@pytest.mark.parametrize(("row", "column"), [(MOST_ROWS, 0), (1_048_575, 16_383)])
def test_a_huge_sparse_sheet_is_refused(row, column):
    def fill(book, sheet):
        sheet.write_row(0, 0, HEADINGS)
        sheet.write(row, column, "far")

    fault = only_fault(opened("drop-bears", workbook(cards=fill)))
    assert fault.startswith('sheet "cards": ')
    assert "limit of 5,000 rows" in fault


def test_a_small_ods_file_that_repeats_one_cell_without_end_is_refused():
    cell = (
        '<table:table-cell table:number-columns-repeated="16000" office:value-type="string">'
        "<text:p>x</text:p></table:table-cell>"
    )
    table = (
        '<table:table table:name="cards"><table:table-row table:number-rows-repeated="5000">'
        f"{cell}</table:table-row></table:table>"
    )
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
    }
    assert "limit of 5,000 rows" in only_fault(opened("drop-bears", zipped(files), "box.ods"))


def test_files_past_the_limits_are_refused():
    files = files_in(workbook(cards=[HEADINGS, PIE]))
    files[SHEET] += b" " * (MOST_UNPACKED_MEGABYTES * 2**20)
    assert "unpacks to over 30 MB" in only_fault(opened("drop-bears", zipped(files)))
    assert "limit of 2 MB" in only_fault(cards("x" * (MOST_MEGABYTES * 2**20 + 1)))
    assert "limit of 5,000 rows" in only_fault(cards(TEXT + "x\n" * MOST_ROWS))
    assert "row 62: 70 given, and the limit is 60" in only_fault(cards(f"{HEADING}\n{ROWS * 10}"))


def test_one_long_text_in_every_cell_is_refused():
    content = workbook(cards=[["x" * 30_000] * 20] * 20)
    assert "limit of 5 MB of text" in only_fault(opened("drop-bears", content))


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (b"", "cards.csv", "it is empty"),
        (b"hello", "cards.xlsx", "it is damaged"),
        (b"PK\x03\x04 and no more", "cards.xlsx", "it is damaged"),
        (b"%PDF", "cards.pdf", "it is no spreadsheet"),
        (b"x,y\n1,2", "mine.csv", "no row has headings that we know"),
        (b"name\nPie", "mine.csv", "its headings fit several lists"),
    ],
)
def test_a_file_that_holds_no_list_is_refused(content, name, words):
    assert words in only_fault(opened("drop-bears", content, name))


def test_another_games_workbook_is_one_fault():
    content = as_workbook(form_of("survival-park"), shipped("survival-park"))
    assert 'it is for "survival-park"' in only_fault(opened("drop-bears", content))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_any_slip_in_a_cell_gives_a_pack_or_a_fault(game):
    rng, form = random.Random(1), form_of(game)
    slips = ["", "0", "-1", "9e99", "x", "yes", "[]", "{}", "[[1]]", "a = 1", "[{}]", "1; 2", "{0}"]
    for part in parts_of(form):
        text = as_csv(form, shipped(game), part.key).decode("utf-8-sig")
        plain_cells = list(re.finditer(r'(?<=[,\n])[^,"\r\n]*(?=[,\r])', text))
        for cell in rng.choices(plain_cells, k=4):
            slipped = text[: cell.start()] + rng.choice(slips) + text[cell.end() :]
            imported = pasted(game, slipped, part.key)
            assert form.model_validate(imported.draft)
            assert not (imported.faults and imported.changes)


def scenarios_in(imported):
    return {each["name"]: each["multipliers"] for each in taken(imported)["scenarios"]}


def merged_scenarios(book, sheet):
    sheet.merge_range("A1:C1", "My scenarios")
    for column, heading in enumerate(["name", "water", "food"]):
        sheet.merge_range(1, column, 2, column, heading)
    sheet.write_column("A4", ["Flood", "Drought", "Famine"])
    sheet.merge_range("B4:B5", 3)
    sheet.merge_range("B6:C7", 2)


MERGED = {"Flood": {"water": 3}, "Drought": {"water": 3}, "Famine": {"water": 2, "food": 2}}


def test_a_merged_cell_counts_for_each_row_and_a_number_for_each_column():
    assert scenarios_in(opened("preppers", workbook(scenarios=merged_scenarios))) == MERGED


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("localc"), reason="it needs LibreOffice Calc")
def test_merged_cells_count_the_same_once_libreoffice_has_saved_them(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook(notes=[["Hello"]], scenarios=merged_scenarios))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "ods", "a.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert scenarios_in(opened("preppers", (tmp_path / "a.ods").read_bytes(), "a.ods")) == MERGED


def test_a_number_may_be_written_as_a_card_prints_it():
    imported = pasted("preppers", "name,water,food,cold\nFlood,x3,\u00d7 2,4X")
    assert scenarios_in(imported) == {"Flood": {"water": 3, "food": 2, "cold": 4}}


def test_numbers_may_be_typed_between_the_quotes_of_an_empty_boxs_blanks():
    imported = pasted("drop-bears", 'key;value\nboard.targets;[5, 8, "11", "14"]')
    assert taken(imported)["board"]["targets"] == [5, 8, 11, 14]


def test_roads_without_gates_may_be_given_as_words():
    rows = "id;side;sectors;roads\nGate;outside;3;Lab, heliport\nLab;inside;3;heliport"
    roads = [area["roads"] for area in taken(pasted("survival-park", rows))["areas"]]
    assert roads == [[{"to": "Lab"}, {"to": "heliport"}], [{"to": "heliport"}]]


def test_a_missing_table_is_named_by_its_columns():
    faults = pasted("drop-bears", "name\nAl\nBo\nCy\nDi", "campers").faults
    assert faults[0].sentence.endswith('such as "ability.name" and "ability.wording".')
