"""Matching what a player types with one of the choices on offer."""

import re
from collections.abc import Callable

from gamenight.common.errors import IllegalMove
from gamenight.common.text import one_of, quoted, slug

# Gives the other phrases that may be typed for a name.
Phrases = Callable[[str], list[str]]


def meant(typed: str, names: list[str], spelt_out: Phrases = lambda name: []) -> str | None:
    """The name that was picked by its number or by its words, or None if none fits.

    Raises `IllegalMove` if the number is not on the menu, or if several names fit.
    """
    key = _key(typed)
    if key.isdecimal():
        if not 1 <= int(key) <= len(names) or typed.startswith("-"):
            raise IllegalMove(f"there is no choice {quoted(typed)}. Type 1 to {len(names)}.")
        return names[int(key) - 1]
    found = fitting(typed, names, spelt_out)
    if len(found) > 1:
        raise IllegalMove(f"{quoted(typed)} could be {one_of(found)}. Say which.")
    return found[0] if found else None


def fitting(typed: str, names: list[str], spelt_out: Phrases = lambda name: []) -> list[str]:
    """The name that was typed whole, or else all those that the typed words abbreviate."""
    key = _key(typed)
    if not key:
        return []
    phrases = {name: [slug(phrase) for phrase in (name, *spelt_out(name))] for name in names}
    return (
        [name for name in names if phrases[name][0] == key]
        or [name for name in names if key in phrases[name]]
        or [name for name in names if any(_abbreviates(key, each) for each in phrases[name])]
    )


def _key(typed: str) -> str:
    """Typed text in the form in which it is compared.

    A key such as Delete sends an escape and a digit, which must not be taken for a choice.
    """
    return "" if "\x1b" in typed else slug(typed)


def _abbreviates(key: str, name: str) -> bool:
    """Whether each typed word starts a word of the name, in order.

    A number must be whole, and follow the word before it: `take 3` may well mean line 3.
    """
    rest = f"-{name}-"
    for word, numbers in re.findall(r"([^-]+)((?:-\d+(?![^-]))*)", key):
        found = re.search(f"-{re.escape(word)}[^-]*{numbers}(?=-)", rest)
        if found is None:
            return False
        rest = rest[found.end() :]
    return True
