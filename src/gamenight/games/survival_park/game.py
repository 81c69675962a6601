"""Survival Park, put together from a pack and options."""

from functools import cached_property
from typing import cast

from gamenight.engine.encoding import Encoding
from gamenight.game import Game, Hooks, Preset
from gamenight.games.survival_park.ai.heuristic import ParkHeuristic
from gamenight.games.survival_park.ai.tensor import ParkEncoding
from gamenight.games.survival_park.pack.compile import compile_park
from gamenight.games.survival_park.pack.schema import ParkOptions, ParkPack
from gamenight.games.survival_park.rules.components import Park
from gamenight.games.survival_park.rules.state import unplayed
from gamenight.games.survival_park.view.move_names import move_headline, move_names
from gamenight.games.survival_park.view.rules_text import rules_with_numbers
from gamenight.games.survival_park.view.wording import ParkWording
from gamenight.packs.schema import Pack


class SurvivalPark(Game):
    """A game for one player, who crosses an island by playing cards against rows of dinosaurs."""

    id = "survival-park"
    title = "Survival Park"
    summary = "Cross an island of loose dinosaurs with two cards in your hand."
    player_counts = range(1, 2)
    usual_players = 1
    cooperative = True
    pack_form = ParkPack
    pack_file = "pack/pack.toml"
    options_form = ParkOptions
    presets = (
        Preset("Normal", "The game as it comes.", {}),
        Preset("Easy", "Reshuffling does no damage.", {"difficulty": "easy"}),
        Preset("Hard", "Start with at most 3 ammo and 3 fuel.", {"difficulty": "hard"}),
        Preset(
            "Extra Difficulty", "Hard, with only 8 health.", {"difficulty": "hard", "health": 8}
        ),
    )
    hooks = Hooks(
        package="gamenight.games.survival_park",
        look="web.look:ParkLook",
        terminal="terminal.hooks:ParkTerminal",
        editor="editor:ParkEditor",
        printing="print.pieces:park_printables",
        metrics="metrics:ParkMetrics",
        guide="ai.rollout:ParkGuide",
        solver="ai.solver.solver:ParkSolver",
        box="pack.box:CONTENTS",
    )

    def __init__(self, players: int, pack: ParkPack, options: ParkOptions) -> None:
        super().__init__(players, pack, options)
        self.park = park = compile_park(pack, options)
        self.unplayed = unplayed(park)
        self.name_moves(move_names(pack, park))
        self.heuristic = ParkHeuristic(park)
        self.wording = ParkWording(pack, park)
        self.longest_game = _longest_game(park)
        self.most_outcomes = park.cards
        self.seats_have_secrets = False

    @classmethod
    def rules_text(cls, pack: Pack) -> str:
        return rules_with_numbers(cls.shipped("rules.md"), cast(ParkPack, pack))

    @cached_property
    def encoding(self) -> Encoding:
        return ParkEncoding(self.park)

    def headline(self, name: str) -> str:
        return move_headline(cast(ParkPack, self.pack), self.park, self.move_numbers[name])


def _longest_game(park: Park) -> int:
    """The most moves that a game can last. Where reshuffles are free, a longer one is circling.

    Each move takes a road, shortens the row or draws a card. A deck lasts for fewer draws than
    there are cards, and a new deck takes a new area, a hideout or a point of health.
    """
    sectors = sum(area.sectors for area in park.areas)
    health = park.most_health + park.amounts.medkit * sectors
    decks = len(park.areas) + park.amounts.hideouts + health
    return len(park.areas) + sectors + decks * park.cards
