"""Turns what somebody has typed into the text of a message: one short, harmless line."""

import unicodedata

from gamenight.common.errors import GamenightError
from gamenight.common.player_names import visible
from gamenight.server import limits

_MOST_ACCENTS = 4  # on one letter. Hebrew and Tibetan need that many.


def checked_message(typed: str) -> str:
    """The message as it is stored and shown. One that is empty or too long is refused."""
    # Tidying a flood of accents would take minutes.
    is_a_flood = len(typed) > 10 * limits.MESSAGE_LENGTH
    text = typed if is_a_flood else _without_towers_of_accents(visible(typed))
    if not text:
        raise GamenightError("That message has nothing in it that can be seen.")
    if len(text) > limits.MESSAGE_LENGTH:
        raise GamenightError(
            f"That message has {len(text):,} characters, and the limit is "
            f"{limits.MESSAGE_LENGTH}. Shorten it, or send it in parts."
        )
    return text


def _without_towers_of_accents(text: str) -> str:
    kept, accents = [], 0
    for character in text:
        kind = unicodedata.category(character)
        is_an_accent = kind in ("Mn", "Me")
        if is_an_accent:
            accents += 1
        elif kind != "Cf":  # an invisible joiner does not begin another letter
            accents = 0
        if not is_an_accent or accents <= _MOST_ACCENTS:
            kept.append(character)
    return "".join(kept)
