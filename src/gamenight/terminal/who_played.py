"""Saying who played a saved game."""

from collections import Counter

from gamenight.common.player_names import told_apart, visible
from gamenight.common.text import counted, listed, quoted
from gamenight.engine.lineup import PERSON, Spell
from gamenight.engine.record import Record
from gamenight.engine.wording import player_number
from gamenight.terminal.screen import TerminalScreen


def show_players(screen: TerminalScreen, record: Record) -> None:
    """Print each seat's name, and who made its moves if the seat changed hands."""
    typed = record.names or [""] * record.players
    names = told_apart([name or player_number(seat) for seat, name in enumerate(typed)])
    moves = Counter(move.seat for move in record.moves)
    for seat, name in enumerate(names):
        if name != player_number(seat):
            screen.show(f"{player_number(seat)} is {name}.")
        if record.resigned and record.resigned[seat]:
            screen.show(f"{player_number(seat)} resigned.")
        spells = record.lineup.spells(seat, moves[seat])
        holder = record.seats[seat] if record.seats else None
        if any(spell.by != holder or spell.name for spell in spells):
            screen.show(f"For {player_number(seat)}, {_moves_by_each(spells)}.")


def _moves_by_each(spells: list[Spell]) -> str:
    made: Counter[str] = Counter()
    for spell in spells:
        made[_who(spell)] += spell.moves
    return listed(f"{who} made {counted(moves, 'move')}" for who, moves in made.items())


def _who(spell: Spell) -> str:
    if spell.by is None:
        return "an unknown player"
    if spell.by == PERSON:
        return visible(spell.name) or "a person"
    return f"the bot {quoted(spell.by)}"
