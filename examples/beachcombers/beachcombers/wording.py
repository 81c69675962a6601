"""What a player is shown and told."""

from beachcombers.rules import KEEP, Beach
from gamenight.kit import Event, Pile, View, Wording, does


def counts(pile: Pile) -> list[str]:
    return [
        f"{name} ×{count}" for name, count in zip(pile.names, pile.counts, strict=True) if count
    ]


class BeachWording(Wording[Beach]):
    def __init__(self, pieces: list[str]) -> None:
        self._pieces = pieces

    def table(self, state: Beach, seat: int | None) -> View:
        return {
            "round": f"{min(state.turns // state.players + 1, state.rounds)} of {state.rounds}",
            "hand": counts(state.hand),
            "bag": counts(state.bag),
            "points": [f"{shell.name} {shell.points}" for shell in state.pack.shells],
            "seats": [self._seat(state, owner, seat) for owner in range(state.players)],
        }

    def _seat(self, state: Beach, owner: int, seat: int | None) -> View:
        is_known = owner == seat or not state.waiting()
        return {
            "bucket": counts(state.buckets[owner]),
            "favourite": self._pieces[state.favourites[owner]] if is_known else None,
            "score": state.score(owner) if is_known else None,
        }

    def prompt(self, state: Beach, seat: int) -> str:
        return "Comb on, or keep your hand?" if state.hand.size else "Comb the beach."

    def label(self, state: Beach, seat: int, move: int) -> str:
        if move == KEEP:
            return f"Score {state.worth(seat, state.hand)}, and end your turn."
        return f"Draw from the bag. {state.pack.waves} of its {state.bag.size} pieces are waves."

    def why_not(self, state: Beach, seat: int, move: int) -> str:
        return "your hand is empty"

    def ending(self, state: Beach, seat: int | None) -> str:
        winners = [other for other in range(state.players) if state.winners() >> other & 1]
        return " ".join(f"{does(w, seat, 'win')} with {state.score(w)}." for w in winners)

    def tell(self, event: Event, seat: int | None) -> str:
        if event.kind == "dealt":
            return f"Your favourite is the {self._pieces[event.subject]}."
        if event.kind == "found":
            return f"{does(event.seat, seat, 'find')} a {self._pieces[event.subject]}."
        if event.kind == "kept":
            return f"{does(event.seat, seat, 'keep')} a hand of {event.amount}."
        return f"A wave! {does(event.seat, seat, 'lose')} a hand of {event.amount}."
