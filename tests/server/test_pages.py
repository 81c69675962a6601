"""Pages name the players, keep users' text in its own direction, and show the pack's own rules."""

import re
from pathlib import Path

import pytest

import gamenight
import gamenight.server
from gamenight.bots.hints import Hint, HintedMove
from gamenight.common.direction import isolate_names
from gamenight.engine.wording import player
from gamenight.server.pages.coaching import hint_panel
from gamenight.server.pages.templating import Templates
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Seating
from tests.helpers import GAMES, played
from tests.server.tabs import imported

HEBREW, ARABIC, FLOOD = "דנה", "سمير", "שיטפון!"


def pack_with(scenario, penalty=5):
    names = [scenario, *(f"Other {letter}" for letter in "ABCDEF")]
    scenarios = [f'[[scenarios]]\nname = "{name}"\nmultipliers = {{ food = 2 }}' for name in names]
    return (
        f'game = "preppers"\nname = "Mine"\nmissing_penalty = {penalty}\n'
        f'categories = ["food", "water"]\nvalues = {list(range(1, 13))}\n'
    ) + "\n".join(scenarios)


def own_game(tmp_path, *given):
    (tmp_path / "pack.toml").write_text(pack_with(*given), encoding="utf-8")
    return gamenight.load("preppers", 3, pack=tmp_path / "pack.toml")


def marked(text):
    """The text with ( and ) in place of the invisible characters that isolate a name."""
    return text.replace("\N{FIRST STRONG ISOLATE}", "(").replace("\N{POP DIRECTIONAL ISOLATE}", ")")


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("Ann takes Food 7.", "Ann takes Food 7."),
        (f"Waiting for {HEBREW}, {ARABIC} and Cy.", f"Waiting for ({HEBREW}), ({ARABIC}) and Cy."),
        (f"Discard {FLOOD}: 7 points.", f"Discard ({FLOOD}): 7 points."),
        (f"Take {HEBREW} {HEBREW} 7.", f"Take ({HEBREW} {HEBREW}) 7."),
        (f"It says “{HEBREW}, {HEBREW}.” Or “no”.", f"It says “({HEBREW}, {HEBREW}.)” Or “no”."),
    ],
)
def test_each_right_to_left_name_in_a_sentence_is_isolated_once(sentence, shown):
    assert marked(isolate_names(sentence)) == shown
    assert marked(isolate_names(isolate_names(sentence))) == shown


@pytest.mark.parametrize("name", [f"{HEBREW} Rex 2", f"Big {ARABIC}?", f"{HEBREW[0]}. {HEBREW}"])
def test_a_cards_name_stays_whole_whatever_it_mixes(browser, tmp_path, name):
    match, person = played(own_game(tmp_path, name).start(1)), browser()
    table = person.upload(match, ["you"] * 3)
    lines = [line for line in match.view(0)["log"] if name in line["text"]]
    assert lines
    for address in (f"{table}/log", f"{table}/replay?step={lines[0]['step']}&seat=0"):
        assert f"({name})" in marked(person.get(address).raise_for_status().text)


def test_the_table_the_log_and_the_replay_name_the_players(browser, tmp_path):
    match, person = played(own_game(tmp_path, "Player 2 wins").start(1)), browser()
    table = person.upload(match, ["you"] * 3, names=["Ann", f"{HEBREW} 2", ARABIC])
    for address in (table, f"{table}/log", f"{table}/replay?step=3&seat=0"):
        page = marked(person.get(address).raise_for_status().text)
        assert f"({HEBREW} 2) " in page
        assert f"({ARABIC}) " in page
        assert not re.search(r"Player \d(?! wins)", page)
    assert "Player 2 wins" in person.get(f"{table}/log").text  # a card is not a player


def test_a_hint_names_the_players_in_its_labels(monkeypatch):
    match = draft_of(gamenight.load("preppers", 2).start(1))
    (seat,) = match.waiting
    hint = Hint([HintedMove(match.moves(seat)[0], "annoys Player 2", 1, None)], "")
    monkeypatch.setattr(type(match.game.wording), "label", lambda *_: f"annoys {player(1)}")
    seating = Seating.arranged("key", "preppers", ["me", "me"], ["Ann", "Bo"], "normal")
    assert "annoys Bo" in hint_panel("id", Position(match, seating), seat, 0, hint)


def test_the_rules_follow_the_pack_at_a_table_and_in_its_replay(browser, tmp_path):
    person = browser()
    table = person.upload(played(own_game(tmp_path, "Flood", 17).start(1)))
    for page in (table, f"{table}/replay"):
        assert f'data-open="{table}/rules"' in person.get(page).text
    assert "17 points" in person.get(f"{table}/rules").text
    assert "17 points" not in person.get("/games/preppers/rules").text


def test_a_private_packs_rules_are_shown_only_to_its_owner(browser):
    owner, stranger = browser(), browser()
    pack = imported(owner, pack_with("[x](http://x.test) <i>", 17)).headers["location"]
    form = f"/new/preppers?library={pack.removeprefix('/packs/')}"
    assert f'data-open="{pack}/rules"' in owner.get(pack).text
    for address in (f"{pack}/rules", form):
        page = owner.get(address).text
        assert "17 points" in page
        assert "[x](http://x.test) &lt;i&gt;" in page
        assert stranger.get(address).status_code == 404


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_say_nothing_that_is_only_for_a_terminal(client, game):
    page = client.get(f"/games/{game}/rules").raise_for_status().text
    assert not re.findall(r"(?<![!\w-])--[a-z]+|<code>(?:look|gamenight)", page)


def test_the_shared_style_sheets_filter_nothing_inside_an_svg():
    """Safari ignores `filter` there."""
    sheets = Path(gamenight.server.__file__).parent.rglob("*.css")
    text = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    filtered = re.findall(r"([^{}]+)\{[^{}]*\bfilter:", text)
    assert [selector.strip() for selector in filtered] == ["button:hover, .button:hover"]


def test_a_cached_macro_is_drawn_once_for_equal_arguments_however_often_it_is_defined():
    drawn, templates = [], Templates()
    templates.globals["note"] = lambda card: drawn.append(card) or ""
    template = templates.from_string(
        "{% cached macro one(card, end='.') %}{{ note(card) }}{{ card.name }}{{ end }}"
        "{% endmacro %}{% cached macro other(card) %}other{% endmacro %}"
        "{{ one(card) }} {{ one(card, end='!') }} {{ other(card) }}"
    )
    pages = [template.render(card={"name": name}) for name in ("<a>", "b", "<a>")]
    assert pages[1] == "b. b! other"
    assert pages[2] == pages[0] == "&lt;a&gt;. &lt;a&gt;! other"
    assert len(drawn) == 4
