"""The errors that bad input raises."""


class GamenightError(ValueError):
    """Bad input. The message says where it is, what is wrong and what to do."""

    record = ""  # of the game in which a bot or the rules failed, if nothing else has saved it


class IllegalMove(GamenightError):
    """A move or an undo that the rules do not allow now. The match is unchanged."""
