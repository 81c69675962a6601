"""Why a finished game was won or lost: the margin, and the lines of the sheet that made it."""

from collections import Counter

from gamenight.common.text import counted, listed
from gamenight.engine.bit_sets import members_of
from gamenight.engine.wording import does, player
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.rules.zoo import Zoo, total_score, total_trex, winners_of
from gamenight.games.draftosaurus.view.scores import score_sheet
from gamenight.games.draftosaurus.view.types import ScoreSheetLine

_MOST_REASONS = 2
_EXPANSIONS = {"marina": "the Marina", "aviary": "the Aviary"}
_WHOLE_ZOO = {"trex_bonus": "the T-Rex bonus", "river": "the river"}


def why_it_ended_so(printed: PrintedBoards, seasons: list[list[Zoo]], seat: int | None) -> str:
    """Compare a winner with this seat, if it lost, and otherwise with the best of the rest."""
    winners = members_of(winners_of(seasons))
    scores = [total_score(seasons, zoo.seat) for zoo in seasons[0]]
    losers = [each for each in range(len(scores)) if each not in winners]
    winner = seat if seat in winners else winners[0]
    if seat not in losers and len(winners) > 1:
        trex = total_trex(seasons, winner)
        return f"The tie could not be broken, since each of the winners has {trex} T-Rex."
    loser = seat if seat in losers else max(losers, key=scores.__getitem__)
    beaten = "you" if loser == seat else player(loser)
    margin = scores[winner] - scores[loser]
    if margin == 0:
        fewer, more = total_trex(seasons, winner), total_trex(seasons, loser)
        tied = does(winner, seat, "tie")
        return f"{tied} with {beaten} on points, so fewer T-Rex decides it: {fewer} against {more}."
    gaps = _gaps(score_sheet(printed, seasons), winner, loser).most_common(_MOST_REASONS)
    gains = listed(f"{gap} more from {source}" for source, gap in gaps if gap > 0)
    ahead = f"{does(winner, seat, 'finish', 'finishes')} {counted(margin, 'point')} ahead"
    return f"{ahead} of {beaten}, with {gains}."


def _gaps(sheet: list[ScoreSheetLine], winner: int, loser: int) -> Counter[str]:
    """By how much the winner outscored the loser in each part of the zoo."""
    gaps: Counter[str] = Counter()
    for line in sheet:
        if line["part"] == "zoo":
            source = _WHOLE_ZOO[line["id"]]
        else:
            source = _EXPANSIONS.get(line["part"], line["name"])
        gaps[source] += line["points"][winner] - line["points"][loser]
    return gaps
