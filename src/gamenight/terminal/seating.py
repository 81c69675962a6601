"""Who sits where: the list that `--seats` gives."""

import re

from gamenight.bots.registry import BOTS, PERSON, usual_seats
from gamenight.engine.errors import GamenightError
from gamenight.engine.game import Game
from gamenight.engine.registry import player_range
from gamenight.engine.text import counted, slug, unknown


def check_seats(names: list[str], kind: type[Game], source: str, people: bool) -> list[str]:
    """The names in their plain spelling, if they can all sit down to this game."""
    allowed = [PERSON] * people + list(BOTS)
    if len(names) not in kind.player_counts:
        example = ",".join(usual_seats(kind.usual_players, int(people)))
        raise GamenightError(
            f"{source}: {counted(len(names), 'seat')} given, but {kind.title} is for "
            f"{player_range(kind)}. Try --seats {example}."
        )
    for number, name in enumerate(names, 1):
        if slug(name) not in allowed:
            what = "player" if people else "bot"
            raise GamenightError(f"{source}: seat {number}: {unknown(what, name, allowed)}")
    return [slug(name) for name in names]


def parse_seats(typed: str, kind: type[Game], people: bool) -> list[str]:
    return check_seats(re.split(r"\s*,\s*|\s+", typed.strip(", ")), kind, "--seats", people)
