"""`gamenight print`: its files, its memory and its refusals."""

import json
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
import typst

from gamenight.common import extras
from gamenight.plugins.games import find_game
from tests.editor.drafts import Editing
from tests.games.preppers.big_packs import big_preppers
from tests.helpers import SMALL_PREPPERS, refused, run
from tests.printing.prints import words_in

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_only_what_differs_is_printed_and_what_it_replaces_is_named():
    editing = Editing("drop-bears")
    editing.set("cards.0.copies", "5")
    editing.set("cards.1.range", "2")
    editing.do("remove", "tiles.39")
    editing.do("later", "tiles.3")
    Path("new.toml").write_text(editing.text, encoding="utf-8")
    ran = run("print", "drop-bears", "--pack", "new.toml", "--changed-from", "shipped", "--json")
    printed = json.loads(ran.out)
    assert [tuple(each.values()) for each in printed["pieces"]] == [
        ("Damper", 2),
        ("Sausage in Bread", 2),
    ]
    assert [each["name"] for each in printed["take_out"]] == ["Sausage in Bread", "Claypan"]
    words = words_in(pypdfium2.PdfDocument(Path("drop-bears.pdf").read_bytes()))
    assert ("1 × Claypan" in words, "Lamington" in words, "Setting up" in words) == (
        True,
        False,
        False,
    )


def test_a_pack_that_differs_in_nothing_writes_no_file():
    words = ["--pack", SMALL_PREPPERS, "--changed-from", SMALL_PREPPERS]
    assert "no file was written" in run("print", "preppers", *words).out
    assert list(Path().iterdir()) == []


def pages_in(name):
    return len(pypdfium2.PdfDocument(Path(name).read_bytes()))


def test_a_second_print_with_no_name_leaves_the_first():
    run("print", "preppers")
    first = Path("preppers.pdf").read_bytes()
    ran = run("print", "preppers", "--pack", SMALL_PREPPERS, "--changed-from", "shipped")
    assert ran.out.startswith("Wrote preppers-2.pdf")
    assert (Path("preppers.pdf").read_bytes(), pages_in("preppers.pdf")) == (first, 35)
    ran = run("print", "preppers", "--pack", SMALL_PREPPERS, "--json")
    assert json.loads(ran.out)["out"] == "preppers-3.pdf"


def test_a_named_print_replaces_an_earlier_one_or_an_empty_file():
    Path("a.pdf").touch()
    run("print", "survival-park", "--out", "a.pdf")
    run("print", "survival-park", "--out", "a.pdf", "--paper", "US Letter", "--no-backs")
    assert pages_in("a.pdf") == 3
    # Version 0.1.0 left Typst to write the keyword.
    typst.compile(b'#set document(keywords: "gamenight-print")', output="a.pdf")
    assert run("print", "survival-park", "--out", "a.pdf").code == 0


@pytest.mark.parametrize("source", ["Mine", '#set document(title: "On gamenight-print")'])
def test_somebody_elses_pdf_is_not_replaced(source):
    theirs = typst.compile(source.encode())
    Path("rulebook.pdf").write_bytes(theirs)
    assert "left as it is" in refused("print", "survival-park", "--out", "rulebook.pdf")
    assert Path("rulebook.pdf").read_bytes() == theirs


def peak_megabytes(pack, *flags):
    command = [sys.executable, "-m", "gamenight", "print", "preppers", "--pack", pack, *flags]
    # A child's peak starts from its parent's, so a small process stands between.
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = subprocess.check_output([sys.executable, "-c", script, *command]).split()[-1]
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


@pytest.mark.skipif(sys.platform == "win32", reason="needs getrusage")
@pytest.mark.parametrize(
    ("fewer", "more"),
    [((6, 20, 1), (30, 20, 1)), ((40, 1, 14), (40, 1, 41))],
    ids=["cards", "scenarios"],
)
def test_memory_does_not_grow_with_the_sheets(fewer, more, tmp_path):
    small, large = (peak_megabytes(big_preppers(tmp_path, *sizes)) for sizes in (fewer, more))
    assert large < small + 60


@pytest.mark.skipif(sys.platform == "win32", reason="needs getrusage")
def test_memory_does_not_grow_with_the_deck_sheets(tmp_path):
    small, large = (
        peak_megabytes(big_preppers(tmp_path, categories, 20, 1), "--format", "png")
        for categories in (4, 8)
    )
    assert large < small + 40


def test_ctrl_c_stops_a_long_print_after_one_batch_and_leaves_no_file(monkeypatch, tmp_path):
    compile, pages = typst.compile, []

    def interrupted(source, sys_inputs=None, **options):
        """Python hears the signal only once Typst has returned."""
        pdf = compile(source, sys_inputs=sys_inputs or {}, **options)
        if sys_inputs and "job" in sys_inputs:
            pages.append(len(pypdfium2.PdfDocument(pdf)))
            raise KeyboardInterrupt
        return pdf

    monkeypatch.setattr(typst, "compile", interrupted)
    pack = big_preppers(tmp_path, 40, 40, 100)
    assert run("print", "preppers", "--pack", pack) == (130, "", "")
    assert (pages, list(tmp_path.iterdir())) == ([12], [pack])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["preppers", "--paper", "a3"], 'unknown size "a3"'),
        (["preppers", "--out", "pack.toml"], 'end its name with ".pdf"'),
        (["preppers", "--out", "nowhere/a.pdf"], "cannot write it"),
        (["preppers", "--changed-from", "gone.toml"], "gone.toml: cannot read it"),
        (["drop-bears", "--changed-from", SMALL_PREPPERS], "this pack is for preppers"),
    ],
)
def test_bad_input_is_refused(words, message):
    assert message in refused("print", *words)
    assert list(Path().iterdir()) == []


def test_a_game_with_no_print_says_so(monkeypatch):
    monkeypatch.setattr(find_game("preppers"), "printing", lambda: None)
    assert "no cards or tiles to print" in refused("print", "preppers")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    assert 'pip install ".[print]"' in refused("print", "preppers")
