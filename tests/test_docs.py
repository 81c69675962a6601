"""The Python in the README and the docs runs, and their links lead somewhere."""

import re
import subprocess
import sys

import pytest

from tests.helpers import EXAMPLE, ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def named_file(code):
    return (re.match(r"# (\S+\.py)\n", code) or [None, None])[1]


def examples(wanted):
    return [
        pytest.param(page, code, id=f"{page.name} {number}")
        for page in PAGES
        for number, code in enumerate(blocks(page, "python"), 1)
        if wanted(named_file(code))
    ]


@pytest.mark.parametrize(("page", "code"), examples(lambda file: file is None))
@pytest.mark.slow
def test_a_program_runs(page, code, tmp_path):
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.parametrize(("page", "code"), examples(lambda file: "/" in (file or "")))
def test_an_excerpt_is_in_the_example(page, code):
    source = (EXAMPLE / named_file(code)).read_text(encoding="utf-8")
    assert code.partition("\n")[2] in source


@pytest.mark.parametrize(("page", "code"), examples(lambda file: "/" not in (file or "/")))
@pytest.mark.slow
def test_a_bot_plays_as_its_page_says(page, code, tmp_path):
    (tmp_path / named_file(code)).write_text(code, encoding="utf-8")
    (line,) = re.findall(r"^gamenight simulate .*", "".join(blocks(page, "sh")), re.MULTILINE)
    command = [sys.executable, "-P", "-m", *line.split(), "--games", "4", "--workers", "1"]
    assert "mybots:Hoarder" in subprocess.check_output(command, cwd=tmp_path, text=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
