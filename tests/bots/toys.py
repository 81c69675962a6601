"""Games so small that the right play is known. They bring no guide and no useful heuristic."""

from gamenight.engine.pieces import pile_of
from gamenight.engine.state import Heuristic, State
from gamenight.game import Game
from gamenight.packs.schema import Form, Pack
from tests.contract.hush import HushWording

COIN = pile_of(["heads", "tails"], [1, 1])


class Toy(State):
    """`made` holds each move and each toss."""

    def __init__(self, made=()):
        super().__init__()
        self.made = made

    def set_up(self, chance):
        pass

    def add_legal_moves(self, seat, moves):
        for move in range(3):
            moves.add(move)

    def apply(self, seat, move, chance):
        self.made += (move,)

    def copy(self):
        return type(self)(self.made)

    def sample(self, seat, chance):
        return self.copy()

    def score(self, seat):
        return 0


class Nim(Toy):
    """Take one to three of ten, and win with the last. Leaving eight and then four wins."""

    def waiting(self):
        return 0 if sum(self.made) + len(self.made) >= 10 else 1 << len(self.made) % 2

    def winners(self):
        return 1 << (len(self.made) - 1) % 2


class CallIt(Toy):
    """Move 0 wins three tosses in four. The others toss a coin, which may be called once seen."""

    def apply(self, seat, move, chance):
        self.made += (move, chance.pick(COIN), chance.pick(COIN))

    def waiting(self):
        return int(len(self.made) == 0 or (len(self.made) == 3 and self.made[0] != 0))

    def winners(self):
        return int(any(self.made) if self.made[0] == 0 else self.made[3] == self.made[1])


class Pennies(Toy):
    """Both pick at once. The first wins unless matched, or with move 2 two times in five."""

    def __init__(self, made=(None, None, None)):
        super().__init__(made)

    def waiting(self):
        return (self.made[0] is None) + 2 * (self.made[1] is None)

    def apply(self, seat, move, chance):
        picks = (move, self.made[1]) if seat == 0 else (self.made[0], move)
        self.made = (*picks, chance.pick(pile_of(["win", "lose"], [2, 3])))

    def winners(self):
        return 1 if (self.made[2] == 0 if self.made[0] == 2 else len(set(self.made[:2])) > 1) else 2


class AllAlike(Toy):
    """Forty moves that each stir the luck, and make no difference to an even chance."""

    def apply(self, seat, move, chance):
        tosses = [chance.pick(COIN) for _ in range(1 + move)]
        self.made += (sum(tosses),)

    def waiting(self):
        return int(len(self.made) < 40)

    def winners(self):
        return sum(self.made) % 2


class Indifferent(Heuristic):
    def rate(self, world, seat, move, chance):
        return 0.0


class Wordless(HushWording):
    def table(self, state, seat):
        return {}

    def prompt(self, state, seat):
        return "Move."


class ToyGame(Game):
    id = title = "toy"

    def __init__(self, state, players=1):
        super().__init__(players, Pack(game="toy", name="Toy"), Form())
        self.unplayed, self.wording, self.heuristic = state, Wordless(), Indifferent()
        self.longest_game = 99
        self.name_moves(["0", "1", "2"])
