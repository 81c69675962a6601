"""The editor's Check balance: short studies of a pack, on one core."""

import time
from functools import lru_cache

from gamenight.bots.registry import USUAL_BOT
from gamenight.common.errors import GamenightError
from gamenight.game import Game, make_game, shipped_pack
from gamenight.lab.impact.study import ImpactStudy
from gamenight.lab.reports.impact import ImpactReport, impact_report
from gamenight.lab.reports.report import Report, report_on
from gamenight.lab.runs.series import Playable, Sums, play_batch
from gamenight.lab.study import Variant, plan_study
from gamenight.packs.schema import Pack

_SEED = 1  # the same each time, so that only an edit changes the figures
_TIMES_SHORTER = 8  # than the main series of a full report
_IMPACT_TIMES_SHORTER = 4
_MOST_SECONDS = 90  # for one series


def quick_check(kind: type[Game], pack: Pack) -> Report:
    """Compare a pack with the shipped one, at the fewest and the usual players."""
    variants = [Variant("the shipped pack", shipped_pack(kind), {}), Variant("this pack", pack, {})]
    counts = [kind.player_counts[0], kind.usual_players]
    games = make_game(kind, kind.usual_players, pack, {}).metrics().main_games // _TIMES_SHORTER
    plans = plan_study(kind, variants, counts, USUAL_BOT, [], games)
    wanted = [matchup.series(_SEED) for plan in plans for matchup in plan.matchups]
    played = {series: _played(series) for series in wanted}
    return report_on(plans, played, _SEED, is_exact=False, is_sweep=False)


def quick_impact(kind: type[Game], pack: Pack) -> ImpactReport:
    """Rank a pack's components, at the usual players."""
    game = make_game(kind, kind.usual_players, pack, {})
    study = ImpactStudy(game, USUAL_BOT, times_shorter=_IMPACT_TIMES_SHORTER)
    results = study.run(lambda series, _: _played(series), _SEED)
    return impact_report(study, results, "this pack", _SEED)


@lru_cache(maxsize=64)
def _played(series: Playable) -> Sums:
    """Play a series. It is cached, so the shipped pack's games are played only once."""
    deadline, batches = time.monotonic() + _MOST_SECONDS, series.batches(0)
    sums = play_batch(next(batches))
    for batch in batches:
        if time.monotonic() > deadline:
            raise GamenightError(
                "This pack's games are too long for a quick check. Download it, and use "
                "`gamenight balance`."
            )
        sums = sums.plus(play_batch(batch))
    return sums
