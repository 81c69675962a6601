"""Players' names: each can be seen, and no two at a table can be mistaken for one another."""

import unicodedata
from collections import Counter

from gamenight.common.text import tidy

# Letters and symbols that are drawn as nothing: Hangul's fillers, and Braille's blank.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
# Each Latin letter, with the Greek and Cyrillic letters and the digits that pass for it.
_LOOKALIKES = {
    "a": "\u0391\u03b1\u0410\u0430",
    "b": "\u0392\u0412",
    "c": "\u0421\u0441\u03f2",
    "d": "\u0501",
    "e": "\u0395\u0415\u0435",
    "h": "\u0397\u041d\u04bb",
    "i": "\u0399\u03b9\u0406\u0456\u04c0\u0131lL1|",
    "j": "\u0408\u0458",
    "k": "\u039a\u03ba\u041a\u043a",
    "m": "\u039c\u041c\u043c",
    "n": "\u039d",
    "o": "\u039f\u03bf\u041e\u043e0",
    "p": "\u03a1\u03c1\u0420\u0440",
    "s": "\u0405\u0455",
    "t": "\u03a4\u0422",
    "v": "\u03bd",
    "x": "\u03a7\u03c7\u0425\u0445",
    "y": "\u03a5\u0423\u0443",
    "z": "\u0396",
}
_AS_LATIN = str.maketrans(
    {other: letter for letter, others in _LOOKALIKES.items() for other in others}
)


def outline(name: str) -> str:
    """A key that is the same for names that look alike. It is empty for an invisible name."""
    letters = unicodedata.normalize("NFKD", name)
    seen = (c for c in letters if _takes_up_room(c))
    return "".join(seen).translate(_AS_LATIN).casefold().translate(_AS_LATIN)


def _takes_up_room(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind not in ("Mn", "Me", "Cf", "Cc") and kind[0] != "Z" and character not in _BLANKS


def visible(typed: str) -> str:
    """A typed name on one line, or an empty string if none of it can be seen."""
    name = tidy(typed)
    return name if outline(name) else ""


def told_apart(names: list[str]) -> list[str]:
    """The names, with seat numbers added to any that look alike: `Sam (1)` and `Sam (3)`."""
    while True:  # somebody may have typed `Sam (1)`
        outlines = list(map(outline, names))
        counts = Counter(outlines)
        if len(counts) == len(names):
            return names
        names = [
            f"{name} ({seat + 1})" if counts[outlines[seat]] > 1 else name
            for seat, name in enumerate(names)
        ]
