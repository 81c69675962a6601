"""A toy game in plain Python, with what no shipped game has yet: secret simultaneous moves, a
decision out of turn, and a team that wins together.

Each player is dealt a secret card and bids 0 or 1, all at once. Whoever holds the highest card may
then add 1. The team wins if the bids make exactly the number of players.
"""

from gamenight.engine.pieces import pile_of
from gamenight.engine.state import Heuristic, State
from gamenight.engine.wording import Wording
from gamenight.game import Game

CARDS = [f"card {number}" for number in range(8)]
MOVES = ["bid 0", "bid 1", "pass", "add 1"]


class HushState(State):
    def __init__(self, deck, cards, bids, extra):
        super().__init__()
        self.deck, self.cards, self.bids, self.extra = deck, cards, bids, extra

    def set_up(self, chance):
        for seat in range(len(self.bids)):
            self.cards.append(chance.draw(self.deck))
            self.events.whisper(1 << seat, "dealt", seat, self.cards[seat])

    def waiting(self):
        if None in self.bids:
            return sum(1 << seat for seat, bid in enumerate(self.bids) if bid is None)
        return 1 << self.cards.index(max(self.cards)) if self.extra is None else 0

    def add_legal_moves(self, seat, moves):
        for move in (0, 1) if None in self.bids else (2, 3):
            moves.add(move)

    def apply(self, seat, move, chance):
        if move >= 2:
            self.extra = move - 2
            return
        self.bids[seat] = move
        self.events.whisper(1 << seat, "bid", seat, move)
        if None not in self.bids:
            self.events.tell("showdown", -1, sum(self.bids))
            self.events.reveal()

    def copy(self):
        return HushState(self.deck.copy(), self.cards[:], self.bids[:], self.extra)

    def sample(self, seat, chance):
        world = self.copy()
        others = [other for other in range(len(self.bids)) if other != seat and None in self.bids]
        for other in others:
            world.deck.add(world.cards[other])
        for other in others:
            world.cards[other] = chance.draw(world.deck)
            if world.bids[other] is not None:
                world.bids[other] = chance.pick(pile_of(MOVES[:2], [1, 1]))
        return world

    def score(self, seat):
        return sum(self.bids) + self.extra

    def winners(self):
        return (1 << len(self.bids)) - 1 if self.score(0) == len(self.bids) else 0


class HushWording(Wording):
    def table(self, state, seat):
        shown = [other == seat or None not in state.bids for other in range(len(state.bids))]
        return {"bids": [bid if ok else None for bid, ok in zip(state.bids, shown, strict=True)]}

    def prompt(self, state, seat):
        return f"You hold card {state.cards[seat]}."

    def label(self, state, seat, move):
        return MOVES[move].capitalize()

    def why_not(self, state, seat, move):
        return "it is not the time"

    def ending(self, state, seat):
        return "Won." if state.winners() else "Lost."

    def tell(self, event, seat):
        return f"{event.kind} {event.subject}"


class BidHigh(Heuristic):
    def rate(self, world, seat, move, chance):
        return float(move if move < 2 else -move)


class Hush(Game):
    id = "hush"
    title = "Hush"
    summary = "A toy."
    player_counts = range(2, 4)
    usual_players = 3
    cooperative = True

    def __init__(self, players, pack, options):
        super().__init__(players, pack, options)
        self.unplayed = HushState(pile_of(CARDS, [1] * len(CARDS)), [], [None] * players, None)
        self.name_moves(MOVES)
        self.wording = HushWording()
        self.heuristic = BidHigh()
        self.longest_game = players + 1
        self.most_outcomes = len(CARDS)
        self.seats_have_secrets = True

    @classmethod
    def shipped(cls, file):
        return {"pack.toml": 'game = "hush"\nname = "Hush"', "rules.md": "# Hush"}[file]
