"""A component's picture and wording, as a view gives them and as the Rules page lists them."""

from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from gamenight.common.text import markdown_escaped
from gamenight.packs.components import Component


class Printed(TypedDict):
    """The keys that a component adds to a view. Each is there only if the pack gives it."""

    image: NotRequired[str]  # the picture's name in the pack
    wording: NotRequired[str]


def printed_on(component: Component) -> Printed:
    printed: Printed = {}
    if component.image:
        printed["image"] = component.image
    if component.wording:
        printed["wording"] = component.wording
    return printed


def with_wordings(rules: str, wordings: Iterable[tuple[str, str | None, str]]) -> str:
    """The Markdown of some rules, and then a section with each wording that there is.

    Each of `wordings` is a name, its wording, and what the game makes of that component.
    """
    lines = [
        f"- **{markdown_escaped(name)}:** “{markdown_escaped(wording)}”"
        + (f" *Played as:* {markdown_escaped(played_as)}" if played_as else "")
        for name, wording, played_as in wordings
        if wording
    ]
    if not lines:
        return rules
    return "\n".join([rules.rstrip(), "", "## The pack's own wording", "", *lines, ""])


def with_wording(label: str, wording: str | None) -> str:
    """A piece's label, and then its wording if it has one."""
    return f"{label} “{wording}”" if wording else label
