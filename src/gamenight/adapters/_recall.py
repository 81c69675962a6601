"""What a seat sees at a node, and all that it has seen and done on the way there, as text."""

import numpy as np

from gamenight.adapters._nodes import Moved, Node
from gamenight.engine.arrays import Observation
from gamenight.game import Game
from gamenight.plugins.errors import catch_plugin_errors

_NOTHING_NEW = "-"


class Recall:
    def __init__(self, game: Game) -> None:
        self._game = game
        encoding = game.encoding
        self._nothing: Observation = np.zeros(encoding.size, np.float32)
        self._places = [
            (f"{part.name}{list(at) if part.size > 1 else ''}".replace(" ", ""), part.most)
            for part in encoding.parts
            for at in np.ndindex(part.shape)
        ]

    def tensor(self, node: Node | None, seat: int) -> Observation:
        """All zeros until the set-up is done."""
        if node is None or (node.parent is None and node.request is not None):
            return self._nothing
        return self._game.arrays.tensor(node.state, seat)

    def observation(self, node: Node, seat: int) -> str:
        return f"seat {seat}: {self._changes(self._nothing, self.tensor(node, seat))}"

    def information_state(self, node: Node, seat: int) -> str:
        """A line for each move that showed the seat anything. Another's secret pick has none."""
        lines = [f"seat {seat}"]
        for each in node.line():
            if isinstance(each.cause, Moved):
                lines.append(each.seen.get(seat) or self._news(each, each.cause, seat))
            elif each.cause.seat != seat:  # its true past would give the true world away
                lines = [self.observation(each, seat)]
        return "\n".join(line for line in lines if line != _NOTHING_NEW)

    def _news(self, node: Node, moved: Moved, seat: int) -> str:
        news = [f"> {self._game.move_names[moved.move]}"] if moved.seat == seat else []
        if node.request is None:
            tell = self._game.wording.tell
            with catch_plugin_errors(self._game):
                news += [tell(event, seat) for event in node.events if event.is_seen_by(seat)]
            news.append(self._changes(self.tensor(node.parent, seat), self.tensor(node, seat)))
        node.seen[seat] = " | ".join(filter(None, news)) or _NOTHING_NEW
        return node.seen[seat]

    def _changes(self, before: Observation, after: Observation) -> str:
        changed = np.flatnonzero(before != after)
        places = (self._places[at] for at in changed.tolist())
        return " ".join(
            f"{name}={round(share * most)}"
            for (name, most), share in zip(places, after[changed].tolist(), strict=True)
        )
