"""The score sheet and the verdict, for a match and for the score pad alike."""

from collections.abc import Iterator

from gamenight.common.text import counted, listed
from gamenight.engine.bit_sets import members_of
from gamenight.engine.wording import does, player
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.rules.zoo import Zoo, total_score, winners_of
from gamenight.games.draftosaurus.view.boards import zoo_view
from gamenight.games.draftosaurus.view.types import ScoreSheetLine


def score_sheet(printed: PrintedBoards, seasons: list[list[Zoo]]) -> list[ScoreSheetLine]:
    """A line for each thing that scores in each season, with each seat's points."""
    return [line for number, zoos in enumerate(seasons) for line in _lines(printed, number, zoos)]


def _lines(printed: PrintedBoards, number: int, table: list[Zoo]) -> Iterator[ScoreSheetLine]:
    season = printed.seasons[number]
    zoos = [zoo_view(printed, number, zoo, table) for zoo in table]
    for key, pen in zip(printed.pen_ids[number], printed.pens[number], strict=True):
        points = [zoo["pens"][key]["points"] for zoo in zoos]
        yield ScoreSheetLine(season=season, part="pens", id=key, name=pen.name, points=points)
    points = [sum(pen["trex_bonus"] for pen in zoo["pens"].values()) for zoo in zoos]
    yield ScoreSheetLine(
        season=season, part="zoo", id="trex_bonus", name="T-Rex bonus", points=points
    )
    points = [zoo["river"]["points"] for zoo in zoos]
    yield ScoreSheetLine(season=season, part="zoo", id="river", name="River", points=points)
    for key, segment in zip(printed.segment_ids[1:], printed.segments, strict=True):
        points = [zoo["marina"][key]["points"] for zoo in zoos]
        yield ScoreSheetLine(season=season, part="marina", id=key, name=segment.name, points=points)
    for key, space in zip(printed.space_ids, printed.spaces, strict=True):
        points = [zoo["aviary"][key]["points"] for zoo in zoos]
        yield ScoreSheetLine(season=season, part="aviary", id=key, name=space.name, points=points)


def verdict(seasons: list[list[Zoo]], seat: int | None = None) -> str:
    """Who won, and how a tie was settled, as a seat reads it."""
    winners = members_of(winners_of(seasons))
    scores = [total_score(seasons, zoo.seat) for zoo in seasons[0]]
    how = counted(max(scores), "point")
    if scores.count(max(scores)) > len(winners):
        how += " and the fewest T-Rex"
    if len(winners) > 1:
        return f"{listed(map(player, winners))} share the win with {how}."
    return f"{does(winners[0], seat, 'win')} with {how}."
