"""Reading the flags that say who plays: `--seats`, `--bots`, `--players`, `--hints` and `--ask`."""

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
    """The names as records spell them, if they can all play this game.

    `people` says whether a seat may be a person's, and `source` names the list in messages.
    """
    if len(names) not in kind.player_counts:
        example = ",".join(usual_seats(kind.usual_players, people=1 if people else 0))
        raise GamenightError(
            f"{source}: {counted(len(names), 'seat')} given, but {kind.title} is for "
            f"{player_range(kind)}. Try --seats {example}."
        )
    checked = []
    for number, name in enumerate(names, 1):
        try:
            checked.append(_checked_player(name, kind, people))
        except GamenightError as error:
            raise GamenightError(f"{source}: seat {number}: {error}") from None
    return checked


def _checked_player(typed: str, kind: type[Game], people: bool) -> str:
    """One name as records spell it. A plugin bot is loaded now, perhaps from the current folder."""
    if names_a_class(typed):
        name = typed
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))  # workers inherit this
    else:
        choices = [PERSON, *bots_for(kind)] if people else bots_for(kind)
        name = canonical_name(typed, choices, "player" if people else "bot")
    if is_plugin_bot(name):
        load_bot_class(name, kind.id)
    return name


def parse_seats(typed: str, kind: type[Game], people: bool) -> list[str]:
    """Read `--seats`, which names who has each seat."""
    return check_seats(_items(typed), kind, "--seats", people)


def parse_ladder(typed: str, kind: type[Game]) -> list[str]:
    """Read `--bots`, which lists bots from weak to strong. A single one joins the usual two."""
    try:
        bots = [_checked_player(name, kind, people=False) for name in _items(typed)]
    except GamenightError as error:
        raise GamenightError(f"--bots: {error}") from None
    if len(set(bots)) == 1:
        order = [*BOTS, PERFECT, bots[0].partition(":")[0]]
        bots = sorted([*USUAL_LADDER, *bots], key=lambda bot: order.index(bot.partition(":")[0]))
    return list(dict.fromkeys(bots))


def parse_counts(typed: str, kind: type[Game]) -> list[int]:
    """Read `--players`, which lists numbers of players."""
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
    """Read `--hints`. Without it, only somebody who plays alone with bots has hints."""
    if typed is None:
        return [seats.index(PERSON)] if seats.count(PERSON) == 1 else []
    return people_named("--hints", typed, seats)


def people_named(flag: str, typed: str, seats: list[str]) -> list[int]:
    """Read a flag that lists people by their numbers, or says `all` or `none`."""
    people = {str(seat + 1): seat for seat, name in enumerate(seats) if name == PERSON}
    if typed.strip().lower() in ("all", "none"):
        return list(people.values()) if typed.strip().lower() == "all" else []
    for item in _items(typed):
        if item not in people:
            choices = listed([*people, "all", "none"], "or")
            raise GamenightError(f"{flag}: {quoted(item)} is no person's seat. Use {choices}.")
    return [people[item] for item in _items(typed)]


def people_flag(seats: list[int]) -> str:
    """The value of `--hints` or `--ask` that names these seats."""
    return ",".join(str(seat + 1) for seat in sorted(set(seats))) or "none"


def _items(typed: str) -> list[str]:
    """Split a list at its commas or spaces. Spaces around a budget's `:` and `=` are dropped."""
    return re.split(r"\s*,\s*|\s+", re.sub(r"\s*([:=])\s*", r"\1", typed).strip(", "))
