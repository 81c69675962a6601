"""A game's pictures, which are the symbols in its `art.svg`."""

from html import escape
from pathlib import Path
from xml.etree import ElementTree

from markupsafe import Markup


class Sprites:
    """Makes the markup that shows a symbol of the file, which is served at `url`."""

    def __init__(self, file: Path, url: str) -> None:
        self._url = url
        self._ids = frozenset(symbol.get("id", "") for symbol in ElementTree.parse(file).getroot())

    def or_else(self, id: str, stand_in: str) -> str:
        """The id if it has a picture, or else the stand-in. A user's pack may add components."""
        return id if id in self._ids else stand_in

    def art(self, id: str, x: float, y: float, width: float, height: float = 0) -> Markup:
        """A picture for use inside an SVG. With no height, it is square."""
        place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height or width:g}"'
        return Markup(f'<use href="{self._href(id)}" {place}/>')

    def picture(self, id: str, classes: str = "") -> Markup:
        """A picture for use among HTML. The style sheet sets its size."""
        use = f'<use href="{self._href(id)}"/>'
        return Markup(f'<svg class="picture {escape(classes)}" aria-hidden="true">{use}</svg>')

    def _href(self, id: str) -> str:
        if id not in self._ids:
            raise LookupError(f"{self._url} has no symbol {id!r}")
        return f"{self._url}#{id}"
