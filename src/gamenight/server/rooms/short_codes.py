"""A room's short code, which is typed in place of its link. docs/rooms.md has the odds."""

import secrets

from gamenight.common.errors import GamenightError

# With no vowels a code spells no word, and with no digits it needs only one keyboard on a phone.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def shown(code: str) -> str:
    """The code as people read it out, such as `BCDF-GHJK`."""
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"


def parsed(typed: str) -> str:
    """The code that was typed, in either case, with any spaces or dashes. No error quotes it."""
    code = "".join(character for character in typed.upper() if character.isalnum())
    if len(code) != LENGTH:
        raise GamenightError(f"A room's code has {LENGTH} letters, and that has {len(code)}.")
    if not set(code) <= set(LETTERS):
        raise GamenightError("A room's code has only consonants, and never Y. Check it again.")
    return code
