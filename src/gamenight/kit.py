"""What another package builds a game from. docs/own-game.md describes each of these."""

from gamenight.engine.chance import Chance
from gamenight.engine.encoding import Encoding, Tensor
from gamenight.engine.events import Event
from gamenight.engine.pieces import Pile, Row, empty_pile, pile_of
from gamenight.engine.state import Heuristic, State
from gamenight.engine.view import View
from gamenight.engine.wording import Wording, does
from gamenight.game import Game
from gamenight.hooks.board import Look, QuickStart
from gamenight.packs.schema import Form, Name, Pack

__all__ = [
    "Chance",
    "Encoding",
    "Event",
    "Form",
    "Game",
    "Heuristic",
    "Look",
    "Name",
    "Pack",
    "Pile",
    "QuickStart",
    "Row",
    "State",
    "Tensor",
    "View",
    "Wording",
    "does",
    "empty_pile",
    "pile_of",
]
