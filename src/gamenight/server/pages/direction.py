"""Gives users' text its own direction, so that Hebrew or Arabic cannot reorder a sentence.

Where a template places such a text itself, it uses `<bdi>`. These functions are for plain
sentences, and use the characters that do the same.
"""

import re

_START, _END = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"  # of the right-to-left scripts
_BETWEEN_WORDS = "[-'\" \u200c\u200d]"
_RIGHT_TO_LEFT = re.compile(_LETTER)
_USERS_TEXT = re.compile(
    f"{_START}[^{_END}]*{_END}"  # isolated already
    "|(?<=“)[^”]+(?=”)"  # a quotation
    f"|{_LETTER}+(?:{_BETWEEN_WORDS}+{_LETTER}+)*!*"  # a name
)


def isolated(name: str) -> str:
    """A user's text, ready to go into a sentence. Left-to-right text is unchanged."""
    if name.isascii() or name.startswith(_START) or not _RIGHT_TO_LEFT.search(name):
        return name
    return f"{_START}{name}{_END}"


def isolate_names(sentence: str) -> str:
    """One of a game's sentences, with each right-to-left name or quotation in it isolated."""
    if sentence.isascii() or not _RIGHT_TO_LEFT.search(sentence):
        return sentence
    return _USERS_TEXT.sub(lambda found: isolated(found[0]), sentence)
