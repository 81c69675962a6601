"""Planning which games a balance study plays."""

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
SLOW_GAMES = 100  # the usual number of games for a bot that searches
_SLOWNESS = 20  # such a bot plays this many times fewer games than --games asks for
_SEARCH_CUT = 10  # `strong` gets this many times fewer simulations than usual


class Variant(NamedTuple):
    """One version of a game. A study compares the others with its first."""

    label: str
    pack: Pack
    options: Mapping[str, object]


class Matchup(NamedTuple):
    """Some bots at one set-up of a game, and how many games they are to play."""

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
    """All the matchups that a study plays of one variant."""

    variant: Variant
    main: Matchup
    by_count: list[Matchup]  # one for each count of players, including the main one
    set_ups: list[Matchup]  # the game's other set-ups, such as Hard
    skill: list[Matchup]  # the bots of `--bots`

    @property
    def matchups(self) -> list[Matchup]:
        return [*self.by_count, *self.set_ups, *self.skill]


def sweep_variants(kind: type[Game], base: Variant, typed: str) -> list[Variant]:
    """Read `--sweep` as a variant for each value of an option, or of a value in the pack."""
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
    """A bot's name, with a budget that gives the same moves on any machine."""
    if ":ms=" in bot:
        raise GamenightError(
            f"{quoted(bot)}: a time limit would give other figures on each machine. "
            f"Give a number of simulations, as in {STRONG}:sims=300."
        )
    return f"{STRONG}:sims={game.guide.usual_sims // _SEARCH_CUT}" if bot == STRONG else bot


def budget_in_words(bot: str, game: Game) -> str:
    """A caution if the bot is `strong` with fewer simulations than usual, or else nothing."""
    name, _, sims = bot.partition(":sims=")
    usual = int(game.guide.usual_sims)
    if name != STRONG or int(sims) >= usual:
        return ""
    return (
        f"{STRONG} played with {counted(int(sims), 'simulation')} a move, but has {usual:,} in "
        f"an ordinary game. For its full strength, name {STRONG}:sims={usual}."
    )


def plan_study(
    kind: type[Game],
    variants: Sequence[Variant],
    counts: Sequence[int] | None,
    bot: str,
    ladder: Sequence[str],
    games: int | None,
) -> list[VariantPlan]:
    """Plan each variant's games. If no counts of players are given, play all that are allowed.

    `bot` sits in every seat. `ladder` holds the bots that measure skill, weakest first.
    """
    by_players = games_by_count(kind, variants, counts)
    main_count = nearest_to_usual(kind, by_players)
    plans = []
    for number, variant in enumerate(variants):
        game = by_players[main_count][number]
        maker = _MatchupMaker(game, games, is_comparison=len(variants) > 1)
        main = maker.make(_players_label(game), game, [bot], is_main=True)
        by_count = [
            main
            if count == main_count
            else maker.make(_players_label(at[number]), at[number], [bot])
            for count, at in by_players.items()
        ]
        set_ups = []
        for label, options, players in game.metrics().set_ups():
            is_free = options.keys().isdisjoint(map(as_key, variant.options))
            if is_free and (players or main_count) in by_players:
                other = make_game(
                    kind, players or main_count, variant.pack, {**variant.options, **options}
                )
                set_ups.append(maker.make(label, other, [bot]))
        plans.append(VariantPlan(variant, main, by_count, set_ups, _skill(maker, main, ladder)))
    return plans


def games_by_count(
    kind: type[Game], variants: Sequence[Variant], counts: Sequence[int] | None
) -> dict[int, list[Game]]:
    """Set up every variant at each count of players.

    A count that the options forbid is an error if it was asked for, and is skipped otherwise.
    """
    by_players, refusals = {}, []
    for count in sorted(set(counts or kind.player_counts)):
        try:
            by_players[count] = [make_game(kind, count, v.pack, v.options) for v in variants]
        except GamenightError as refusal:
            refusals.append(refusal)
    if refusals and (counts or not by_players):
        raise refusals[0]
    return by_players


def nearest_to_usual(kind: type[Game], counts: Iterable[int]) -> int:
    """The count of players that is nearest to the game's usual one."""
    return min(counts, key=lambda count: abs(count - kind.usual_players))


def has_rivals(game: Game) -> bool:
    """Whether the seats play against one another, and not alone or as a team."""
    return game.players > 1 and not game.cooperative


def _players_label(game: Game) -> str:
    return counted(game.players, "player")


class _MatchupMaker:
    """Makes the matchups of one variant, and decides how many games each has."""

    def __init__(self, game: Game, games: int | None, is_comparison: bool) -> None:
        metrics = game.metrics()
        if games:
            self._slow_games = max(games // _SLOWNESS, min(games, SLOW_GAMES))
            self._main_games = self._other_games = games
        else:
            self._slow_games = SLOW_GAMES
            self._main_games = metrics.main_games
            self._other_games = metrics.other_games // 2 if is_comparison else metrics.other_games

    def make(self, label: str, game: Game, bots: list[str], is_main: bool = False) -> Matchup:
        """Seat the bots in order. The last one fills the remaining seats."""
        filled = bots + [bots[-1]] * (game.players - len(bots))
        seats = tuple(repeatable_bot(bot, game) for bot in filled)
        if any(map(is_slow, seats)):
            return Matchup(label, game, seats, self._slow_games)
        return Matchup(label, game, seats, self._main_games if is_main else self._other_games)


def _skill(maker: _MatchupMaker, main: Matchup, ladder: Sequence[str]) -> list[Matchup]:
    """The matchups that show how much skill matters.

    With rivals, each bot plays against the one before it. Otherwise each plays all the seats.
    """
    game, label = main.game, main.label
    if not has_rivals(game):
        teams = [maker.make(label, game, [bot])._replace(in_detail=False) for bot in ladder]
        return [main if team.bots == main.bots else team for team in teams]
    return [
        maker.make(label, game, [better, worse])._replace(rotate=True, in_detail=False)
        for worse, better in pairwise(ladder)
    ]


def to_be_solved(plans: Sequence[VariantPlan], is_exact: bool) -> list[Game]:
    """The games that must be solved before the study. One that is too large is refused."""
    games = [plan.main.game for plan in plans] if is_exact else []
    games += [each.game for plan in plans for each in plan.matchups if PERFECT in each.bots]
    for game in games:
        game.solver.check_size()
    return games
