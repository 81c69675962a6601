"""What the fixed screen holds, at each size. No terminal is needed to lay it out."""

import random
import re

import pytest
from rich.text import Text

import gamenight
from gamenight.hooks.terminal import TerminalHooks
from gamenight.terminal.display import Turn
from gamenight.terminal.fixed.layout import Page, TurnScene, log_page, screen_lines
from tests.helpers import flat


def scene_of(match, seat, since=-1):
    turn = Turn("Title", match.view(seat), since, ("help",), match.verdict(seat))
    return TurnScene(match.game, turn)


def shown(scene, width=80, height=24, notes=()):
    lines = screen_lines(scene, width, height, list(notes))
    assert len(lines) < height
    assert max(line.cell_len for line in lines) <= width
    return "\n".join(line.plain for line in lines)


def numbers_in_bold(scene):
    """The numbers that stand out as a move's does."""
    lines = screen_lines(scene, 80, 24, [])
    bold = [
        line.plain[s.start : s.end] for line in lines for s in line.spans if "bold" in str(s.style)
    ]
    return {int(number) for number in re.findall(r"\d+", " ".join(bold))}


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("survival-park", 1, {}),
        ("preppers", 2, {}),
        ("preppers", 6, {"open_stockpiles": True}),
        ("draftosaurus", 2, {}),
        ("draftosaurus", 5, {"marina": "a", "aviary": "a"}),
        ("drop-bears", 1, {}),
        ("drop-bears", 2, {}),
    ],
)
def test_every_turn_of_a_whole_game_fits_80_by_24_with_all_its_moves(game, players, options):
    match, chance = gamenight.load(game, players, **options).start(1), random.Random(1)
    seen = -1
    while True:
        if match.over or 0 in match.waiting:
            view = match.view(0)
            scene = TurnScene(match.game, Turn("Title", view, seen, verdict=match.verdict(0)))
            text, seen = shown(scene), view["step"]
            assert "PageUp" not in text, text
            assert flat(view["prompt"]) in flat(text)
            assert numbers_in_bold(scene) >= set(range(1, len(view["moves"]) + 1)), text
        if match.over:
            break
        mover = match.waiting[0]
        match.play(mover, chance.choice(match.moves(mover)))
    assert flat(match.verdict(0)) in flat(text)


@pytest.mark.parametrize("game", ["survival-park", "preppers", "draftosaurus", "drop-bears"])
def test_a_table_is_drawn_at_any_size_and_for_somebody_who_is_waiting(game):
    match = gamenight.load(game).start(1)
    waiting = Turn("Title", {**match.view(0), "moves": []}, -1)
    for scene in (scene_of(match, 0), TurnScene(match.game, waiting)):
        for size in ((40, 10), (60, 18), (120, 20), (250, 70)):
            assert shown(scene, *size).startswith("Title")


def test_a_larger_window_shows_more():
    scene = scene_of(gamenight.load("survival-park").start(3), 0)
    assert ("Radio Mast" in shown(scene), "Radio Mast" in shown(scene, 160, 48)) == (False, True)


def test_a_table_that_is_too_tall_shows_its_moves_and_scrolls_to_the_rest():
    match = gamenight.load("survival-park").start(3)
    scene = scene_of(match, 0)
    text = shown(scene, 50, 12)
    assert "above (PageUp)" in text
    assert all(move in text for move in match.moves(0))
    scene.scroll(-99)
    assert "Wrecked Jeep, outside" in shown(scene, 50, 12)


def test_a_tiny_window_says_so():
    scene = scene_of(gamenight.load("survival-park").start(3), 0)
    assert "This window is too small." in flat(shown(scene, 30, 6))


def test_news_that_does_not_fit_is_counted_and_opens_the_log():
    match = gamenight.load("preppers", 6).start(1)
    for seat in range(6):
        match.play(seat, match.moves(seat)[0])
    turn = Turn("Title", match.view(0), 0)
    news = [line["text"] for line in turn.view["log"] if line["step"] > 0]
    text = flat(shown(TurnScene(match.game, turn), height=18))
    hidden = int(re.search(r"\[(\d+) earlier: Enter\]", text)[1])
    assert " ".join(news[hidden:]) in text
    assert "\n".join(news) in shown(log_page(turn))
    assert " ".join(news) in flat(shown(TurnScene(match.game, turn), 100, 40))


def test_a_long_error_hides_no_move():
    match = gamenight.load("survival-park").start(3)
    text = shown(scene_of(match, 0), notes=[Text("No.\n" * 3 + "Not that.")])
    assert all(words in text for words in [*match.moves(0), "Not that."])


def test_the_pages_of_a_long_text_miss_no_line():
    page = Page("Rules", lambda screen: screen.show("\n".join(f"rule {n}" for n in range(50))))
    read = set(re.findall(r"rule (\d+)", shown(page)))
    while not page.is_at_the_end:
        page.scroll(20)
        read |= set(re.findall(r"rule (\d+)", shown(page)))
    assert len(read) == 50


def test_a_game_with_no_screen_of_its_own_is_folded_to_fit(monkeypatch):
    class Tall(TerminalHooks):
        def draw_table(self, view):
            return "\n".join(f"Player {n}\n  Shells: {n}\n  Score: {n}0" for n in range(1, 10))

    match = gamenight.load("survival-park").start(3)
    monkeypatch.setattr(type(match.game), "terminal", lambda *_: Tall())
    text = shown(scene_of(match, 0))
    assert "PageUp" not in text
    assert all(f"Player {n} Shells: {n} Score: {n}0" in flat(text) for n in range(1, 10))
    assert all(move in text for move in match.moves(0))
