"""The score pad's hooks: scoring a table file, and answering a tap in a browser."""

from typing import cast

from rich.console import RenderableType

from gamenight.engine.seat_sets import seats_in
from gamenight.engine.view import View
from gamenight.engine.wording import players_named
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack
from gamenight.games.draftosaurus.rules.zoo import total_score, winners_of
from gamenight.games.draftosaurus.score_pad.layout import as_a_table_file, lay_out
from gamenight.games.draftosaurus.score_pad.stored import read_pad
from gamenight.games.draftosaurus.score_pad.table_file import TableFile, TableReader
from gamenight.games.draftosaurus.score_pad.taps import after_a_tap
from gamenight.games.draftosaurus.score_pad.zoos import PadZoos
from gamenight.games.draftosaurus.terminal.score_sheet import draw_pad
from gamenight.games.draftosaurus.view.scores import score_sheet, verdict
from gamenight.games.draftosaurus.view.types import ScoredTable
from gamenight.hooks.score_pad import ScorePad, Tapped
from gamenight.packs.schema import Draft, Pack
from gamenight.packs.validation import describe, validate


class DraftosaurusPad(ScorePad):
    """Checks and scores zoos by the game's own rules."""

    def score(self, table: object, source: str, pack: Pack) -> View:
        return dict(_scored(table, source, cast(DraftosaurusPack, pack)))

    def draw(self, scored: View) -> RenderableType:
        return draw_pad(cast(ScoredTable, scored))

    def tapped(self, pack: Pack, kept: str, tap: str, view: str) -> Tapped:
        pack = cast(DraftosaurusPack, pack)
        pad = after_a_tap(read_pad(kept), pack, tap)
        pad_zoos, names = PadZoos(pad, pack, view), pad.shown_names(pad.players)
        with players_named(names):
            scored = _scored(as_a_table_file(pad_zoos), "", pack)
        shown = lay_out(pad_zoos) | {"scored": scored, "pack": pack}
        return Tapped(pad.model_dump_json(), pad_zoos.key, names, shown)


def _scored(table: object, source: str, pack: DraftosaurusPack) -> ScoredTable:
    reader = TableReader(Draft(table), pack)
    validate(TableFile, table, source, also=reader.read())
    printed, seasons, names = reader.printed, reader.seasons, reader.names()
    with players_named(names):
        who_won = verdict(seasons)
    return {
        "pack": pack.name,
        "about": pack.about if printed.segments or printed.spaces else None,
        "players": names,
        "scores": [total_score(seasons, seat) for seat in range(len(names))],
        "winners": seats_in(winners_of(seasons)),
        "verdict": who_won,
        "score_sheet": score_sheet(printed, seasons),
        "warnings": [describe(source, warning, table) for warning in reader.warnings()],
    }
