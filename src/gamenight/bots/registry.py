"""The names of the bots, and making a bot from its name."""

import math
import re

from gamenight.bots.builtin import BaseBot, CasualBot, GreedyBot, PerfectBot, RandomBot, StrongBot
from gamenight.bots.plugin_bot import PluginBot
from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted, slug, unknown
from gamenight.engine.chance import FIRST_BOT_STREAM, RandomChance, seed_or_random
from gamenight.engine.lineup import PERSON
from gamenight.game import Game
from gamenight.plugins.bots import installed_bots, is_a_class_path, load_bot_class

STRONG = "strong"
PERFECT = "perfect"
BOTS = ("random", "casual", "greedy", STRONG)  # for every game
LEVELS = {"casual": "easy", "greedy": "normal", STRONG: "hard"}  # as the browser offers them
USUAL_BOT = "greedy"
USUAL_LADDER = ("random", USUAL_BOT)  # by which the lab measures skill

# `strong` stops here, on a machine too slow for the game's usual number of simulations.
USUAL_SECONDS = 0.8
_BY_LEVEL = {level: bot for bot, level in LEVELS.items()}
_LARGEST_BUDGET = {"sims": 1_000_000, "ms": 60_000}
_WITHOUT_A_BUDGET: dict[str, type[BaseBot]] = {
    "random": RandomBot,
    "casual": CasualBot,
    "greedy": GreedyBot,
    PERFECT: PerfectBot,
}
_RESERVED_NAMES = {*BOTS, PERFECT, *_BY_LEVEL, PERSON, "me", "friend"}  # no plugin gets one


def usual_seats(players: int, people: int = 1) -> list[str]:
    """Who plays if nobody says: the people first, and the usual bot in each other seat."""
    return [PERSON] * people + [USUAL_BOT] * (players - people)


def bots_for(kind: type[Game]) -> list[str]:
    """The names of all the bots that can play a game."""
    ours = [*BOTS, PERFECT] if kind.hooks.solver else BOTS
    return [*ours, *plugin_bots_for(kind.id)]


def plugin_bots_for(game_id: str | None) -> list[str]:
    """The bots that other packages have installed for a game, or with None for any game."""
    return [name for name in installed_bots(game_id) if name not in _RESERVED_NAMES]


def is_plugin_bot(name: str) -> bool:
    """Whether a canonical name is that of a plugin bot, and not of one of ours or a person."""
    return name.partition(":")[0] not in _RESERVED_NAMES


def names_a_class(name: object) -> bool:
    """Whether a name is a class path such as `mybots:Hoarder`, which `strong:fast` is not."""
    return is_a_class_path(name) and slug(str(name).partition(":")[0]) not in _RESERVED_NAMES


def is_slow(name: str) -> bool:
    """Whether a game may take this bot seconds, and not milliseconds, as any plugin may."""
    return name.partition(":")[0] in (STRONG, PERFECT) or is_plugin_bot(name)


def canonical_name(name: object, choices: list[str], what: str = "bot") -> str:
    """A typed name as records spell it: ` Hard : MS = 5` gives `strong:ms=5`.

    Raises `GamenightError` unless it is one of the choices, which the message calls `what`.
    """
    word, colon, budget = name.partition(":") if isinstance(name, str) else ("", "", "")
    word = _BY_LEVEL.get(slug(word), word)
    if slug(word) == PERFECT and PERFECT not in choices:
        raise GamenightError(f'"{PERFECT}" plays only a game that can be solved. Use "{STRONG}".')
    if slug(word) not in choices:
        raise GamenightError(unknown(what, word or name, choices))
    if not colon:
        return slug(word)
    if slug(word) != STRONG:
        raise GamenightError(f'{quoted(name)}: only "{STRONG}" takes a budget. Drop the rest.')
    given = re.fullmatch(r"\s*(sims|ms)\s*=\s*(\d{1,20})\s*", budget.lower(), re.ASCII)
    if not given:
        raise GamenightError(
            f"{quoted(name)}: that is no budget. Write {STRONG}:sims=2000 or {STRONG}:ms=200."
        )
    unit, amount = given[1], int(given[2])
    if not 1 <= amount <= _LARGEST_BUDGET[unit]:
        raise GamenightError(f"{quoted(name)}: give {unit} from 1 to {_LARGEST_BUDGET[unit]:,}.")
    return f"{STRONG}:{unit}={amount}"


def make_bot(
    name: str, seed: int | None, number: int = 0, seconds: float = USUAL_SECONDS
) -> BaseBot:
    """Make a bot from its name. Bots with one seed and different numbers choose independently."""
    chance = RandomChance(seed_or_random(seed), FIRST_BOT_STREAM + number)
    if names_a_class(name):
        load_bot_class(name, "", is_seeded=seed is not None)  # so that a fault shows at once
        return PluginBot(name, chance, is_seeded=seed is not None)
    word, _, budget = canonical_name(name, [*BOTS, PERFECT, *plugin_bots_for(None)]).partition(":")
    if is_plugin_bot(word):
        return PluginBot(word, chance, is_seeded=seed is not None)
    if word != STRONG:
        return _WITHOUT_A_BUDGET[word](chance)
    unit, _, amount = budget.partition("=")
    if unit == "sims":
        return StrongBot(chance, int(amount), math.inf)
    if unit == "ms":
        return StrongBot(chance, _LARGEST_BUDGET["sims"] * 100, int(amount) / 1000)
    return StrongBot(chance, None, seconds)
