"""Gives users' text its own direction, so that Hebrew or Arabic cannot reorder a sentence.

Where a template places such a text itself, it uses `<bdi>`. These functions are for plain
sentences, and use the characters that do the same.
"""

import re
from collections.abc import Iterable

_START, _END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(_LETTER)
_ISOLATED = f"{_START}[^{_END}]*{_END}"
_QUOTATION = "(?<=“)[^”]+(?=”)"
_BETWEEN_WORDS = "[-'\" \u200c\u200d]"
_RIGHT_TO_LEFT_WORDS = f"{_LETTER}+(?:{_BETWEEN_WORDS}+{_LETTER}+)*!*"


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def isolated(name: str) -> str:
    """A user's text, ready to go into a sentence. Left-to-right text is unchanged."""
    is_needed = has_right_to_left(name) and not name.startswith(_START)
    return f"{_START}{name}{_END}" if is_needed else name


def without_isolation(text: str) -> str:
    """The text without the marks that isolate its parts."""
    return text.replace(_START, "").replace(_END, "")


def isolate_names(sentence: str, known: Iterable[str] = ()) -> str:
    """A sentence, with each right-to-left name or quotation in it isolated.

    A `known` name is isolated whole, with its digits, punctuation and words in other scripts.
    """
    if not has_right_to_left(sentence):
        return sentence
    names = map(re.escape, sorted(filter(has_right_to_left, known), key=len, reverse=True))
    pattern = "|".join([_ISOLATED, _QUOTATION, *names, _RIGHT_TO_LEFT_WORDS])
    return re.sub(pattern, lambda found: isolated(found[0]), sentence, flags=re.IGNORECASE)
