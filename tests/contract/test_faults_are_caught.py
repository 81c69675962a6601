"""The contract suite fails a game that has been given a fault on purpose."""

import pytest
from rich.console import Group
from rich.text import Text

import gamenight
from gamenight.contract import Contract
from gamenight.contract._kit import Case
from gamenight.engine.encoding import Encoding
from gamenight.hooks.terminal import TerminalHooks
from tests.contract import kits
from tests.contract.hush import Hush, HushWording

HUSH = Case("hush", 3, {}, is_brief=False, seed=1)


class HushContract(kits.Hush, Contract):
    pass


class BearsContract(kits.DropBears, Contract):
    pass


def night_with(monkeypatch, **members):
    """A case of Drop Bears, in which these members of the game are replaced."""
    game = gamenight.load("drop-bears", 2)
    for name, value in members.items():
        setattr(game, name, value)
    monkeypatch.setattr(Case, "game", lambda case: game)
    return Case("drop-bears", 2, {}, is_brief=True, seed=1)


def test_two_legal_moves_with_one_label(monkeypatch):
    HushContract().test_no_two_legal_moves_read_the_same(HUSH)
    monkeypatch.setattr(HushWording, "label", lambda *_: "Bid")
    with pytest.raises(AssertionError, match="same label"):
        HushContract().test_no_two_legal_moves_read_the_same(HUSH)


def test_a_refusal_with_no_reason(monkeypatch):
    monkeypatch.setattr(HushWording, "why_not", lambda *_: "")
    with pytest.raises(AssertionError, match="no reason"):
        HushContract().test_an_illegal_move_is_explained_and_changes_nothing(HUSH)


def test_a_table_that_is_cut_off_in_80_columns(monkeypatch):
    too_wide = Group(Text("bid " * 25, no_wrap=True, overflow="crop"))
    monkeypatch.setattr(TerminalHooks, "draw_table", lambda *_: too_wide)
    with pytest.raises(AssertionError, match="cut off"):
        HushContract().test_views_are_plain_json_and_draw_whole_in_80_columns(HUSH)


def test_a_view_that_leaks_a_secret(monkeypatch):
    monkeypatch.setattr(HushWording, "table", lambda _, state, seat: {"cards": state.cards})
    with pytest.raises(AssertionError):
        HushContract().test_two_worlds_look_the_same_to_a_seat_that_cannot_tell(HUSH)


def test_a_game_with_secrets_that_claims_to_have_none(monkeypatch):
    monkeypatch.setattr(Hush, "has_perfect_information", True)
    monkeypatch.setattr(HushContract, "twin", lambda *_: None)
    with pytest.raises(AssertionError, match="keeps a secret"):
        HushContract().test_two_worlds_look_the_same_to_a_seat_that_cannot_tell(HUSH)


class PhaseOnly(Encoding):
    """A tensor that changes as the night goes on, and says nothing else."""

    def __init__(self):
        super().__init__()
        self.phase = self.part("phase", most=16)

    def write(self, state, seat, out):
        out.add(self.phase, 0, state.phase, 0)


def test_a_tensor_that_holds_only_the_phase(monkeypatch):
    case = night_with(monkeypatch, encoding=PhaseOnly())
    with pytest.raises(AssertionError, match="same tensor"):
        BearsContract().test_a_tensor_follows_the_game(case)


def test_a_night_that_is_dealt_in_secret(monkeypatch):
    case = night_with(monkeypatch, wording=HushWording())
    for method in ("table", "prompt", "label", "tell"):
        monkeypatch.setattr(HushWording, method, lambda *_: {})
    monkeypatch.setattr(HushWording, "remembered", lambda *_: [])
    with pytest.raises(AssertionError, match="keeps a secret"):
        BearsContract().test_two_worlds_look_the_same_to_a_seat_that_cannot_tell(case)
