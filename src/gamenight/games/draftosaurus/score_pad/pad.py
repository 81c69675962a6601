"""The score pad's hooks: scoring a table file, and answering a tap in a browser."""

from typing import cast

from markupsafe import Markup
from rich.console import RenderableType

from gamenight.engine.bit_sets import members_of
from gamenight.engine.view import View
from gamenight.engine.wording import players_named
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack
from gamenight.games.draftosaurus.rules.zoo import Zoo, total_score, winners_of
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
        pack = cast(DraftosaurusPack, pack)
        return dict(_scored(_read(table, source, pack), table, source, pack))

    def draw(self, scored: View) -> RenderableType:
        return draw_pad(cast(ScoredTable, scored))

    def tapped(self, pack: Pack, kept: str, tap: str, view: str) -> Tapped:
        pack = cast(DraftosaurusPack, pack)
        pad = after_a_tap(read_pad(kept), pack, tap)
        pad_zoos, names = PadZoos(pad, pack, view), pad.shown_names(pad.players)
        table = as_a_table_file(pad_zoos)
        with players_named(names):
            reader = _read(table, "", pack)
            shown = lay_out(pad_zoos) | {
                "scored": _scored(reader, table, "", pack),
                "verdict": _verdict_in_html(reader.seasons, names),
                "warnings": list(reader.warnings()),
                "pack": pack,
            }
        return Tapped(pad.model_dump_json(), pad_zoos.key, names, shown)


def _read(table: object, source: str, pack: DraftosaurusPack) -> TableReader:
    """Build a table's zoos, or refuse it with all of its faults."""
    reader = TableReader(Draft(table), pack)
    validate(TableFile, table, source, also=reader.read())
    return reader


def _verdict_in_html(seasons: list[list[Zoo]], names: list[str]) -> Markup:
    """The verdict, with each name isolated whole so that Hebrew or Arabic keeps its order."""
    with players_named([Markup("<bdi>{}</bdi>").format(name) for name in names]):
        return Markup(verdict(seasons))  # it has no user's text but the names, which are escaped


def _scored(reader: TableReader, table: object, source: str, pack: DraftosaurusPack) -> ScoredTable:
    printed, seasons, names = reader.printed, reader.seasons, reader.names()
    with players_named(names):
        who_won = verdict(seasons)
    return {
        "pack": pack.name,
        "about": pack.about if printed.segments or printed.spaces else None,
        "players": names,
        "scores": [total_score(seasons, seat) for seat in range(len(names))],
        "winners": members_of(winners_of(seasons)),
        "verdict": who_won,
        "score_sheet": score_sheet(printed, seasons),
        "warnings": [describe(source, warning, table) for warning in reader.warnings()],
    }
