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
from gamenight.lab.reports.tables import FigureSource, source_of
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
_PLAY_OFF, _CONFIRMATION, _SECOND_CONFIRMATION = 4, 10, 40  # times a trial's games
_TRIALS_IN_A_MAIN_SERIES = 20
_FEWEST_USUAL_GAMES = 400
_ASKS_A_TRIAL = 5  # Optuna may suggest a pack again, or one that is not valid

Measured = list[tuple[FigureSource, TargetFigure]]


@dataclass(frozen=True)
class TuningResult:
    choice: Choice
    tried: int
    is_exhaustive: bool
    before: Measured
    after: Measured
    verdict: str
    idle: list[PackValue]  # left as they were, since they made no difference


@dataclass(frozen=True)
class Tuner:
    space: SearchSpace
    target: TuningTarget
    tables: Sequence[Game]  # the pack as it is, at each count of players
    options: Mapping[str, object]
    bot: str
    games: int  # in a trial, at each table
    trials: int

    @property
    def expected_games(self) -> int:
        trials = min(self.trials, self.space.size)
        stages = trials + min(trials, _FINALISTS) * _PLAY_OFF + 2 * _CONFIRMATION
        stages += len(self.space.ranges)
        return stages * self.games * len(self.tables)

    def tune(self, runner: Runner, seed: int) -> TuningResult:
        losses, is_exhaustive = self._search(runner, seed)
        ranked = sorted(losses, key=losses.__getitem__)
        # If no pack could be measured, the play-off says why.
        finalists = [choice for choice in ranked[:_FINALISTS] if losses[choice] < inf] or ranked[:1]
        replayed = {
            choice: self._measure(runner, self.space.pack_for(choice), _PLAY_OFF, seed + 1)
            for choice in finalists
        }
        # Of those that are well on target, the one that changes least.
        close = [c for c in finalists if _worst(replayed[c]) <= self.target.tolerance / 3]
        best = (
            min(close, key=self.space.distance)
            if close
            else min(finalists, key=lambda choice: _loss(replayed[choice]))
        )
        best, idle = self._without_idle_changes(runner, best, seed)
        before = self._measure_if_possible(runner, self.space.pack, _CONFIRMATION, seed + 2)
        after = self._measure(runner, self.space.pack_for(best), _CONFIRMATION, seed + 2)
        if self._verdict(after) == UNSURE:
            runner.expect(_SECOND_CONFIRMATION * self.games * len(self.tables))
            after = self._measure(runner, self.space.pack_for(best), _SECOND_CONFIRMATION, seed + 3)
        return TuningResult(
            best, len(losses), is_exhaustive, before, after, self._verdict(after), idle
        )

    def _without_idle_changes(
        self, runner: Runner, choice: Choice, seed: int
    ) -> tuple[Choice, list[PackValue]]:
        """A value that these games never feel was chosen at random, and may break other games."""
        idle, tuned = [], self._measure(runner, self.space.pack_for(choice), 1, seed)
        for at, value in enumerate(self.space.ranges):
            if value.now in (None, choice[at]):
                continue
            assert value.now is not None
            restored = (*choice[:at], value.now, *choice[at + 1 :])
            try:
                pack = self.space.pack_for(restored)
                self._games_of(pack)
            except GamenightError:  # the others' changes need it
                continue
            if _are_alike(tuned, self._measure_if_possible(runner, pack, 1, seed)):
                choice = restored
                idle.append(value)
        return choice, idle

    def _search(self, runner: Runner, seed: int) -> tuple[dict[Choice, float], bool]:
        """Every pack plays the same deals. A resumed search asks for the same packs again."""
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
        first_tries = list(self._first_tries())
        for places in first_tries:
            study.enqueue_trial(places)
        is_exhaustive = self.space.size <= self.trials
        losses: dict[Choice, float] = {}
        for _ in range(len(first_tries) if is_exhaustive else self.trials * _ASKS_A_TRIAL):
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
        """Every pack, if there are few. Otherwise the one as it is, and the ranges' ends."""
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
        return tuple(
            values[
                trial.suggest_int(value.name, 0, len(values) - 1)
                if are_numbers(values)
                else trial.suggest_categorical(value.name, range(len(values)))
            ]
            for value, values in self.space.ranges.items()
        )

    def _games_of(self, pack: Pack) -> list[Game]:
        return [make_game(type(game), game.players, pack, self.options) for game in self.tables]

    def _measure(self, runner: Runner, pack: Pack, times: int, seed: int) -> Measured:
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
        return [
            (source_of(matchup), aim)
            for matchup, series in ((each, each.series(seed)) for each in matchups)
            for aim in self.target.aims(series, played[series])
        ]

    def _measure_if_possible(self, runner: Runner, pack: Pack, times: int, seed: int) -> Measured:
        try:
            return self._measure(runner, pack, times, seed)
        except NothingToMeasure:
            return []

    def _verdict(self, confirmed: Measured) -> str:
        """Reached or missed only if the intervals agree. Games that all went alike give none."""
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
    """With no counts of players, it takes the usual one."""
    if bot == PERFECT:
        raise GamenightError(f'--seats: "{PERFECT}" would solve every pack tried. Use "{STRONG}".')
    by_count = games_by_count(kind, [Variant("", space.pack, options)], counts)
    tables = [by_count[count][0] for count in counts or [nearest_to_usual(kind, by_count)]]
    usual = max(tables[0].metrics().main_games // _TRIALS_IN_A_MAIN_SERIES, _FEWEST_USUAL_GAMES)
    games = games or (SLOW_GAMES if is_slow(bot) else usual)
    aim = parse_target(target, tables[0], tolerance)
    return Tuner(space, aim, tables, options, repeatable_bot(bot, tables[0]), games, trials)


def _loss(measured: Measured) -> float:
    return sqrt(fmean(aim.miss.value**2 for _, aim in measured)) if measured else inf


def _are_alike(one: Measured, other: Measured) -> bool:
    return len(one) == len(other) and all(
        a.figure.value == b.figure.value and np.array_equal(a.figure.pulls, b.figure.pulls)
        for (_, a), (_, b) in zip(one, other, strict=True)
    )


def _worst(measured: Measured) -> float:
    return max(abs(aim.miss.value) for _, aim in measured)
