"""Checking typed data against its form, and wording every fault for the person who typed it."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, nearest, printable, quoted, unknown
from gamenight.packs.schema import Draft, Fault, Form, Place, as_key

MOST_FAULTS = 100

Model = TypeVar("Model", bound=Form)

_EXPECTED = {
    "int": "a whole number",
    "finite": "a whole number",
    "string": 'text in "quotes"',
    "bool": "true or false",
    "list": "a list in [brackets]",
    "dict": "a table of keys and values, in {braces}",
    "model": "a table of keys and values, in {braces}",
}


def validate(
    form: type[Model], data: object, source: str, also: Iterable[Fault] = (), key: str = "key"
) -> Model:
    sound, faults = checked(form, data, also, key)
    if sound is not None:
        return sound
    lines = [describe(source, fault, data) for fault in faults[:MOST_FAULTS]]
    if len(faults) > MOST_FAULTS:
        lines.append(f"{source}: there are more faults. Mend these {MOST_FAULTS} first.")
    raise GamenightError("\n".join(lines))


def checked(
    form: type[Model], data: object, also: Iterable[Fault] = (), key: str = "key"
) -> tuple[Model | None, list[Fault]]:
    """The one, or else the other."""
    faults = list(islice(also, MOST_FAULTS + 1))
    try:
        sound = form.model_validate(data)
    except ValidationError as error:
        faults[:0] = _reworded(form, error.errors(include_url=False)[: 2 * MOST_FAULTS], key)
    return None if faults else sound, faults


def describe(source: str, fault: Fault, data: object) -> str:
    """`island.toml: area 2 (lagoon), road 1: ...`"""
    words: list[str] = []
    here = Draft(data)
    for part in fault.place:
        here = here[part]
        if isinstance(part, int):
            words[-1] = f"{re.sub('ies$', 'y', words[-1]).removesuffix('s')} {part + 1}"
            if name := here["name"].word or here["id"].word:
                words[-1] += f" ({name[:60]})"
        elif part != "[key]":
            words.append(printable(part[:60]))
    return ": ".join(filter(None, [source, ", ".join(words), fault.message]))


def _reworded(form: type[Form], errors: list[ErrorDetails], key: str) -> Iterator[Fault]:
    # A misspelt key is one fault, not an unknown key and a missing one.
    misspelt = {
        (*place[:-1], nearest(str(place[-1]), _form_around(form, place).model_fields))
        for place in (error["loc"] for error in errors if error["type"] == "extra_forbidden")
    }
    for error in errors:
        place = error["loc"]
        match error["type"]:
            case "missing":
                if place not in misspelt:
                    yield Fault(place[:-1], f"{quoted(place[-1])} is missing. Add it.")
            case "extra_forbidden":
                yield Fault(place[:-1], _unwanted(key, str(place[-1]), _form_around(form, place)))
            case "literal_error":
                expected = error["ctx"]["expected"]
                choices = re.findall("'(.*?)'", expected) or re.split(", | or ", expected)
                keyed = place[:-1] if isinstance(place[-1], int) else place  # an item, by its list
                field = _form_around(form, keyed).model_fields.get(str(keyed[-1]))
                what = field.title.lower() if field and field.title else str(keyed[-1])
                yield Fault(place[:-1], unknown(what, error["input"], choices))
            case _:
                yield Fault(place, _wrong_value(error))


def _unwanted(key: str, typed: str, form: type[Form]) -> str:
    if as_key(typed) in form.model_fields:
        how = "" if typed.strip() in form.model_fields else ", in two spellings"
        return f"{quoted(typed.strip())} is given twice{how}. Remove one."
    return unknown(key, typed, form.model_fields)


def _wrong_value(error: ErrorDetails) -> str:
    limits, value = error.get("ctx", {}), error["input"]
    match error["type"]:
        case "value_error":
            return str(limits["error"])
        case "greater_than_equal":
            return f"{quoted(value)} is too small. Use {limits['ge']} or more."
        case "less_than_equal":
            return f"{quoted(value)} is too large. Use {limits['le']} or less."
        case "too_short":
            return f"only {len(value)} given. Give at least {limits['min_length']}."
        case "too_long":
            return f"{len(value):,} given, and the limit is {limits['max_length']:,}. Remove some."
        case "string_too_long":
            return f"too long. Shorten it to {counted(limits['max_length'], 'character')}."
    expected = _EXPECTED.get(error["type"].partition("_")[0])
    return f"must be {expected}, not {quoted(value)}." if expected else f"{error['msg']}."


def _form_around(form: type[Form], place: Place) -> type[Form]:
    """The form of the table in which the place lies."""
    for part in place[:-1]:
        if part in form.model_fields:
            form = next(_forms_in(form.model_fields[str(part)].annotation), form)
    return form


def _forms_in(annotation: object) -> Iterator[type[Form]]:
    if isinstance(annotation, type) and issubclass(annotation, Form):
        yield annotation
    for inner in get_args(annotation):
        yield from _forms_in(inner)
