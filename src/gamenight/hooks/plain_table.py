"""The table of a game that draws none of its own: its part of the view, as labelled lines."""

from gamenight.common.text import printable
from gamenight.engine.view import SHARED_KEYS, View
from gamenight.engine.wording import player

Line = tuple[str, "str | list[Line]"]


def lines_of(view: View) -> list[Line]:
    """Each has a label, and either words or further lines."""
    own = {key: value for key, value in view.items() if key not in SHARED_KEYS}
    return _lines(own, view["players"])


def _lines(table: View, players: int) -> list[Line]:
    return [
        (_label(key), _for_each_seat(value, players) if key == "seats" else _shown(value, players))
        for key, value in table.items()
    ]


def _for_each_seat(seats: object, players: int) -> str | list[Line]:
    if isinstance(seats, list) and len(seats) == players:
        return [(player(seat), _shown(each, players)) for seat, each in enumerate(seats)]
    return _shown(seats, players)


def _shown(value: object, players: int) -> str | list[Line]:
    if isinstance(value, dict) and value:
        return _lines(value, players)
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        return [(str(number), _shown(item, players)) for number, item in enumerate(value, 1)]
    return _words(value)


def _words(value: object) -> str:
    if isinstance(value, list | dict):
        return ", ".join(map(_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "?" if value is None else printable(str(value))


def _label(key: str) -> str:
    words = printable(str(key)).replace("_", " ")
    return words[:1].upper() + words[1:]


def as_text(lines: list[Line], indent: str = "") -> str:
    return "\n".join(
        f"{indent}{label}: {shown}"
        if isinstance(shown, str)
        else f"{indent}{label}\n{as_text(shown, indent + '  ')}"
        for label, shown in lines
    )
