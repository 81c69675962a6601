"""Tuning: a search on one seed, a play-off on a second, and a confirmation on fresh ones.

The best of many noisy trials looks better than it is, so only the last stage gives a verdict.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf, sqrt
from statistics import fmean

import numpy as np
import optuna

from gamenight.bots.registry import PERFECT, STRONG, is_slow
from gamenight.common.errors import GamenightError
from gamenight.common.text import counted
from gamenight.game import Game, make_game
from gamenight.lab.pack_values import PackValue
from gamenight.lab.reports.rows import FigureSource, source_of
from gamenight.lab.runs.journal import HopelessStudy
from gamenight.lab.runs.runner import Runner
from gamenight.lab.study import (
    SLOW_GAMES,
    Matchup,
    Variant,
    games_by_count,
    nearest_to_usual,
    repeatable_bot,
)
from gamenight.lab.tuning.space import Choice, SearchSpace, are_numbers
from gamenight.lab.tuning.targets import NothingToMeasure, TargetFigure, TuningTarget, parse_target
from gamenight.packs.schema import Pack

REACHED, UNSURE, MISSED = "reached", "unsure", "out-of-reach"
_FINALISTS = 5
# Each later stage plays this many times a trial's games.
_PLAY_OFF = 4
_CONFIRMATION = 10
_SECOND_CONFIRMATION = 40
_TRIALS_IN_A_MAIN_SERIES = 20
_FEWEST_USUAL_GAMES = 400
_ASKS_PER_TRIAL = 5  # Optuna may suggest a pack again, or one that is not valid

Measured = list[tuple[FigureSource, TargetFigure]]


@dataclass(frozen=True)
class TuningResult:
    """The values that tuning chose, the figures before and after, and the verdict."""

    choice: Choice
    tried: int  # packs
    is_exhaustive: bool  # every pack in the ranges was tried
    before: Measured
    after: Measured
    verdict: str
    idle: list[PackValue]  # left as they were, since they made no difference


@dataclass(frozen=True)
class Tuner:
    """A planned search of a pack's values. `tune` runs it."""

    space: SearchSpace
    target: TuningTarget
    set_ups: Sequence[Game]  # the game with the pack as it is, at each count of players
    options: Mapping[str, object]
    bot: str
    games: int  # in one trial, at each count of players
    trials: int

    @property
    def expected_games(self) -> int:
        """About how many games it will play, for the progress bar."""
        trials = min(self.trials, self.space.size)
        stages = trials + min(trials, _FINALISTS) * _PLAY_OFF + 2 * _CONFIRMATION
        stages += len(self.space.ranges)
        return stages * self.games * len(self.set_ups)

    def tune(self, runner: Runner, seed: int) -> TuningResult:
        """Search, play off the best packs, and confirm the winner on new deals."""
        losses, is_exhaustive = self._search(runner, seed)
        ranked = sorted(losses, key=losses.__getitem__)
        # If no pack could be measured, the play-off says why.
        finalists = [choice for choice in ranked[:_FINALISTS] if losses[choice] < inf] or ranked[:1]
        replayed = {
            choice: self._measure(runner, self.space.pack_for(choice), _PLAY_OFF, seed + 1)
            for choice in finalists
        }
        # Among those that are well on target, keep the one that changes the pack least.
        close = [c for c in finalists if _worst(replayed[c]) <= self.target.tolerance / 3]
        if close:
            best = min(close, key=self.space.distance)
        else:
            best = min(finalists, key=lambda choice: _loss(replayed[choice]))
        best, idle = self._without_idle_changes(runner, best, seed)
        before = self._measure_if_possible(runner, self.space.pack, _CONFIRMATION, seed + 2)
        after = self._measure(runner, self.space.pack_for(best), _CONFIRMATION, seed + 2)
        if self._verdict(after) == UNSURE:
            runner.expect(_SECOND_CONFIRMATION * self.games * len(self.set_ups))
            after = self._measure(runner, self.space.pack_for(best), _SECOND_CONFIRMATION, seed + 3)
        return TuningResult(
            best, len(losses), is_exhaustive, before, after, self._verdict(after), idle
        )

    def _without_idle_changes(
        self, runner: Runner, choice: Choice, seed: int
    ) -> tuple[Choice, list[PackValue]]:
        """Put back each value that made no difference, and return the new choice with those values.

        Such a value was chosen at random, and might harm the games that were not played.
        """
        idle, tuned = [], self._measure(runner, self.space.pack_for(choice), 1, seed)
        for at, value in enumerate(self.space.ranges):
            if value.now is None or value.now == choice[at]:
                continue
            restored = (*choice[:at], value.now, *choice[at + 1 :])
            try:
                pack = self.space.pack_for(restored)
                self._games_of(pack)
            except GamenightError:  # the pack is valid only with this change too
                continue
            if _are_alike(tuned, self._measure_if_possible(runner, pack, 1, seed)):
                choice = restored
                idle.append(value)
        return choice, idle

    def _search(self, runner: Runner, seed: int) -> tuple[dict[Choice, float], bool]:
        """Return the loss of each pack that was tried, and whether that was every pack.

        Every pack plays the same deals. A resumed search asks for the same packs again.
        """
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
        first_tries = list(self._first_tries())
        for places in first_tries:
            study.enqueue_trial(places)
        is_exhaustive = self.space.size <= self.trials
        losses: dict[Choice, float] = {}
        for _ in range(len(first_tries) if is_exhaustive else self.trials * _ASKS_PER_TRIAL):
            trial = study.ask()
            choice = self._suggested(trial)
            try:
                pack = self.space.pack_for(choice)
                self._games_of(pack)
            except GamenightError as error:
                study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                refusal = error
                continue
            if choice not in losses:
                losses[choice] = _loss(self._measure_if_possible(runner, pack, 1, seed))
            study.tell(trial, losses[choice])
            if len(losses) == self.trials:
                break
        if not losses:
            raise HopelessStudy(f"no pack that was tried is valid. The last one:\n{refusal}")
        return losses, is_exhaustive

    def _first_tries(self) -> Iterator[dict[str, int]]:
        """The packs to try first, each as a position in every range.

        That is all of them, if there are few. Otherwise it is the pack as it is, and both ends of
        the ranges.
        """
        ranges = {value.name: values for value, values in self.space.ranges.items()}
        if self.space.size <= self.trials:
            for places in product(*(range(len(values)) for values in ranges.values())):
                yield dict(zip(ranges, places, strict=True))
            return
        yield {
            v.name: ranges[v.name].index(v.now)
            for v in self.space.ranges
            if v.now in ranges[v.name]
        }
        yield dict.fromkeys(ranges, 0)
        yield {name: len(values) - 1 for name, values in ranges.items()}

    def _suggested(self, trial: optuna.Trial) -> Choice:
        """The values that Optuna suggests for a trial."""
        return tuple(
            values[
                trial.suggest_int(value.name, 0, len(values) - 1)
                if are_numbers(values)
                else trial.suggest_categorical(value.name, range(len(values)))
            ]
            for value, values in self.space.ranges.items()
        )

    def _games_of(self, pack: Pack) -> list[Game]:
        """Set the game up with a pack at each count of players. This may refuse the pack."""
        return [make_game(type(game), game.players, pack, self.options) for game in self.set_ups]

    def _measure(self, runner: Runner, pack: Pack, times: int, seed: int) -> Measured:
        """Measure a pack against the target, with some multiple of a trial's games."""
        matchups = [
            Matchup(
                counted(game.players, "player"),
                game,
                (self.bot,) * game.players,
                self.games * times,
                in_detail=self.target.needs_detail,
            )
            for game in self._games_of(pack)
        ]
        played = runner.run(matchup.series(seed) for matchup in matchups)
        measured = []
        for matchup in matchups:
            series = matchup.series(seed)
            figures = self.target.measure(series, played[series])
            measured += [(source_of(matchup), each) for each in figures]
        return measured

    def _measure_if_possible(self, runner: Runner, pack: Pack, times: int, seed: int) -> Measured:
        try:
            return self._measure(runner, pack, times, seed)
        except NothingToMeasure:
            return []

    def _verdict(self, confirmed: Measured) -> str:
        """Say reached or missed only if the intervals agree. With no interval, use the value."""
        tolerance = self.target.tolerance
        intervals = [aim.miss.interval or (aim.miss.value, aim.miss.value) for _, aim in confirmed]
        if any(low > tolerance or high < -tolerance for low, high in intervals):
            return MISSED
        is_within = all(-tolerance <= low and high <= tolerance for low, high in intervals)
        return REACHED if is_within else UNSURE


def plan_tuning(
    kind: type[Game],
    space: SearchSpace,
    options: Mapping[str, object],
    counts: Sequence[int] | None,
    bot: str,
    target: str,
    tolerance: float | None,
    games: int | None,
    trials: int,
) -> Tuner:
    """Check the flags, and plan the search. If no count of players is given, use the usual one."""
    if bot == PERFECT:
        raise GamenightError(f'--seats: "{PERFECT}" would solve every pack tried. Use "{STRONG}".')
    by_count = games_by_count(kind, [Variant("", space.pack, options)], counts)
    set_ups = [by_count[count][0] for count in counts or [nearest_to_usual(kind, by_count)]]
    usual = max(set_ups[0].metrics().main_games // _TRIALS_IN_A_MAIN_SERIES, _FEWEST_USUAL_GAMES)
    games = games or (SLOW_GAMES if is_slow(bot) else usual)
    goal = parse_target(target, set_ups[0], tolerance)
    return Tuner(space, goal, set_ups, options, repeatable_bot(bot, set_ups[0]), games, trials)


def _loss(measured: Measured) -> float:
    """How far a pack is from the target: the root mean square of its misses."""
    return sqrt(fmean(aim.miss.value**2 for _, aim in measured)) if measured else inf


def _are_alike(one: Measured, other: Measured) -> bool:
    """Whether two packs gave exactly the same results, group by group."""
    return len(one) == len(other) and all(
        a.figure.value == b.figure.value
        and np.array_equal(a.figure.influences, b.figure.influences)
        for (_, a), (_, b) in zip(one, other, strict=True)
    )


def _worst(measured: Measured) -> float:
    """The largest miss."""
    return max(abs(aim.miss.value) for _, aim in measured)
