"""Draftosaurus, put together from a pack and options."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from gamenight.engine.encoding import Encoding
from gamenight.engine.facts import Facts
from gamenight.engine.game import Game, Preset
from gamenight.engine.guide import Guide
from gamenight.engine.look import Look
from gamenight.engine.view import View
from gamenight.engine.workshop import Workshop
from gamenight.games.draftosaurus.components import FEWEST_PLAYERS, MOST_PLAYERS, Box
from gamenight.games.draftosaurus.encoding import DraftosaurusEncoding
from gamenight.games.draftosaurus.faces import Faces
from gamenight.games.draftosaurus.guide import DraftosaurusGuide
from gamenight.games.draftosaurus.heuristic import DraftosaurusHeuristic
from gamenight.games.draftosaurus.instinct import Instinct
from gamenight.games.draftosaurus.names import MoveNames
from gamenight.games.draftosaurus.pad import DraftosaurusPad
from gamenight.games.draftosaurus.pens import NO_PEN
from gamenight.games.draftosaurus.rules import unplayed
from gamenight.games.draftosaurus.schema import DraftosaurusOptions, DraftosaurusPack
from gamenight.games.draftosaurus.wording import DraftosaurusWording

if TYPE_CHECKING:
    from rich.console import RenderableType


class Draftosaurus(Game):
    id = "draftosaurus"
    title = "Draftosaurus"
    summary = "Pass handfuls of dinosaurs round, and pen the best zoo."
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    usual_players = 4
    pack_form = DraftosaurusPack
    options_form = DraftosaurusOptions
    score_pad = DraftosaurusPad()
    presets = (
        Preset("Summer", "The base game. Start here.", {}),
        Preset("Winter", "The base game, with trickier pens.", {"side": "winter"}),
        Preset("Full year", "Summer and then winter, with the scores added.", {"side": "year"}),
        Preset("Marina", "Summer, with Plesiosaurs that swim under bridges.", {"marina": "a"}),
        Preset("Aerial Show", "Summer, with Pterodactyls, mountains and Eggs.", {"aviary": "a"}),
        Preset("Both", "Summer, with both expansions.", {"marina": "a", "aviary": "a"}),
    )

    def __init__(self, players: int, pack: DraftosaurusPack, options: DraftosaurusOptions) -> None:
        super().__init__(players, pack, options)
        self._faces = faces = Faces(pack, options)
        self._box = box = faces.box(players, options.open_eggs)
        self._names = names = MoveNames(faces, box)
        self.unplayed = unplayed(box)
        self.name_moves([names.name(move) for move in box.moves.every])
        self.heuristic = DraftosaurusHeuristic()
        self.wording = DraftosaurusWording(faces, box, names)
        self.longest_game = players * _most_decisions(box)
        self.most_outcomes = max(len(box.bag.names), len(box.die.names))
        self.seats_have_secrets = True

    @cached_property
    def guide(self) -> Guide:
        weights = [hundredths / 100 for row in self.fitted("instinct.json") for hundredths in row]
        return DraftosaurusGuide(self.heuristic, Instinct(unplayed(self._box), weights))

    @cached_property
    def encoding(self) -> Encoding:
        return DraftosaurusEncoding(self._box)

    def spelt_out(self, name: str) -> list[str]:
        return self._names.spelt_out(self.move_numbers[name])

    def facts(self) -> Facts:
        from gamenight.games.draftosaurus.facts import DraftosaurusFacts

        return DraftosaurusFacts(self._faces)

    @classmethod
    def look(cls) -> Look:
        from gamenight.games.draftosaurus.browser.look import DraftosaurusLook

        return DraftosaurusLook()

    @classmethod
    def workshop(cls) -> Workshop:
        from gamenight.games.draftosaurus.workshop.bench import DraftosaurusWorkshop

        return DraftosaurusWorkshop()

    def draw_table(self, view: View) -> RenderableType:
        from gamenight.games.draftosaurus.drawing.table import draw_table

        return draw_table(view)

    def draw_moves(self, view: View) -> RenderableType | None:
        from gamenight.games.draftosaurus.drawing.grid import draw_placements

        return draw_placements(view) if view["placements"] else None

    def draw_components(self, view: View) -> RenderableType:
        from gamenight.games.draftosaurus.drawing.boards import draw_boards

        return draw_boards(view)


def _most_decisions(box: Box) -> int:
    """Of one seat, in a whole game."""
    bridges = Counter(segment.bridge_species for segment in box.marina.segments[1:])
    discards = box.turns - len(box.hand_sizes) if box.with_discards else 0
    season = box.turns * (1 + max(bridges.values(), default=0)) + discards + len(box.aviary.eggs)
    return sum(season + (board.quarantine != NO_PEN) for board in box.boards)
