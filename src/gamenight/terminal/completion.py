"""What the Tab key offers: the legal moves, the commands, and the names that `look` knows."""

import re

from gamenight.common.errors import IllegalMove
from gamenight.common.text import slug
from gamenight.game import Game
from gamenight.terminal.choice_matching import fitting
from gamenight.terminal.commands import WORDS, command_in
from gamenight.terminal.display import Completion, Turn
from gamenight.terminal.move_line import MoveLine


def completions(game: Game, turn: Turn, line: MoveLine | None, typed: str) -> list[Completion]:
    """The ways to go on from what has been typed so far. At the end of a game, `line` is None."""
    command, rest = command_in(typed)
    if command == "look" and (rest or typed.endswith(" ")):
        names = list(game.terminal().components(turn.view))
        start = len(typed.rstrip()) - len(rest) if rest else len(typed)
        return [Completion(start, name) for name in _begun(rest, names)]
    words = [Completion(0, word) for word in WORDS if typed and word.startswith(typed.lower())]
    return [*(_moves(game, turn, line, typed) if line else []), *words]


def _moves(game: Game, turn: Turn, line: MoveLine, typed: str) -> list[Completion]:
    """The moves that the end of the line begins, taking as many of its words as will fit one."""
    labels = {move["name"]: move["label"] for move in turn.view["moves"]}
    part = typed.rfind(",") + 1
    starts = [word.start() + part for word in re.finditer(r"\S+|(?<!\S)$", typed[part:])]
    for start in starts:
        try:
            place = line.tried(typed[:start])
        except IllegalMove:
            continue
        if not place.is_foreseen or (start != starts[0] and not place.is_mid_move):
            continue
        begun, legal = typed[start:], line.legal(place)
        if place.unasked and not place.has_drawn and start != starts[0]:
            legal = list(place.unasked)
        names = _begun(begun, legal) or fitting(begun, legal, game.spelt_out)
        if begun.endswith(" "):  # that word is finished, so something else is wanted
            names = [name for name in names if slug(name).startswith(f"{slug(begun)}-")]
        if names:
            return [Completion(start, name, "" if place.moves else labels[name]) for name in names]
    return []


def _begun(typed: str, names: list[str]) -> list[str]:
    """The names that start with some text, or else those that it abbreviates."""
    return [name for name in names if slug(name).startswith(slug(typed))] or fitting(typed, names)
