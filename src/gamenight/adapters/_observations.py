"""A seat's observation at a node, and its information state: all that it has seen and done."""

import numpy as np

from gamenight.adapters._nodes import Moved, Node
from gamenight.engine.arrays import Observation
from gamenight.game import Game

_NOTHING_NEW = "-"


class Observations:
    """Gives what each seat of one game observes, as tensors and as text."""

    def __init__(self, game: Game) -> None:
        self._game = game
        encoding = game.encoding
        self._zeros: Observation = np.zeros(encoding.size, np.float32)
        self._places = [
            (f"{part.name}{list(at) if part.size > 1 else ''}".replace(" ", ""), part.most)
            for part in encoding.parts
            for at in np.ndindex(part.shape)
        ]

    def tensor(self, node: Node | None, seat: int) -> Observation:
        """The seat's tensor at a node. It is all zeros until the set-up is done."""
        if node is None or (node.parent is None and node.request is not None):
            return self._zeros
        return self._game.arrays.tensor(node.state, seat)

    def observation(self, node: Node, seat: int) -> str:
        """The seat's tensor as text, which leaves out the zeros."""
        return f"seat {seat}: {self._changes(self._zeros, self.tensor(node, seat))}"

    def information_state(self, node: Node, seat: int) -> str:
        """Text with a line for each move that showed the seat anything. A secret pick has none."""
        lines = [f"seat {seat}"]
        for each in node.path():
            if isinstance(each.cause, Moved):
                lines.append(each.seen.get(seat) or self._news(each, each.cause, seat))
            elif each.cause.seat != seat:  # its true past would give the true world away
                lines = [self.observation(each, seat)]
        return "\n".join(line for line in lines if line != _NOTHING_NEW)

    def _news(self, node: Node, moved: Moved, seat: int) -> str:
        """One line of an information state: the seat's own move, the events, and what changed."""
        news = [f"> {self._game.move_names[moved.move]}"] if moved.seat == seat else []
        if node.request is None:
            tell = self._game.wording.tell
            news += [tell(event, seat) for event in node.events if event.is_seen_by(seat)]
            news.append(self._changes(self.tensor(node.parent, seat), self.tensor(node, seat)))
        node.seen[seat] = " | ".join(filter(None, news)) or _NOTHING_NEW
        return node.seen[seat]

    def _changes(self, before: Observation, after: Observation) -> str:
        """The entries in which two tensors differ, each as `name=amount`."""
        changed = np.flatnonzero(before != after)
        places = (self._places[at] for at in changed.tolist())
        return " ".join(
            f"{name}={round(share * most)}"
            for (name, most), share in zip(places, after[changed].tolist(), strict=True)
        )
