"""The questions that `gamenight play` asks when no game is named."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from gamenight.bots.registry import usual_seats
from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, slug, unknown
from gamenight.game import Game, player_range
from gamenight.packs.schema import Pack
from gamenight.plugins.games import installed_games
from gamenight.terminal.choice_matching import meant
from gamenight.terminal.save_folder import unfinished_saves
from gamenight.terminal.screen import PlayerQuit, TerminalScreen, complain

_MOST_SAVES_OFFERED = 3


class _MenuItem(NamedTuple):
    name: str
    label: str = ""


def choose_game(screen: TerminalScreen, offer_saves: bool) -> str | Path:
    """Ask what to play. Returns the id of a game to start, or the path of a save to resume."""
    kinds = {kind.id: kind for kind in installed_games(complain)}
    offers: dict[_MenuItem, str | Path] = {
        _MenuItem(kind.title, f"{kind.summary} For {player_range(kind)}."): kind.id
        for kind in kinds.values()
    }
    unfinished = unfinished_saves() if offer_saves else []
    saves = [(path, record) for path, record in unfinished if record.game in kinds]
    for number, (path, record) in enumerate(saves[:_MOST_SAVES_OFFERED], 1):
        when = datetime.fromtimestamp(path.stat().st_mtime)
        label = f"{kinds[record.game].title}, {counted(len(record.moves), 'move')} in"
        offers[_MenuItem(f"Resume {number}", f"{label}, saved {when:%d %b at %H:%M}.")] = path
    return list(offers.values())[_choose(screen, "What shall we play?", list(offers))]


def choose_seats(screen: TerminalScreen, kind: type[Game]) -> list[str]:
    """Ask how many people and bots play. Returns the name of who has each seat."""
    fewest, most = kind.player_counts[0], kind.player_counts[-1]
    people = _how_many(screen, "How many people at this keyboard?", range(1, most + 1), 1)
    possible = range(max(fewest - people, 0), most - people + 1)
    bots = _how_many(
        screen, "How many bots?", possible, kind.usual_players - 1 if people == 1 else 0
    )
    return usual_seats(people + bots, people)


def choose_options(
    screen: TerminalScreen, kind: type[Game], players: int, pack: Pack
) -> dict[str, object]:
    """Ask which of the game's presets to play, if it has any. Returns their options."""
    options: dict[str, object] = {}
    for question, presets in kind.menus_for(players, pack):
        choices = [_MenuItem(preset.name, preset.label) for preset in presets]
        options |= presets[_choose(screen, question, choices)].options
    return options


def _choose(screen: TerminalScreen, question: str, choices: list[_MenuItem]) -> int:
    """Ask until one of the choices is picked, and return its index."""
    screen.show(f"\n{question}", "bold")
    screen.show_menu(list(choices))
    names = [choice.name for choice in choices]
    while True:
        typed = _answer(screen, "Number or name (Enter for 1): ") or "1"
        try:
            name = meant(typed, names)
            if name is not None:
                return names.index(name)
            complain(GamenightError(unknown("choice", typed, names)))
        except GamenightError as error:
            complain(error)


def _how_many(screen: TerminalScreen, question: str, possible: range, usual: int) -> int:
    """Ask for a number, unless only one is possible."""
    if len(possible) == 1:
        return possible[0]
    usual = usual if usual in possible else possible[0]
    span = f"{possible[0]} to {possible[-1]}"
    screen.show()
    while True:
        typed = _answer(screen, f"{question} ({span}, Enter for {usual}): ") or str(usual)
        if typed.isdecimal() and int(typed) in possible:
            return int(typed)
        complain(GamenightError(f"type a number from {span}."))


def _answer(screen: TerminalScreen, prompt: str) -> str:
    typed = screen.ask(prompt)
    if slug(typed) in ("q", "quit", "exit"):
        raise PlayerQuit
    return typed
