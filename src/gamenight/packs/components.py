"""What any component may have, in any game: a picture, and its rules as they are printed."""

from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Annotated

from pydantic import AfterValidator, Field

from gamenight.common.text import quoted
from gamenight.packs.faults import FaultError, Place
from gamenight.packs.schema import Form, Prose


def inside_its_folder(name: str) -> str:
    """A file's name with forward slashes. It is refused if it could lead out of its folder."""
    path = PureWindowsPath(name.strip())  # which reads both kinds of slash, and drives
    climbs = any(not part.strip(". ") for part in path.parts)  # Windows reads ".. " as ".."
    if path.anchor or climbs or not path.parts or ":" in name or not name.isprintable():
        raise FaultError(
            f"{quoted(name)} is not a file in the pack's own folder. "
            'Put the picture there, and name it as in "pictures/whistle.jpg".',
            "outside-the-pack",
        )
    return path.as_posix()


PictureName = Annotated[str, Field(max_length=200), AfterValidator(inside_its_folder)]


class Component(Form):
    """Something in the box that has a face, such as a card, a tile or a board."""

    image: Annotated[
        PictureName | None,
        Field(title="Picture", description="A file beside the pack, or inside its .zip."),
    ] = None
    wording: Annotated[Prose | None, Field(description="Its rules, as they are printed.")] = None


def components_in(part: object, place: Place = ()) -> Iterator[tuple[Place, Component]]:
    """Every component of a pack, or of a part of one, each with its place."""
    if isinstance(part, Component):
        yield place, part
    if isinstance(part, Form):
        for key, value in part:
            yield from components_in(value, (*place, key))
    elif isinstance(part, list):
        for at, item in enumerate(part):
            yield from components_in(item, (*place, at))
