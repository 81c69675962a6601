"""Who sits where: the lists that `--seats` and `--hints` give."""

import re
import sys
from pathlib import Path

from gamenight.bots.registry import (
    BOTS,
    PERFECT,
    USUAL_LADDER,
    bots_for,
    canonical_name,
    is_plugin_bot,
    names_a_class,
    usual_seats,
)
from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, listed, quoted
from gamenight.engine.lineup import PERSON
from gamenight.game import Game, player_range
from gamenight.plugins.bots import load_bot_class


def check_seats(names: list[str], kind: type[Game], source: str, people: bool) -> list[str]:
    """The names in their plain spelling, if they can all sit down to this game."""
    if len(names) not in kind.player_counts:
        example = ",".join(usual_seats(kind.usual_players, int(people)))
        raise GamenightError(
            f"{source}: {counted(len(names), 'seat')} given, but {kind.title} is for "
            f"{player_range(kind)}. Try --seats {example}."
        )
    plain = []
    for number, name in enumerate(names, 1):
        try:
            plain.append(_player(name, kind, people))
        except GamenightError as error:
            raise GamenightError(f"{source}: seat {number}: {error}") from None
    return plain


def _player(typed: str, kind: type[Game], people: bool) -> str:
    """Somebody's own bot is loaded now, from an installed package or the current folder."""
    if names_a_class(typed):
        name = typed
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))  # workers inherit this
    else:
        name = canonical_name(
            typed, [PERSON] * people + bots_for(kind), "player" if people else "bot"
        )
    if is_plugin_bot(name):
        load_bot_class(name, kind.id)
    return name


def parse_seats(typed: str, kind: type[Game], people: bool) -> list[str]:
    return check_seats(_items(typed), kind, "--seats", people)


def parse_ladder(typed: str, kind: type[Game]) -> list[str]:
    """What `--bots` gives. One bot alone joins the usual two."""
    try:
        bots = [_player(name, kind, people=False) for name in _items(typed)]
    except GamenightError as error:
        raise GamenightError(f"--bots: {error}") from None
    if len(set(bots)) == 1:
        order = [*BOTS, PERFECT, bots[0].partition(":")[0]]
        bots = sorted([*USUAL_LADDER, *bots], key=lambda bot: order.index(bot.partition(":")[0]))
    return list(dict.fromkeys(bots))


def parse_counts(typed: str, kind: type[Game]) -> list[int]:
    """What `--players` gives."""
    allowed = {str(count): count for count in kind.player_counts}
    if typed.strip().lower() == "all":
        return list(allowed.values())
    for item in _items(typed):
        if item not in allowed:
            raise GamenightError(
                f"--players: {kind.title} is for {player_range(kind)}, not {quoted(item)}. "
                f"Use {listed([*allowed, 'all'], 'or')}, with commas between several."
            )
    return sorted({allowed[item] for item in _items(typed)})


def seats_with_hints(typed: str | None, seats: list[str]) -> list[int]:
    """What `--hints` gives. Without it, only somebody who plays alone with bots has them."""
    people = {str(seat + 1): seat for seat, name in enumerate(seats) if name == PERSON}
    if typed is None:
        return list(people.values()) if len(people) == 1 else []
    if typed.strip().lower() in ("all", "none"):
        return list(people.values()) if typed.strip().lower() == "all" else []
    for item in _items(typed):
        if item not in people:
            choices = listed([*people, "all", "none"], "or")
            raise GamenightError(f"--hints: {quoted(item)} is no person's seat. Use {choices}.")
    return [people[item] for item in _items(typed)]


def hints_flag(seats: list[int]) -> str:
    return ",".join(str(seat + 1) for seat in sorted(set(seats))) or "none"


def _items(typed: str) -> list[str]:
    return re.split(r"\s*,\s*|\s+", re.sub(r"\s*([:=])\s*", r"\1", typed).strip(", "))
