"""Reading a pack from its TOML."""

import tomllib
from typing import Any

from gamenight.engine.errors import GamenightError
from gamenight.engine.faults import validate
from gamenight.engine.files import FilePath, read_text, shown
from gamenight.engine.schema import Draft, Pack
from gamenight.engine.text import printable

MOST_MEGABYTES = 1


def read_pack(path: FilePath) -> dict[str, Any]:
    return parse_pack(read_text(path, "pack", MOST_MEGABYTES), shown(path))


def parse_pack(text: str, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GamenightError(
            f"{source}: not valid TOML: {printable(str(error))[:200]}. Look there for text without "
            '"straight quotes", a missing comma or bracket, or a key given twice.'
        ) from None
    except (ValueError, RecursionError):
        raise GamenightError(
            f"{source}: a number is far too long, or brackets are nested far too deep. "
            "Is it the right file?"
        ) from None


def check_pack(form: type[Pack], data: dict[str, Any], source: str) -> Pack:
    """The pack, or one error that lists all of its faults."""
    return validate(form, data, source, also=form.faults_between_parts(Draft(data)))
