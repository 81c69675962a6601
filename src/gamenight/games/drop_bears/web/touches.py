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
    FateKind,
    MoveVerb,
)

FATE_WORDS: dict[FateKind | None, str] = {"death": "Dies", "fainting": "Faints", "panic": "Panics"}
# The worst first
_WARNINGS = {
    "loss": "Defeat!",
    "death": "Death!",
    "fainting": "Faint!",
    "panic": "Panic!",
    "skip": "Skipped!",
}


class Touch(NamedTuple):
    """What a piece does when it is touched. With only a label, it shows that label as help."""

    label: str
    moves: str = ""  # it plays these, which are separated by |
    why: str = ""  # or it is refused, for this reason
    pick: str = ""  # or it is picked up, under this key
    withdraws: str = ""  # or it takes this move back,
    later: int = 0  # which has been made so many times since
    warning: str = ""  # of what its move is sure to lead to


def warning(risks: Iterable[DropBearsRisk]) -> str:
    """The red word on a piece whose move is sure to end badly."""
    kinds = {risk["kind"] for risk in risks}
    return next((word for kind, word in _WARNINGS.items() if kind in kinds), "")


def _named_warning(risks: list[DropBearsRisk], decider: str | None) -> str:
    """The same, but with the name of the worst victim if that is somebody else."""
    for risk in risks:
        if risk["kind"] == "death" or risk["kind"] == "fainting" or risk["kind"] == "panic":
            if risk["who"] == decider:
                break
            named = f"{risk['who']} {FATE_WORDS[risk['kind']].lower()}!"
            is_lost = any(each["kind"] == "loss" for each in risks)
            return f"{named} {_WARNINGS['loss']}" if is_lost else named
    return warning(risks)


def is_in_reach(risks: Iterable[DropBearsRisk]) -> bool:
    """Whether a move ends where a Bear can walk to."""
    return any(risk["kind"] == "in-reach" for risk in risks)


def portrait(kind: str, name: str) -> str:
    """The id of a piece's drawing, which art.svg has for our own Campers and Bears."""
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
        deciding = view["deciding"]
        self._decider = None if deciding is None else view["campers"][deciding]["name"]
        self.with_a_piece: set[str] = set()

    def find(self, verb: MoveVerb, target: str | None = None) -> DropBearsMove | None:
        """The legal move with this verb and target, if there is one."""
        return self.offered.get(move_name(verb, target)) if self.offered else None

    def touch(self, verb: MoveVerb, target: str | None = None) -> Touch | None:
        """Give a move a piece, if the move is legal."""
        move = self.find(verb, target)
        return None if move is None else self.touch_of(move)

    def touch_of(self, move: DropBearsMove) -> Touch:
        """Give one of the legal moves a piece."""
        self.with_a_piece.add(move["name"])
        risks = move["risks"]
        return Touch(
            move["label"],
            move["name"],
            warning=_named_warning(risks, self._decider) if risks else "",
        )

    def unplayable(self, about: str, verb: MoveVerb, target: str | None = None) -> Touch:
        """The touch of a piece that cannot be played now. It says why, if the viewer is asked."""
        if why := self.refusals.get(move_name(verb, target)):
            return Touch(f"{about} Not now", why=why)
        return Touch(about)
