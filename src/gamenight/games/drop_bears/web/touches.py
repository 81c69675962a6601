"""What touching a piece does, and which of the viewer's moves have been given a piece."""

from collections.abc import Iterable
from typing import NamedTuple

from gamenight.common.text import slug
from gamenight.games.drop_bears.rules.questions import QuestionKind
from gamenight.games.drop_bears.view.names import move_name
from gamenight.games.drop_bears.view.types import (
    DropBearsMove,
    DropBearsRisk,
    DropBearsView,
    MoveVerb,
)

_WARNINGS = {"death": "Death!", "fainting": "Faint!", "panic": "Panic!"}


class Touch(NamedTuple):
    """What a piece does when it is touched. With only a label, it shows that label as help."""

    label: str
    moves: str = ""  # it plays these, which are separated by |
    why: str = ""  # or it is refused, for this reason
    pick: str = ""  # or it is picked up, under this key


def warning(risks: Iterable[DropBearsRisk]) -> str:
    """The red word on a piece whose move is sure to end in panic or worse."""
    return next((_WARNINGS[risk["kind"]] for risk in risks if risk["kind"] in _WARNINGS), "")


def is_in_reach(risks: Iterable[DropBearsRisk]) -> bool:
    """Whether a move ends where a Bear can walk to."""
    return any(risk["kind"] == "in-reach" for risk in risks)


def portrait(kind: str, name: str) -> str:
    """The id of a Camper's or a Bear's picture in art.svg."""
    return f"{kind}-{slug(name)}"


class ViewerMoves:
    """The viewer's legal moves. Any that is not given a piece becomes a button in the tray."""

    def __init__(self, view: DropBearsView) -> None:
        self.offered = {move["name"]: move for move in view["moves"]}
        # The question, only if it is the viewer who is asked.
        self.question = view["question"] if self.offered else None
        self.kind: QuestionKind | None = self.question["kind"] if self.question else None
        self.refusals = view["refusals"] if self.offered else {}
        self.ways = view["ways"] if self.offered else {}
        self.with_a_piece: set[str] = set()

    def find(self, verb: MoveVerb, target: str | None = None) -> DropBearsMove | None:
        """The legal move with this verb and target, if there is one."""
        return self.offered.get(move_name(verb, target)) if self.offered else None

    def touch(self, verb: MoveVerb, target: str | None = None) -> Touch | None:
        """Give a move a piece, if the move is legal."""
        move = self.find(verb, target)
        if move is None:
            return None
        self.with_a_piece.add(move["name"])
        return Touch(move["label"], move["name"])

    def unplayable(self, about: str, verb: MoveVerb, target: str | None = None) -> Touch:
        """The touch of a piece that cannot be played now. It says why, if the viewer is asked."""
        if why := self.refusals.get(move_name(verb, target)):
            return Touch(f"{about} Not now", why=why)
        return Touch(about)
