"""The errors that bad input raises."""


class GamenightError(ValueError):
    """Bad input. The message says where it is, what is wrong and what to do."""

    # If a bot or a game failed in play, this is the text of that game's record, still to be saved.
    record = ""


class FromANewerRelease(GamenightError):
    """A record that is not damaged, but whose format or rules this release does not know."""


class IllegalMove(GamenightError):
    """A move or an undo that the rules do not allow now. The match is unchanged."""


class WrongOutcomes(GamenightError):
    """The draws and rolls that were named, as in a record, do not fit those that the rules make."""
