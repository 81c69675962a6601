"""Helpers for text: matching what people type, making it harmless, and wording lists and counts."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

# Control characters, marks that reverse the direction of text, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'\u2019]")
_LONGEST_NAME = 200  # only so much is matched, so that a flood of text costs no time
_LONGEST_QUOTE = 60
_LONGEST_LIST = 12


def printable(text: str) -> str:
    """The text, with each character that a terminal would obey replaced by a harmless one."""
    return _UNPRINTABLE.sub("\ufffd", text)


def tidy(text: str) -> str:
    """The text as one printable line, the same however its spaces and accents were typed."""
    return printable(unicodedata.normalize("NFC", " ".join(text.split())))


def slug(text: str) -> str:
    """The form in which names are compared: `Pick Up` and `píck_up` both give `pick-up`."""
    return _slug(text[:_LONGEST_NAME])


@lru_cache(maxsize=2**14)  # a name is asked for many times, and a sheet may have thousands
def _slug(text: str) -> str:
    letters_and_marks = unicodedata.normalize("NFKD", text)
    bare = _ACCENTS_AND_APOSTROPHES.sub("", letters_and_marks).casefold()
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare)
    return unicodedata.normalize("NFC", "-".join(spaced.split()))


def markdown_escaped(text: str) -> str:
    """A user's words on one line, escaped so that Markdown shows them as they were typed."""
    return re.sub(r"[\\`*_\[\]<>&~|#]", r"\\\g<0>", " ".join(text.split()))


def titled(name: str) -> str:
    """A name as a heading: `first_aid` gives `First Aid`."""
    return " ".join(word[:1].upper() + word[1:] for word in re.split("[-_ ]+", name) if word)


def shown_name(typed: str) -> str:
    """A name from a pack as players see it: as it was typed, unless it has no capitals.

    `T-Rex Paddock` stays as it is. `fern-valley` and `fern valley` both give `Fern Valley`. A name
    with spaces keeps its hyphens, so `x-ray kits` gives `X-ray Kits`.
    """
    if not typed.islower():
        return typed
    if " " in typed.strip():
        return " ".join(word[:1].upper() + word[1:] for word in typed.split())
    return titled(typed)


def quoted(value: object) -> str:
    """A value as an error message shows it: short and harmless."""
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE:
        return "a huge number"
    text = str(value)
    text = printable(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")
    return f'"{text}"' if isinstance(value, str) else text


def listed(items: Iterable[object], last: str = "and") -> str:
    """The items as a phrase: `a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 card`, or `2 cards`."""
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"


def with_an_article(noun: str) -> str:
    """The noun after `a` or `an`."""
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def numbered(name: str) -> Iterator[str]:
    """Yield `Card`, `Card 2`, `Card 3` and so on. A long name is cut to fit the number."""
    yield name
    yield from (f"{name[:55]} {number}" for number in count(2))


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice of which the word looks like a misspelling, or None."""
    by_slug = {slug(choice): choice for choice in choices}
    close = difflib.get_close_matches(slug(word), by_slug, n=1, cutoff=0.7)
    return by_slug[close[0]] if close else None


def one_of(choices: Iterable[str]) -> str:
    """The choices as a phrase, such as `"a" or "b"`. A long list is cut short."""
    names = [quoted(choice) for choice in choices]
    if len(names) > _LONGEST_LIST + 1:
        names[_LONGEST_LIST:] = [f"one of {len(names) - _LONGEST_LIST} more"]
    return listed(names, "or")


def unknown(what: str, word: object, choices: Iterable[str]) -> str:
    """A message that says that a word is none of the choices, and what was probably meant."""
    choices = list(choices)
    fault = f"unknown {what} {quoted(word)}."
    if isinstance(word, str) and (likely := nearest(word, choices)):
        return f"{fault} Did you mean {quoted(likely)}?"
    return f"{fault} Use {one_of(choices)}." if choices else f"{fault} Remove it."


def capitalised(text: str) -> str:
    """The text with a capital first letter. Any other capitals stay as they are."""
    return text[:1].upper() + text[1:]
