"""Working out which choice a player means."""

import re

from gamenight.engine.errors import IllegalMove
from gamenight.engine.text import one_of, quoted, slug


def meant(typed: str, names: list[str]) -> str | None:
    """The name at that number in a menu, or the only one that the typed words pick out."""
    key = slug(typed)
    if key.isdecimal():
        if not 1 <= int(key) <= len(names) or typed.startswith("-"):
            raise IllegalMove(f"there is no choice {quoted(typed)}. Type 1 to {len(names)}.")
        return names[int(key) - 1]
    if not key:
        return None
    fitting = [name for name in names if slug(name) == key]
    fitting = fitting or [name for name in names if _abbreviates(key, slug(name))]
    if len(fitting) > 1:
        raise IllegalMove(f"{quoted(typed)} could be {one_of(fitting)}. Say which.")
    return fitting[0] if fitting else None


def _abbreviates(key: str, name: str) -> bool:
    """Each typed word starts a word of the name, in order.

    A number must be whole, and follow the word before it: `take 3` may well mean line 3.
    """
    rest = f"-{name}-"
    for word, numbers in re.findall(r"([^-]+)((?:-\d+(?![^-]))*)", key):
        found = re.search(f"-{re.escape(word)}[^-]*{numbers}(?=-)", rest)
        if found is None:
            return False
        rest = rest[found.end() :]
    return True
