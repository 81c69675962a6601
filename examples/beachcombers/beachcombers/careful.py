"""A bot. Its entry point seats it in any game of Beachcombers, in the browser too."""

from gamenight import Seat


class Careful:
    def choose(self, seat: Seat) -> str:
        return "keep" if len(seat.view()["hand"]) >= 2 else "comb"
