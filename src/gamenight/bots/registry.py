"""Bots by name."""

from gamenight.bots.players import Bot, GreedyBot, RandomBot
from gamenight.engine.chance import FIRST_BOT_STREAM, RandomChance, seed_or_random
from gamenight.engine.errors import GamenightError
from gamenight.engine.text import slug, unknown

BOTS: dict[str, type[Bot]] = {"random": RandomBot, "greedy": GreedyBot}
USUAL_BOT = "greedy"
PERSON = "you"  # as a record names a seat that no bot plays


def usual_seats(players: int, people: int = 1) -> list[str]:
    return [PERSON] * people + [USUAL_BOT] * (players - people)


def make_bot(name: str, seed: int | None, number: int = 0) -> Bot:
    """Bots with one seed and different numbers choose independently."""
    kind = BOTS.get(slug(name)) if isinstance(name, str) else None
    if kind is None:
        raise GamenightError(unknown("bot", name, BOTS))
    return kind(RandomChance(seed_or_random(seed), FIRST_BOT_STREAM + number))
