"""`Fault`, which says what is wrong with typed data, and where.

A fault is data. It is worded last, in the words of a file by `describe`, or in those of a form by
the editor. Where the two would differ, its sentence has a `{blank}` that a term fills:

    Fault(place, "{verb} needs {key}. Add it.", "missing-key", ("amount",),
          {"verb": choice_named("do", "draw"), "key": key_named("amount")})

A file's reader sees `"draw" needs "amount"`, and the editor shows the labels of that choice and
that field.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self

from gamenight.common.text import listed, one_of, quoted

Place = tuple[str | int, ...]  # the keys and list positions that lead to a value


class KeyNames(NamedTuple):
    """Keys that a fault speaks of, and the word that goes before the last of them."""

    keys: Sequence[str]
    conjunction: str = "and"


class ChoiceNames(NamedTuple):
    """Choices that a fault speaks of, from the menu of one key."""

    key: str
    words: Sequence[str]


class SyntaxHint(NamedTuple):
    """Advice on what to type in a file, and what a form says in its place."""

    in_a_file: str
    in_a_form: str = ""


FaultTerm = str | KeyNames | ChoiceNames | SyntaxHint


def key_named(key: str) -> KeyNames:
    return KeyNames([key])


def choice_named(key: str, word: str) -> ChoiceNames:
    return ChoiceNames(key, [word])


def as_in_a_file(term: FaultTerm) -> str:
    """A term in the words of a TOML file."""
    if isinstance(term, KeyNames):
        return listed(map(quoted, term.keys), term.conjunction)
    if isinstance(term, ChoiceNames):
        return one_of(term.words)
    return term.in_a_file if isinstance(term, SyntaxHint) else term


class Fault(NamedTuple):
    """One thing that is wrong with typed data. A pack's warnings have the same form."""

    place: Place
    sentence: str  # if it has terms, whatever a user typed must be one of them
    code: str = "invalid"  # the kind of fault, such as "too-large"
    field: Place = ()  # from the place to the value that should change, if the place is a table
    terms: Mapping[str, FaultTerm] = {}

    def worded(self, word: Callable[[FaultTerm], str] = as_in_a_file) -> str:
        """The sentence, with each blank filled by its term."""
        if not self.terms:
            return self.sentence
        return self.sentence.format_map({name: word(term) for name, term in self.terms.items()})


class FaultError(ValueError):
    """A fault that a pydantic validator raises. Pydantic supplies its place."""

    def __init__(self, sentence: str, code: str, field: Place = (), **terms: FaultTerm) -> None:
        self.fault = Fault((), sentence, code, field, terms)
        super().__init__(self.fault.worded())

    def at(self, place: Place) -> Self:
        """Say that it is about a table inside the one that is being checked."""
        self.fault = self.fault._replace(place=place)
        return self
