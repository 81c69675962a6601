"""Checking typed data against its form, and listing all its faults for the person who typed it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, nearest, printable, quoted, unknown
from gamenight.packs.faults import (
    ChoiceNames,
    Fault,
    FaultError,
    FaultTerm,
    Place,
    choice_named,
    key_named,
)
from gamenight.packs.schema import Draft, Form, as_key, forms_in

MOST_FAULTS = 100
_LONGEST_NAME = 60
_A_KEY = "[key]"  # ends pydantic's place if the fault is in a table's key, and not in its value

Model = TypeVar("Model", bound=Form)

# By the first word of pydantic's code, as in "int_parsing" or "list_type".
_EXPECTED_TYPES = {
    "int": "a whole number",
    "finite": "a whole number",
    "string": 'text in "quotes"',
    "bool": "true or false",
    "list": "a list in [brackets]",
    "dict": "a table of keys and values, in {braces}",
    "model": "a table of keys and values, in {braces}",
}


class InvalidData(GamenightError):
    """Typed data has faults. The message has one line for each."""

    lines: Iterable[str] = ()


def validate(
    form: type[Model], data: object, source: str, also: Iterable[Fault] = (), key: str = "key"
) -> Model:
    """Return the data as a model, or raise `InvalidData` with all its faults.

    `source` names the data in each line. The other arguments are those of `find_faults`.
    """
    model, faults = find_faults(form, data, also, key)
    if model is not None:
        return model
    lines = [describe(source, fault, data) for fault in faults[:MOST_FAULTS]]
    if len(faults) > MOST_FAULTS:
        lines.append(f"{source}: there are more faults. Mend these {MOST_FAULTS} first.")
    error = InvalidData("\n".join(lines))
    error.lines = lines
    raise error


def find_faults(
    form: type[Model], data: object, also: Iterable[Fault] = (), key: str = "key"
) -> tuple[Model | None, list[Fault]]:
    """Return the data as a model with no faults, or None with its faults.

    `also` gives faults that were found in other ways. `key` is what a key is called, such as
    "option".
    """
    faults = list(islice(also, MOST_FAULTS + 1))
    try:
        model = form.model_validate(data)
    except ValidationError as error:
        errors = error.errors(include_url=False)[: 2 * MOST_FAULTS]
        return None, [*_as_faults(form, data, errors, key), *faults]
    return (None, faults) if faults else (model, [])


def describe(source: str, fault: Fault, data: object) -> str:
    """A fault as one line, such as `island.toml: area 2 (lagoon), road 1: ...`."""
    steps: list[str] = []
    here = Draft(data)
    for part in fault.place:
        here = here[part]
        if isinstance(part, int):
            steps[-1] = f"{singular(steps[-1])} {part + 1}"
            if name := here["name"].word or here["id"].word:
                steps[-1] += f" ({name[:_LONGEST_NAME]})"
        elif part != _A_KEY:
            steps.append(printable(part[:_LONGEST_NAME]))
    return ": ".join(filter(None, [source, ", ".join(steps), fault.worded()]))


def singular(key: str) -> str:
    """What one item of a list is called: `categories` gives `category`."""
    return re.sub("ies$", "y", key).removesuffix("s")


def _as_faults(
    form: type[Form], data: object, errors: list[ErrorDetails], noun: str
) -> Iterator[Fault]:
    # A misspelt key is one fault, not an unknown key and a missing one.
    unknown_keys = (error["loc"] for error in errors if error["type"] == "extra_forbidden")
    misspelt = {
        (*place[:-1], nearest(str(place[-1]), _last_form_on(form, data, place[:-1]).model_fields))
        for place in unknown_keys
    }
    for error in errors:
        place = error["loc"]
        match error["type"]:
            case "missing":
                if place not in misspelt:
                    yield _missing_key(place)
            case "extra_forbidden":
                yield _unwanted_key(_last_form_on(form, data, place[:-1]), place, noun)
            case "literal_error":
                yield _unknown_choice(form, data, error)
            case _:
                yield _wrong_value(error)


def _missing_key(place: Place) -> Fault:
    terms = {"key": key_named(str(place[-1]))}
    return Fault(place[:-1], "{key} is missing. Add it.", "missing-key", place[-1:], terms)


def _unwanted_key(form: type[Form], place: Place, noun: str) -> Fault:
    typed = str(place[-1])
    if as_key(typed) not in form.model_fields:
        return Fault(place[:-1], unknown(noun, typed, form.model_fields), "unknown-key", place[-1:])
    how = "" if typed.strip() in form.model_fields else ", in two spellings"
    sentence = f"{quoted(typed.strip())} is given twice{how}. Remove one."
    return Fault(place[:-1], sentence, "repeated-key", place[-1:])


def _unknown_choice(form: type[Form], data: object, error: ErrorDetails) -> Fault:
    """The fault for a value that is not in its `Literal`. The choices come from the form."""
    place, typed = error["loc"], error["input"]
    owner, key = _last_field_on(form, data, place)
    field = owner.model_fields.get(key)
    choices = list(dict.fromkeys(_choices_in(field.annotation))) if field else []
    if field is None or not choices:
        return _wrong_value(error)
    terms: dict[str, FaultTerm] = {"what": (field.title or key).lower(), "typed": quoted(typed)}
    if isinstance(typed, str) and (likely := nearest(typed, choices)):
        sentence = "unknown {what} {typed}. Did you mean {likely}?"
        terms["likely"] = choice_named(key, likely)
    else:
        sentence = "unknown {what} {typed}. Use {choices}."
        terms["choices"] = ChoiceNames(key, choices)
    return Fault(place[:-1], sentence, "unknown-choice", place[-1:], terms)


def _wrong_value(error: ErrorDetails) -> Fault:
    place, value = error["loc"], error["input"]
    details = error.get("ctx", {})
    if isinstance(raised := details.get("error"), FaultError):
        return raised.fault._replace(place=(*place, *raised.fault.place))
    match error["type"]:
        case "value_error":  # a validator's own sentence
            return Fault(place, str(raised))
        case "greater_than_equal":
            sentence = f"{quoted(value)} is too small. Use {details['ge']} or more."
            return Fault(place, sentence, "too-small")
        case "less_than_equal":
            sentence = f"{quoted(value)} is too large. Use {details['le']} or less."
            return Fault(place, sentence, "too-large")
        case "too_short":
            sentence = f"only {len(value)} given. Give at least {details['min_length']}."
            return Fault(place, sentence, "too-few")
        case "too_long":
            most = details["max_length"]
            sentence = f"{len(value):,} given, and the limit is {most:,}. Remove some."
            return Fault(place, sentence, "too-many")
        case "string_too_long":
            sentence = f"too long. Shorten it to {counted(details['max_length'], 'character')}."
            return Fault(place, sentence, "too-long")
    if expected := _EXPECTED_TYPES.get(error["type"].partition("_")[0]):
        return Fault(place, f"must be {expected}, not {quoted(value)}.", "wrong-type")
    return Fault(place, f"{error['msg']}.")


def _last_field_on(form: type[Form], data: object, place: Place) -> tuple[type[Form], str]:
    """The last key on the way to a place that is a form's field, and that form."""
    owner, key = form, ""
    inner: type[Form] | None = form
    for depth, part in enumerate(place):
        if inner and isinstance(part, str):
            table = inner.form_for(_typed_at(data, place[:depth]))
            if part in table.model_fields:
                owner, key = table, part
                inner = next(forms_in(table.model_fields[part].annotation), None)
    return owner, key


def _last_form_on(form: type[Form], data: object, place: Place) -> type[Form]:
    """The form of the table that stands at a place."""
    owner, key = _last_field_on(form, data, place)
    last = next(forms_in(owner.model_fields[key].annotation), owner) if key else owner
    return last.form_for(_typed_at(data, place))


def _typed_at(data: object, place: Place) -> object:
    """What was typed at a place. A list of one table may have been typed without its brackets."""
    here = Draft(data)
    for part in place:
        if not (isinstance(part, int) and isinstance(here.value, dict)):
            here = here[part]
    return here.value


def _choices_in(annotation: object) -> Iterator[str]:
    for inner in get_args(annotation):
        if get_origin(annotation) is Literal:
            yield str(inner)
        else:
            yield from _choices_in(inner)
