"""Survival Park, put together from a pack and options."""

from __future__ import annotations

import re
from functools import cached_property
from typing import cast

from gamenight.common.text import slug, titled
from gamenight.engine.encoding import Encoding
from gamenight.game import Game, Hooks, Preset
from gamenight.games.survival_park.ai.heuristic import ParkHeuristic
from gamenight.games.survival_park.ai.rollout import ParkGuide
from gamenight.games.survival_park.ai.tensor import ParkEncoding
from gamenight.games.survival_park.pack.schema import (
    ACTIONS,
    DINOSAURS,
    HELIPORT,
    HOLDINGS,
    SIDES,
    Damage,
    Half,
    ParkOptions,
    ParkPack,
)
from gamenight.games.survival_park.rules import moves
from gamenight.games.survival_park.rules.components import (
    DRIVE,
    Amounts,
    Area,
    Face,
    Park,
    Road,
)
from gamenight.games.survival_park.rules.state import unplayed
from gamenight.games.survival_park.view.wording import ParkWording
from gamenight.hooks.metrics import Metrics
from gamenight.hooks.neural_network import Network
from gamenight.hooks.rollout import Guide


class SurvivalPark(Game):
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
        Preset("Hard", "Start with 3 ammo and 3 fuel.", {"difficulty": "hard"}),
        Preset(
            "Extra Difficulty", "Hard, with only 8 health.", {"difficulty": "hard", "health": 8}
        ),
    )
    hooks = Hooks(
        package="gamenight.games.survival_park",
        look="web.look:ParkLook",
        terminal="terminal:ParkTerminal",
        editor="editor:ParkEditor",
        printing="print.pieces:park_printables",
        solver="ai.solver.solver:ParkSolver",
    )

    def __init__(self, players: int, pack: ParkPack, options: ParkOptions) -> None:
        super().__init__(players, pack, options)
        places = [*(slug(area.id) for area in pack.areas), HELIPORT]
        park = Park(
            areas=[
                Area(
                    SIDES.index(area.side),
                    area.sectors,
                    [
                        Road(places.index(slug(road.to)), HOLDINGS.index(road.gate), pack.gate_cost)
                        for road in area.roads
                    ],
                )
                for area in pack.areas
            ],
            outside=[_face(card.outside, pack.damage) for card in pack.cards],
            inside=[_face(card.inside, pack.damage) for card in pack.cards],
            amounts=Amounts(
                **pack.items.model_dump(),
                **pack.supplies.model_dump(),
                provoked_damage=pack.damage.compsognathus,
                exhaustion_damage=pack.exhaustion_damage,
                gate_cost=pack.gate_cost,
            ),
            difficulty=options.difficulty,
            health=options.health,
        )
        self.unplayed = unplayed(park)
        self.name_moves(
            [_card_move_name(move) for move in range(moves.road_move(park, 0))]
            + [f"go {place}" for place in places]
        )
        self.heuristic = self._heuristic = ParkHeuristic(park)
        self.wording = ParkWording(pack, park)
        self.longest_game = _longest_game(park)
        self.most_outcomes = park.cards
        self.seats_have_secrets = False
        self.park = park

    @cached_property
    def guide(self) -> Guide:
        return ParkGuide(self.park, self._heuristic, Network(self.fitted("ai/weights.json")))

    @cached_property
    def encoding(self) -> Encoding:
        return ParkEncoding(self.park)

    def metrics(self) -> Metrics:
        from gamenight.games.survival_park.metrics import ParkMetrics

        return ParkMetrics(cast(ParkPack, self.pack), self.park)

    def headline(self, move: str) -> str:
        verb, _, rest = move.partition(" ")
        if verb == "go":
            return f"Go to {titled(rest)}"
        return super().headline(re.sub(r" (card|discard) \d+", "", move))


def _face(half: Half, damage: Damage) -> Face:
    dinosaur, unprovoked = DINOSAURS.index(half.dinosaur), damage.unprovoked(half.dinosaur)
    return Face(dinosaur, unprovoked, HOLDINGS.index(half.holds), ACTIONS.index(half.action))


def _card_move_name(move: int) -> str:
    verb, card = moves.verb_in(move), moves.card_in(move)
    if verb == moves.NO_ACTION:
        return "no-action" if card == moves.UNNAMED else f"no-action discard {card + 1}"
    name = f"drive {moves.distance_of(verb)}" if verb >= DRIVE else ACTIONS[verb]
    return name if card == moves.UNNAMED else f"{name} card {card + 1}"


def _longest_game(park: Park) -> int:
    """No game is longer if reshuffles hurt. If not, one that lasts this long is circling.

    A move takes a road, shortens the row or draws. A deck lasts for fewer draws than there are
    cards, and a new one needs a new area, a hideout or a point of health.
    """
    sectors = sum(area.sectors for area in park.areas)
    health = park.most_health + park.amounts.medkit * sectors
    decks = len(park.areas) + park.amounts.hideouts + health
    return len(park.areas) + sectors + decks * park.cards
