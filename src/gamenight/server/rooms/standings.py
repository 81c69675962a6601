"""What a room's results add up to: the evening's winners, and each person's record by game."""

from collections import Counter
from typing import NamedTuple

from gamenight.server import limits
from gamenight.server.rooms.room import Person, Placing, Room, RoomGame


class Tally(NamedTuple):
    """One person's record at one kind of game."""

    played: int
    won: int
    best: int | None  # of the games that they played to the end themselves


class Evening(NamedTuple):
    """A run of games with no long gap between them."""

    games: list[RoomGame]  # the latest first
    is_tonight: bool
    wins: Counter[str]  # by the person's id


def latest_evening(room: Room, now: float) -> Evening:
    """Tonight, or the last evening if nothing has been played since. It needs no time zone."""
    gap = limits.HOURS_BETWEEN_EVENINGS * 3600
    games: list[RoomGame] = []
    for game in sorted(room.games, key=lambda game: -game.last_played):
        if games and min(each.started for each in games) - game.last_played > gap:
            break
        games.append(game)
    wins = Counter(person for game in games for person in winners(game))
    return Evening(games, not games or now - games[0].last_played <= gap, wins)


def winners(game: RoomGame) -> set[str]:
    """The people who won. A win by a bot that was playing for somebody is not theirs."""
    return {each.person for each in game.placings if each.person and _is_a_win(each)}


def _is_a_win(placing: Placing) -> bool:
    return placing.has_won and not placing.was_covered


def record_of(room: Room, person: Person) -> dict[str, Tally]:
    """By the game's id. A game that was stopped, or is unfinished, does not count."""
    record: dict[str, Tally] = {}
    for game in room.games:
        if own := [each for each in game.placings if each.person == person.id]:
            played, won, best = record.get(game.game, Tally(0, 0, None))
            scores = [each.score for each in own if not each.was_covered]
            best = max(scores if best is None else [best, *scores], default=None)
            record[game.game] = Tally(played + 1, won + any(map(_is_a_win, own)), best)
    return record
