"""Draftosaurus, put together from a pack and options."""

from functools import cached_property
from typing import cast

from gamenight.engine.encoding import Encoding
from gamenight.game import Game, Hooks, Preset
from gamenight.games.draftosaurus.ai.heuristic import DraftosaurusHeuristic
from gamenight.games.draftosaurus.ai.tensor import DraftosaurusEncoding
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.schema import DraftosaurusOptions, DraftosaurusPack
from gamenight.games.draftosaurus.rules.components import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    DraftosaurusBox,
)
from gamenight.games.draftosaurus.rules.dinosaurs import LAND_SPECIES
from gamenight.games.draftosaurus.rules.pens import NO_PEN
from gamenight.games.draftosaurus.rules.state import unplayed
from gamenight.games.draftosaurus.view.move_names import DraftMoveNames
from gamenight.games.draftosaurus.view.rules_text import rules_with_boards
from gamenight.games.draftosaurus.view.wording import DraftosaurusWording
from gamenight.packs.schema import Pack


class Draftosaurus(Game):
    """Draftosaurus, with its expansions Marina and Aerial Show."""

    id = "draftosaurus"
    title = "Draftosaurus"
    summary = "Pass handfuls of dinosaurs round, and pen the best zoo."
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    usual_players = 4
    pack_form = DraftosaurusPack
    pack_file = "pack/pack.toml"
    options_form = DraftosaurusOptions
    presets = (
        Preset("Summer", "The base game. Start here.", {}),
        Preset("Winter", "The base game, with trickier pens.", {"side": "winter"}),
        Preset("Full year", "Summer and then winter, with the scores added.", {"side": "year"}),
        Preset("Marina", "Summer, with Plesiosaurs that swim under bridges.", {"marina": "a"}),
        Preset("Aerial Show", "Summer, with Pterodactyls, mountains and Eggs.", {"aviary": "a"}),
        Preset("Both", "Summer, with both expansions.", {"marina": "a", "aviary": "a"}),
    )
    hooks = Hooks(
        package="gamenight.games.draftosaurus",
        look="web.look:DraftosaurusLook",
        terminal="terminal.table:DraftosaurusTerminal",
        editor="editor:DraftosaurusEditor",
        printing="print.printables:draftosaurus_printables",
        score_pad="score_pad.pad:DraftosaurusPad",
        metrics="metrics:DraftosaurusMetrics",
        guide="ai.rollout:make_guide",
        box="pack.box:CONTENTS",
    )

    def __init__(self, players: int, pack: DraftosaurusPack, options: DraftosaurusOptions) -> None:
        super().__init__(players, pack, options)
        self.printed = printed = PrintedBoards(pack, options)
        self._box = box = printed.compile(players, options.open_eggs)
        self._names = names = DraftMoveNames(printed, box)
        self.unplayed = unplayed(box)
        self.name_moves(names.names)
        self.heuristic = DraftosaurusHeuristic()
        self.wording = DraftosaurusWording(printed, box, names)
        self.longest_game = players * _most_decisions(box)
        self.most_outcomes = max(len(box.bag.names), len(box.die.names))
        self.seats_have_secrets = True

    @classmethod
    def rules_text(cls, pack: Pack) -> str:
        return rules_with_boards(cls.shipped("rules.md"), cast(DraftosaurusPack, pack))

    @cached_property
    def encoding(self) -> Encoding:
        return DraftosaurusEncoding(self._box)

    def spelt_out(self, name: str) -> list[str]:
        return self._names.spelt_out(self.move_numbers[name])

    def headline(self, name: str) -> str:
        return self._names.headline(self.move_numbers[name])


def _most_decisions(box: DraftosaurusBox) -> int:
    """The most decisions that one seat can have in a whole game."""
    bridges = max(
        sum(segment.opens_for(species) for segment in box.marina.segments)
        for species in range(LAND_SPECIES)
    )
    discards = box.turns - len(box.hand_sizes) if box.with_discards else 0
    season = box.turns * (1 + bridges) + discards + len(box.aviary.eggs)
    return sum(season if board.quarantine == NO_PEN else season + 1 for board in box.boards)
