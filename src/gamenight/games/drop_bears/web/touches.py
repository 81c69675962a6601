"""What touching a piece does, and which moves have found a piece."""

from functools import lru_cache
from typing import NamedTuple

from gamenight.common import text
from gamenight.engine.view import View

slug = lru_cache(maxsize=1024)(text.slug)
_WARNINGS = {"DEATH": "Death!", "FAINTING": "Faint!", "PANIC": "Panic!"}


class Touch(NamedTuple):
    """It plays its moves, is picked up, says why not, or with none of those explains itself."""

    label: str
    moves: str = ""
    why: str = ""
    pick: str = ""


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def stopped(words: str) -> str:
    return words if words.endswith((".", "!", "?")) else f"{words}."


def warning(label: str) -> str:
    return next((shown for word, shown in _WARNINGS.items() if f", {word}" in label), "")


def is_in_reach(label: str) -> bool:
    return "in reach of " in label


def portrait(kind: str, name: str) -> str:
    return f"{kind}-{slug(name)}"


class ViewerMoves:
    """The viewer's moves. Any that no piece takes becomes a button in the tray."""

    def __init__(self, view: View) -> None:
        self.labels: dict[str, str] = {move["name"]: move["label"] for move in view["moves"]}
        self.kind: str = view["question"]["kind"] if self.labels else ""
        self.refusals: dict[str, str] = view["refusals"] if self.labels else {}
        self.ways: dict[str, View] = view["ways"] if self.labels else {}
        self.placed: set[str] = set()

    def take(self, move: str, doing: str) -> Touch | None:
        if move not in self.labels:
            return None
        self.placed.add(move)
        return Touch(stopped(f"{doing}: {self.labels[move]}"), move)

    def target(self, verb: str, name: str) -> Touch | None:
        """For a Camper, a sleeper, a Bear or a tile."""
        if not self.labels:
            return None
        doing = {
            "partner": "Trade with",
            "trip": "Give the wounds to",
            "origin": "Set out from",
            "reorder": "Next on the stack, put",
            "endeavour": "Wake" if verb == "wake" else "Work at",
        }.get(self.kind, "Choose")
        return self.take(f"{verb} {slug(name)}", f"{doing} {name}")

    def idle(self, move: str, about: str) -> Touch:
        """For a piece that cannot be played now."""
        if move in self.refusals:
            return Touch(f"{stopped(about)} Not now", why=self.refusals[move])
        return Touch(stopped(about))
