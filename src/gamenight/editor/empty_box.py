"""An empty box: a pack with only what the rulebook gives, as a draft and as a file to type into."""

import textwrap
from copy import deepcopy

import tomlkit

from gamenight.editor.checklist import contents_of, empty_value
from gamenight.editor.replacing import put_at, value_at
from gamenight.editor.toml_files import shipped_draft
from gamenight.game import Game
from gamenight.hooks.box import BoxLine, Keys
from gamenight.hooks.editor import Table
from gamenight.packs.rewriting import rewritten

_ABOUT = "Made from an empty box. Whatever its owner has not entered is Gamenight's stand-in."
_HEADING = """\
# An empty box of {title}. It holds only what the rulebook gives. Type your own components into
# it, in place of each "" and as the examples below show. Save it as UTF-8. To see what is left:
#
#   gamenight pack check FILE
#
# `gamenight pack export {id}` prints a whole pack, with comments on every key.

"""


def empty_draft(kind: type[Game]) -> Table:
    """A new draft without our stand-ins. It cannot be played until its gaps are filled."""
    draft = deepcopy(shipped_draft(kind)) | {"name": f"My {kind.title}", "about": _ABOUT}
    for line in contents_of(kind).lines:
        put_at(draft, line.keys, deepcopy(empty_value(kind, line)))
    return draft


def empty_text(kind: type[Game]) -> str:
    """An empty box as TOML, with an example of each kind of component in a comment."""
    draft, shipped, advice = empty_draft(kind), shipped_draft(kind), []
    for line in contents_of(kind).lines:
        for keys in _lists_of_tables(value_at(shipped, line.keys), line.keys):
            items = value_at(draft, keys)
            if items != value_at(shipped, keys):
                advice.append(_advice(line, keys, value_at(shipped, keys)[len(items)]))
            if not items:  # TOML allows no [[cards]] after `cards = []`
                put_at(draft, keys, None)
    return _HEADING.format(title=kind.title, id=kind.id) + "\n".join(
        [tomlkit.dumps(draft), *advice]
    )


def _lists_of_tables(value: object, keys: Keys) -> list[Keys]:
    if isinstance(value, dict):
        return [each for key in value for each in _lists_of_tables(value[key], (*keys, key))]
    return [keys] if isinstance(value, list) and value and isinstance(value[0], dict) else []


def _advice(line: BoxLine, keys: Keys, example: Table) -> str:
    count = f"The box has {line.in_the_box}." if line.in_the_box else ""
    said = " ".join(filter(None, [f"{line.title}.", count, line.note, "One of ours reads:"]))
    example_text = (rewritten("\n", {}, example) or "").strip()
    block = f"[[{'.'.join(keys)}]]\n{example_text}"
    lines = [*textwrap.wrap(said, 98), "", *block.splitlines()]
    return "".join(f"# {each}".rstrip() + "\n" for each in lines)
