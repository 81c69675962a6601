"""Shows a game's own part of a view as labelled lines, if the game does not draw its table."""

from gamenight.common.text import capitalised, printable
from gamenight.engine.view import SHARED_KEYS, View
from gamenight.engine.wording import player

# A label, with either its words or the lines that are nested under it.
PlainLine = tuple[str, "str | list[PlainLine]"]


def lines_of(view: View) -> list[PlainLine]:
    """One line for each key of the view that is the game's own."""
    own = {key: value for key, value in view.items() if key not in SHARED_KEYS}
    return _lines(own, view["players"])


def _lines(table: View, players: int) -> list[PlainLine]:
    return [
        (
            _label(key),
            _for_each_seat(value, players) if key == "seats" else _content(value, players),
        )
        for key, value in table.items()
    ]


def _for_each_seat(seats: object, players: int) -> str | list[PlainLine]:
    """The value of a `seats` key. If it has an item for each seat, the players label them."""
    if isinstance(seats, list) and len(seats) == players:
        return [(player(seat), _content(each, players)) for seat, each in enumerate(seats)]
    return _content(seats, players)


def _content(value: object, players: int) -> str | list[PlainLine]:
    """What follows a label: nested lines for a dict or a nested list, and otherwise words."""
    if isinstance(value, dict) and value:
        return _lines(value, players)
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        return [(str(number), _content(item, players)) for number, item in enumerate(value, 1)]
    return _words(value)


def _words(value: object) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "?" if value is None else printable(str(value))


def _label(key: str) -> str:
    words = printable(str(key)).replace("_", " ")
    return capitalised(words)


def as_text(lines: list[PlainLine], indent: str = "") -> str:
    """The lines as indented text, for a terminal."""
    return "\n".join(
        f"{indent}{label}: {shown}"
        if isinstance(shown, str)
        else f"{indent}{label}\n{as_text(shown, indent + '  ')}"
        for label, shown in lines
    )
