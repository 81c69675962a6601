"""The rules. A piece is a number: the shells in the pack's order, and then the wave."""

from beachcombers.schema import BeachPack
from gamenight.kit import Chance, Pile, Row, State, empty_pile, pile_of

MOVES = ["comb", "keep"]
COMB, KEEP = 0, 1


class Beach(State):
    def __init__(self, pack: BeachPack, players: int, rounds: int) -> None:
        super().__init__()
        self.pack, self.players, self.rounds = pack, players, rounds
        shells = [shell.name for shell in pack.shells]
        self.wave = len(shells)
        self.bag = pile_of([*shells, "Wave"], [*(s.count for s in pack.shells), pack.waves])
        self.hand = empty_pile(self.bag.names)
        self.buckets = [empty_pile(self.bag.names) for _ in range(players)]
        self.cards = pile_of(shells, [1] * len(shells))  # the favourites that nobody was dealt
        self.favourites: list[int] = []
        self.turns = 0

    def set_up(self, chance: Chance) -> None:
        for seat in range(self.players):
            self.favourites.append(chance.draw(self.cards))
            self.events.whisper(1 << seat, "dealt", seat, self.favourites[seat])

    def waiting(self) -> int:
        if self.turns == self.players * self.rounds:
            return 0
        return 1 << self.turns % self.players

    def add_legal_moves(self, seat: int, moves: Row) -> None:
        moves.add(COMB)
        if self.hand.size:
            moves.add(KEEP)

    def apply(self, seat: int, move: int, chance: Chance) -> None:
        if move == KEEP:
            self.events.tell("kept", seat, amount=self.hand.size)
            self.end_turn(self.buckets[seat])
        elif (piece := chance.pick(self.bag)) == self.wave:
            self.events.tell("soaked", seat, amount=self.hand.size)
            self.end_turn(self.bag)
        else:
            self.events.tell("found", seat, piece)
            self.bag.remove(piece)
            self.hand.add(piece)

    def end_turn(self, hand_goes_to: Pile) -> None:
        self.hand.pour_into(hand_goes_to)
        self.turns += 1
        if not self.waiting():
            self.events.reveal()  # the favourites are shown, so there is no going back

    def points(self, seat: int, shell: int) -> int:
        return self.pack.shells[shell].points * (2 if shell == self.favourites[seat] else 1)

    def worth(self, seat: int, pile: Pile) -> int:
        return sum(pile.counts[shell] * self.points(seat, shell) for shell in range(self.wave))

    def score(self, seat: int) -> int:
        return self.worth(seat, self.buckets[seat])

    def winners(self) -> int:
        scores = [self.score(seat) for seat in range(self.players)]
        return sum(1 << seat for seat, score in enumerate(scores) if score == max(scores))

    def copy(self) -> "Beach":
        twin = Beach(self.pack, self.players, self.rounds)
        twin.bag, twin.hand, twin.cards = self.bag.copy(), self.hand.copy(), self.cards.copy()
        twin.buckets = [bucket.copy() for bucket in self.buckets]
        twin.favourites, twin.turns = list(self.favourites), self.turns
        return twin

    def sample(self, seat: int, chance: Chance) -> "Beach":
        """The rivals' favourites go back among the cards, and are dealt again."""
        world, rivals = self.copy(), [rival for rival in range(self.players) if rival != seat]
        if self.waiting():
            for rival in rivals:
                world.cards.add(world.favourites[rival])
            for rival in rivals:
                world.favourites[rival] = chance.draw(world.cards)
        return world
