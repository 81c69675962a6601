"""Plays many games of Drop Bears in every mode, and counts what happens in them.

It fails on a crash, a dead end or an endless game, and if any card, ability, icon or ending never
occurs. It also fails unless `greedy` plays each card in one game in ten of those in which it holds
it. Run it as `.venv/bin/python benchmarks/soak.py [GAMES]`.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

from card_plays import LEAST_SHARE, WHAT_COUNTS, PassiveWatch, held_in, played_in

import gamenight
from gamenight.bots.registry import make_bot
from gamenight.engine.bit_sets import lowest_in
from gamenight.engine.chance import RandomChance
from gamenight.engine.events import Events
from gamenight.engine.seat import MatchState, Seat
from gamenight.games.drop_bears.rules import events, stats, terms, timings
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.table import ENDINGS
from reporting import verdict

TABLES = [(1, {"companion": "bluey"}), (1, {"companion": "child"}), (2, {}), (3, {}), (4, {})]
OTHER_RULINGS = {"first_game": True, "lethal_wounds": 7, "start_distance": 2, "nearest_first": True}
DIFFICULTIES = ["easy", "normal", "hard"]
MODES = list(product(TABLES, DIFFICULTIES, [{}, OTHER_RULINGS], ["random", "greedy"]))
# Only effects cause these events, and the shipped pack need not have such effects.
OF_OTHER_PACKS = {
    events.BY_HAND,
    events.CANCELLED,
    events.CARRIED,
    events.EXPIRED,
    events.FIRED,
    events.KEPT,
    events.PUT_OUT_FIRE,
    events.REFRESHED,
    events.REPLACED,
    events.SHUFFLED_IN,
    events.SWAPPED,
    events.TURNED_D6,
    events.WORSENED,
}


def occurrences(night: Night) -> Counter[tuple[str, str]]:
    """How often each event, card, power and icon came up in a finished night, and its ending."""
    found = Counter({("ending", ENDINGS[night.ending]): 1})
    for event in night.events.heard:
        kind = event.kind
        found["event", kind] += 1
        if kind in (events.USED, events.FIRED, events.BEAR_ABILITY):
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
    (players, companion), difficulty, options, bot_name = MODES[mode]
    game = gamenight.load("drop-bears", players, difficulty=difficulty, **companion, **options)
    table, deal, bot = MatchState(game, game.unplayed), RandomChance(mode), make_bot(bot_name, mode)
    seats = [Seat(table, seat) for seat in range(players)]
    found: Counter[tuple[str, str]] = Counter()
    longest = 0
    for _ in range(games):
        table.state = night = game.unplayed.copy()
        assert isinstance(night, Night)
        night.events = Events(listening=True)
        night.set_up(deal)
        moves, watch = 0, PassiveWatch(night.box if bot_name == "greedy" else None)
        while waiting := night.waiting():
            seat = lowest_in(waiting)
            assert night.answers.size > 1, "a dead end, or a question with one answer"
            assert moves < game.longest_game, "an endless game"
            watch.apply(night, seat, bot.pick(seats[seat]), deal)
            moves += 1
        found.update(occurrences(night))
        if bot_name == "greedy":  # that `random` plays a card says nothing of the card
            names = [power.name for power in night.box.powers]
            found.update((f"held {difficulty}", names[card]) for card in held_in(night))
            played = played_in(night) | watch.mattered
            found.update((f"played {difficulty}", names[card]) for card in played)
        longest = max(longest, moves)
    return found, longest


def expected(box: DropBearsBox) -> list[tuple[str, str]]:
    """All that should occur at some time.

    A card counts when it is drawn, and a power when it is used.
    """
    harmful = range(terms.HR_ICON, terms.HOSTILE_ICON + 1)
    kinds = [kind for name, kind in vars(events).items() if name.isupper()]
    return [
        *(("card", power.name) for power in box.powers[: len(box.card_types)]),
        *(("power", p.name) for p in box.powers if p.effects and p.timing is not timings.PASSIVE),
        *(("icon", icon) for icon in terms.ICONS),
        *(("ignored", terms.ICONS[icon]) for icon in harmful if box.changes(stats.ignoring(icon))),
        *(("ending", ending) for ending in ENDINGS.values()),
        *(("event", kind) for kind in kinds if kind not in OF_OTHER_PACKS),
    ]


def seldom_played(box: DropBearsBox, counts: Counter[tuple[str, str]]) -> list[str]:
    """Print how often `greedy` played each card that it held. Returns those that fall short."""
    print(
        f"\nOf the games in which greedy held a card, those in which it played it.\n{WHAT_COUNTS}"
    )
    print(f"{'':26}{'Held in':>9}" + "".join(f"{x.title():>8}" for x in [*DIFFICULTIES, "all"]))
    seldom = []
    for card in box.powers[: len(box.card_types)]:
        held, played = (
            [counts[f"{what} {level}", card.name] for level in DIFFICULTIES]
            for what in ("held", "played")
        )
        pairs = [*zip(played, held, strict=True), (sum(played), sum(held))]
        shares = [part / max(whole, 1) for part, whole in pairs]
        print(f"{card.name:26}{sum(held):>9,}" + "".join(f"{share:>8.0%}" for share in shares))
        if shares[-1] < LEAST_SHARE:
            seldom.append(card.name)
    print(f"Target: {LEAST_SHARE:.0%} for every card, {verdict(not seldom)}.\n")
    return seldom


def main(games: int) -> None:
    each = -(-games // len(MODES))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        results = list(pool.map(play, range(len(MODES)), [each] * len(MODES)))
    counts = sum((found for found, _ in results), Counter())
    night = gamenight.load("drop-bears").unplayed
    assert isinstance(night, Night)
    for what, name in expected(night.box):
        print(f"{what:8}{name:26}{counts[what, name]:>12,}")
    faults = {
        "Never happened": [name for what, name in expected(night.box) if not counts[what, name]],
        "Too seldom played": seldom_played(night.box, counts),
    }
    print(f"{each * len(MODES):,} games; the longest took {max(n for _, n in results)} moves.")
    if any(faults.values()):
        sys.exit("\n".join(f"{why}: {', '.join(names)}" for why, names in faults.items() if names))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
