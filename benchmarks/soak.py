"""Plays many games of Drop Bears in every mode, and counts what happens in them.

It fails on a crash, a dead end or an endless game, and if any card, ability, icon or ending never
occurs. Run it as `.venv/bin/python benchmarks/soak.py [GAMES]`.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

import gamenight
from gamenight.bots.registry import make_bot
from gamenight.engine.bit_sets import lowest_in
from gamenight.engine.chance import RandomChance
from gamenight.engine.events import Events
from gamenight.engine.seat import MatchState, Seat
from gamenight.games.drop_bears.rules import events, terms
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.table import ENDINGS

TABLES = [(1, {"companion": "bluey"}), (1, {"companion": "child"}), (2, {}), (3, {}), (4, {})]
OTHER_RULINGS = {"first_game": True, "lethal_wounds": 7, "start_distance": 2, "nearest_first": True}
MODES = list(product(TABLES, [{}, OTHER_RULINGS], ["random", "greedy"]))


def occurrences(night: Night) -> Counter[tuple[str, str]]:
    """How often each event, card, power and icon came up in a finished night, and its ending."""
    found = Counter({("ending", ENDINGS[night.ending]): 1})
    for event in night.events.heard:
        kind = event.kind
        found["event", kind] += 1
        if kind in (events.USED, events.BEAR_ABILITY):
            found["power", night.box.powers[event.subject].name] += 1
        elif kind == events.DREW:
            found["card", night.box.powers[event.subject].name] += 1
        elif kind == events.MET_ICON:
            found["icon", terms.ICONS[event.subject]] += 1
        elif kind == events.IGNORED_ICON:
            found["ignored", terms.ICONS[event.subject]] += 1
        elif kind == events.ACTED and event.subject in (terms.SEARCH, terms.ENDEAVOUR):
            found["icon", terms.ACTIONS[event.subject]] += 1
        elif kind == events.SET_OUT and event.subject:
            found["icon", "campfire"] += 1
    return found


def play(mode: int, games: int) -> tuple[Counter[tuple[str, str]], int]:
    """Play games in one of the `MODES`.

    Returns what occurred, and the moves in the longest game.
    """
    (players, companion), options, bot_name = MODES[mode]
    game = gamenight.load("drop-bears", players, None, **companion, **options)
    table, deal, bot = MatchState(game, game.unplayed), RandomChance(mode), make_bot(bot_name, mode)
    seats = [Seat(table, seat) for seat in range(players)]
    found: Counter[tuple[str, str]] = Counter()
    longest = 0
    for _ in range(games):
        table.state = night = game.unplayed.copy()
        assert isinstance(night, Night)
        night.events = Events(listening=True)
        night.set_up(deal)
        moves = 0
        while waiting := night.waiting():
            seat = lowest_in(waiting)
            assert night.answers.size > 1, "a dead end, or a question with one answer"
            assert moves < game.longest_game, "an endless game"
            night.apply(seat, bot.pick(seats[seat]), deal)
            moves += 1
        found.update(occurrences(night))
        longest = max(longest, moves)
    return found, longest


def expected() -> list[tuple[str, str]]:
    """All that should occur at some time.

    A card counts when it is drawn, and a power when it is used. A passive power shows as an ignored
    icon.
    """
    night = gamenight.load("drop-bears").unplayed
    assert isinstance(night, Night)
    powers = night.box.powers
    return [
        *(("card", power.name) for power in powers[: len(night.box.card_types)]),
        *(("power", p.name) for p in powers if p.effects and p.timing != terms.PASSIVE),
        *(("icon", icon) for icon in terms.ICONS),
        *(("ignored", icon) for icon in ("hr", "terrain", "hostile")),
        *(("ending", ending) for ending in ENDINGS.values()),
        *(("event", kind) for name, kind in vars(events).items() if name.isupper()),
    ]


if __name__ == "__main__":
    each = int(sys.argv[1] if sys.argv[1:] else 100_000) // len(MODES)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        results = list(pool.map(play, range(len(MODES)), [each] * len(MODES)))
    counts = sum((found for found, _ in results), Counter())
    for what, name in expected():
        print(f"{what:8}{name:26}{counts[what, name]:>12,}")
    print(f"{each * len(MODES):,} games; the longest took {max(n for _, n in results)} moves.")
    if never := [name for what, name in expected() if not counts[what, name]]:
        sys.exit(f"Never happened: {', '.join(never)}")
