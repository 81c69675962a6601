"""The words that a player may type in place of a move, and the help that lists them."""

from gamenight.common.text import slug
from gamenight.game import Game
from gamenight.terminal.screen import TerminalScreen

WORDS = ("help", "hint", "look", "table", "log", "rules", "undo", "quit")
_ALIASES = {"h": "help", "l": "look", "u": "undo", "q": "quit", "save": "quit", "exit": "quit"}

HELP = """\
Type a move's number, or its name. Part of a name will do if it fits only one move.
  hint   the best few moves, with their win chances
  look   all the components, in full
  table  this turn's table and moves again
  log    what has happened, as far as you may know it
  rules  how to play
  undo   take back your last move, unless it drew a card, showed a secret,
         or somebody has moved since
  quit   save and leave; so do save and Ctrl-C"""
_HELP_WITH_ASK = "  ask    turn on or off the questions about {}"
_HELP_AT_A_KEYBOARD = """
Type look and a name to read one component, or look and a number for one move.
Several answers can go on one line, with commas between them.
If one of them is wrong, none is played."""
_HELP_IN_A_WINDOW = """
  Tab               completes a move or a name
  Up, Down          bring back what you have typed before
  Enter, by itself  shows the log
  PageUp, PageDown  scroll whatever is too tall for the window"""


def command_of(typed: str) -> str:
    """The command that a typed word stands for. Other text comes back as its slug."""
    return _ALIASES.get(slug(typed), slug(typed))


def command_in(typed: str) -> tuple[str, str]:
    """The command that a line's first word stands for, and the rest of the line."""
    first, _, rest = typed.strip().partition(" ")
    return command_of(first), rest.strip()


def help_text(game: Game, screen: TerminalScreen) -> str:
    """The help, with only what this game and this kind of terminal have."""
    parts = [HELP]
    if questions := game.wording.routine_questions:
        parts.append(_HELP_WITH_ASK.format(questions))
    if screen.has_keyboard:
        parts.append(_HELP_AT_A_KEYBOARD)
    if screen.is_a_window:
        parts.append(_HELP_IN_A_WINDOW)
    return "\n".join(parts)
