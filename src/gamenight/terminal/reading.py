"""The commands that only show something: help, look, log and rules."""

from gamenight.game import Game
from gamenight.terminal.commands import command_in, command_of, help_text
from gamenight.terminal.display import Display, Turn
from gamenight.terminal.looking import look_at
from gamenight.terminal.rules import show_rules
from gamenight.terminal.screen import TerminalScreen


def read_out(screen: TerminalScreen, display: Display, game: Game, turn: Turn, typed: str) -> bool:
    """Show what a line asks for. Returns False if it is none of these commands."""
    view, (first, name) = turn.view, command_in(typed)
    match command_of(typed):
        case "" if screen.is_a_window and not typed:
            display.show_log(turn)
        case "" | "help":
            text = help_text(game, screen)
            display.show_text("Help", lambda page: page.show(text))
        case "look":
            everything = game.terminal().draw_components(view)
            display.show_text("Components", lambda page: page.show(everything))
        case "log":
            display.show_log(turn)
        case "rules":
            kind = type(game)
            display.show_text("Rules", lambda page: show_rules(page.console, kind, game.pack, game))
        case _ if first == "look" and screen.has_keyboard:
            if any(move["name"] == typed for move in view["moves"]):
                return False
            found = look_at(game, view, name)
            display.show_text("Look", lambda page: page.show(found))
        case _:
            return False
    return True
