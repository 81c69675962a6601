"""Which games a balance study plays."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from gamenight.bots.registry import PERFECT, STRONG, is_slow
from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, quoted, unknown
from gamenight.game import Game, make_game
from gamenight.lab.pack_values import split_range, values_named, with_values
from gamenight.lab.runs.series import Series
from gamenight.packs.schema import Pack, as_key
from gamenight.plugins.game_setup import recipe_for

MOST_IN_A_SWEEP = 20
SLOW_GAMES = 100  # the usual number, for a bot that searches
_SLOWNESS = 20  # it plays this many times fewer than are asked for
_SEARCH_CUT = 10  # of its usual simulations


class Variant(NamedTuple):
    """One version of a game. A study compares the others with its first."""

    label: str
    pack: Pack
    options: Mapping[str, object]


class Matchup(NamedTuple):
    """Some bots at one set-up."""

    label: str
    game: Game
    bots: tuple[str, ...]
    games: int
    rotate: bool = False
    in_detail: bool = True

    def series(self, seed: int) -> Series:
        recipe = recipe_for(self.game)
        return Series(recipe, self.bots, self.games, seed, self.rotate, self.in_detail)


@dataclass(frozen=True)
class VariantPlan:
    """All that is played of one variant."""

    variant: Variant
    main: Matchup
    by_count: list[Matchup]  # with the main one
    set_ups: list[Matchup]
    skill: list[Matchup]

    @property
    def matchups(self) -> list[Matchup]:
        return [*self.by_count, *self.set_ups, *self.skill]


def sweep_variants(kind: type[Game], base: Variant, typed: str) -> list[Variant]:
    """A variant for each value of an option, or of a value in the pack."""
    name, values = split_range(typed, "--sweep")
    where, options = f"--sweep {quoted(typed)}", kind.options_form.model_fields
    if not 2 <= len(values) <= MOST_IN_A_SWEEP:
        raise GamenightError(f"{where}: give from 2 to {MOST_IN_A_SWEEP} values.")
    labels = [f"{name}={json.dumps(v) if isinstance(v, bool) else v}" for v in values]
    labelled = dict(zip(labels, values, strict=True))
    if as_key(name) in options:
        if as_key(name) in map(as_key, base.options):
            raise GamenightError(f"{where}: --set gives it a value too. Remove one.")
        return [Variant(at, base.pack, {**base.options, name: v}) for at, v in labelled.items()]
    if "." not in name and as_key(name) not in kind.pack_form.model_fields:
        choices = [*options, *kind.pack_form.model_fields]
        raise GamenightError(f"{where}: {unknown('option or pack value', name, choices)}")
    places = values_named(base.pack, name, "--sweep")
    return [
        Variant(at, with_values(base.pack, dict.fromkeys(places, value), where), base.options)
        for at, value in labelled.items()
    ]


def repeatable_bot(bot: str, game: Game) -> str:
    """With a budget that does not depend on the machine."""
    if ":ms=" in bot:
        raise GamenightError(
            f"{quoted(bot)}: a time limit would give other figures on each machine. "
            f"Give a number of simulations, as in {STRONG}:sims=300."
        )
    return f"{STRONG}:sims={game.guide.usual_sims // _SEARCH_CUT}" if bot == STRONG else bot


def budget_in_words(bot: str, game: Game) -> str:
    """Nothing, unless it is `strong` with less than it has at a table."""
    name, _, sims = bot.partition(":sims=")
    usual = int(game.guide.usual_sims)
    if name != STRONG or int(sims) >= usual:
        return ""
    return (
        f"{STRONG} played with {counted(int(sims), 'simulation')} a move, and has {usual:,} at a "
        f"table. For its full strength, name {STRONG}:sims={usual}."
    )


def plan_study(
    kind: type[Game],
    variants: Sequence[Variant],
    counts: Sequence[int] | None,
    bot: str,
    ladder: Sequence[str],
    games: int | None,
) -> list[VariantPlan]:
    """With no counts of players, it takes all that the options allow."""
    tables = games_by_count(kind, variants, counts)
    main_count = nearest_to_usual(kind, tables)
    plans = []
    for number, variant in enumerate(variants):
        game = tables[main_count][number]
        seater = _Seater(game, games, is_comparison=len(variants) > 1)
        main = seater.seat(_players(game), game, [bot], is_main=True)
        by_count = [
            main if count == main_count else seater.seat(_players(at[number]), at[number], [bot])
            for count, at in tables.items()
        ]
        set_ups = []
        for label, options, players in game.metrics().set_ups():
            is_free = options.keys().isdisjoint(map(as_key, variant.options))
            if is_free and (players or main_count) in tables:
                other = make_game(
                    kind, players or main_count, variant.pack, {**variant.options, **options}
                )
                set_ups.append(seater.seat(label, other, [bot]))
        plans.append(VariantPlan(variant, main, by_count, set_ups, _skill(seater, main, ladder)))
    return plans


def games_by_count(
    kind: type[Game], variants: Sequence[Variant], counts: Sequence[int] | None
) -> dict[int, list[Game]]:
    tables, refusals = {}, []
    for count in sorted(set(counts or kind.player_counts)):
        try:
            tables[count] = [make_game(kind, count, v.pack, v.options) for v in variants]
        except GamenightError as refusal:
            refusals.append(refusal)
    if refusals and (counts or not tables):
        raise refusals[0]
    return tables


def nearest_to_usual(kind: type[Game], counts: Iterable[int]) -> int:
    return min(counts, key=lambda count: abs(count - kind.usual_players))


def _players(game: Game) -> str:
    return counted(game.players, "player")


class _Seater:
    def __init__(self, game: Game, games: int | None, is_comparison: bool) -> None:
        metrics = game.metrics()
        self._slow_games = max(games // _SLOWNESS, min(games, SLOW_GAMES)) if games else SLOW_GAMES
        self._main_games = games or metrics.main_games
        self._other_games = games or metrics.other_games // (2 if is_comparison else 1)

    def seat(self, label: str, game: Game, bots: list[str], is_main: bool = False) -> Matchup:
        """The last bot fills the other seats."""
        seats = [repeatable_bot(bot, game) for bot in bots + bots[-1:] * (game.players - len(bots))]
        games = self._main_games if is_main else self._other_games
        return Matchup(
            label, game, tuple(seats), self._slow_games if any(map(is_slow, seats)) else games
        )


def _skill(seater: _Seater, main: Matchup, ladder: Sequence[str]) -> list[Matchup]:
    """A team of each bot, or each bot in every seat in turn against the one before it."""
    game, label = main.game, main.label
    if game.cooperative or game.players == 1:
        teams = [seater.seat(label, game, [bot])._replace(in_detail=False) for bot in ladder]
        return [main if team.bots == main.bots else team for team in teams]
    return [
        seater.seat(label, game, [better, worse])._replace(rotate=True, in_detail=False)
        for worse, better in pairwise(ladder)
    ]


def to_be_solved(plans: Sequence[VariantPlan], is_exact: bool) -> list[Game]:
    games = [plan.main.game for plan in plans if is_exact]
    games += [each.game for plan in plans for each in plan.matchups if PERFECT in each.bots]
    for game in games:
        game.solver.check_size()
    return games
