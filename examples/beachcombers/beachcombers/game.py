"""Beachcombers put together, with a rule of thumb for the bots and a tensor for learners."""

from functools import cached_property
from typing import cast

from beachcombers.rules import KEEP, MOVES, Beach
from beachcombers.schema import BeachOptions, BeachPack
from beachcombers.wording import BeachWording
from gamenight.kit import Chance, Encoding, Game, Heuristic, State, Tensor


class WeighTheRisk(Heuristic):
    def rate(self, world: State, seat: int, move: int, chance: Chance) -> float:
        """What the hand is worth now, or on average after one more draw."""
        beach = cast(Beach, world)
        in_hand, pieces = beach.worth(seat, beach.hand), int(beach.bag.size)
        if move == KEEP:
            return float(in_hand)
        return (in_hand * (pieces - beach.pack.waves) + beach.worth(seat, beach.bag)) / pieces


class BeachEncoding(Encoding):
    def __init__(self, beach: Beach) -> None:
        super().__init__()
        pieces, most = len(beach.bag.names), max(beach.bag.counts)
        self.turns = self.part("turns", most=beach.players * beach.rounds)
        self.favourite = self.part("favourite", pieces)
        self.bag = self.part("bag", pieces, most=most)
        self.hand = self.part("hand", pieces, most=most)
        self.buckets = self.part("buckets", beach.players, pieces, most=most)

    def write(self, state: State, seat: int, out: Tensor) -> None:
        beach = cast(Beach, state)
        out.add(self.turns, amount=beach.turns)
        out.add(self.favourite, beach.favourites[seat])
        out.add_pile(self.bag, beach.bag)
        out.add_pile(self.hand, beach.hand)
        for row in range(beach.players):
            out.add_pile(self.buckets, beach.buckets[(seat + row) % beach.players], row)


class Beachcombers(Game):
    id = "beachcombers"
    title = "Beachcombers"
    summary = "Gather shells for as long as you dare, and mind the waves."
    player_counts = range(2, 5)
    usual_players = 3
    pack_form = BeachPack
    options_form = BeachOptions

    def __init__(self, players: int, pack: BeachPack, options: BeachOptions) -> None:
        super().__init__(players, pack, options)
        self.unplayed = beach = Beach(pack, players, options.rounds)
        self.name_moves(MOVES)
        self.wording = BeachWording(beach.bag.names)
        self.heuristic = WeighTheRisk()
        self.longest_game = players * options.rounds * beach.bag.size
        self.most_outcomes = len(beach.bag.names)
        self.seats_have_secrets = True

    @cached_property
    def encoding(self) -> Encoding:
        return BeachEncoding(cast(Beach, self.unplayed))
