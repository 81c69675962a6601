import shlex
from types import SimpleNamespace

import pytest

from gamenight.common import extras, shell
from gamenight.common.shell import command_line


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("word", "pasted"),
    [
        ("--resume", "--resume"),
        (r"C:\Users\Zoë\game-1.json", r"C:\Users\Zoë\game-1.json"),
        (r"C:\My Games\a.json", r'"C:\My Games\a.json"'),
        ("you,mine:Bot", '"you,mine:Bot"'),
        ("a(1)&b;c.json", '"a(1)&b;c.json"'),
        ("@home.json", '"@home.json"'),
        ("it's.json", '"it\'s.json"'),
        ("it's $5.json", "'it''s $5.json'"),
        ("a`n.json", "'a`n.json'"),
        ("\u201cit\u2019s\u201d.json", "'\u201cit\u2019\u2019s\u201d.json'"),
    ],
)
@pytest.mark.usefixtures("windows")
def test_on_windows_a_word_is_quoted_as_powershell_reads_it(word, pasted):
    assert command_line("gamenight", word) == f"gamenight {pasted}"


@pytest.mark.parametrize(
    ("python", "pasted"),
    [
        (r"C:\env\python.exe", r"C:\env\python.exe"),
        (r"C:\Program Files\python.exe", r'& "C:\Program Files\python.exe"'),
    ],
)
@pytest.mark.usefixtures("windows")
def test_powershell_runs_the_command_for_a_missing_extra(python, pasted, monkeypatch):
    monkeypatch.setattr(extras, "sys", SimpleNamespace(executable=python))
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    with pytest.raises(extras.MissingExtra) as raised:
        extras.need("lab")
    assert str(raised.value).splitlines()[-1] == f'  {pasted} -m pip install ".[lab]"'


def test_elsewhere_a_posix_shell_reads_it(monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="linux"))
    words = ["/my env/$python", "it's", "a;b"]
    assert shlex.split(command_line(*words)) == words
