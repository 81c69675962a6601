"""Writes the tables of the pack reference from the classes that read a pack.

Run `python -m tests.games.drop_bears.pack.reference` after a change to the vocabulary.
"""

import re
from typing import get_args

from gamenight.common.text import capitalised, listed
from gamenight.games.drop_bears.pack.effects.base import FORMS
from gamenight.games.drop_bears.pack.effects.lasting import DURATION_WORDS
from gamenight.games.drop_bears.pack.moment_text import moment_text
from gamenight.games.drop_bears.pack.numbers import NUMBERS
from gamenight.games.drop_bears.pack.selectors import PICKS
from gamenight.games.drop_bears.pack.timings import ANSWERS
from gamenight.games.drop_bears.pack.words import PriorityName
from gamenight.games.drop_bears.rules.timings import TIMINGS
from tests.helpers import ROOT

PAGE = ROOT / "docs" / "games" / "drop-bears-packs.md"


def _code(words, last=None):
    words = [f"`{word}`" for word in words]
    return listed(words, last) if last else ", ".join(words)


def _table(headings, rows):
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def _effect(verb, form):
    fields = {key: field for key, field in form.model_fields.items() if key != "do"}
    keys = [f"**`{key}`**" for key, field in fields.items() if field.is_required()]
    keys += [f"`{key}`" for key, field in fields.items() if not field.is_required()]
    notes = [" ".join(form.__doc__.split())]
    if form.whose:
        notes.append(f"It is {form.whose} effect only.")
    if form.timings:
        notes.append(f"Only at {_code(form.timings, 'or')}.")
    if form.can_be_passive:
        notes.append("It can be passive.")
    return f"`{verb}`", ", ".join(keys), " ".join(notes)


def _timing(word, words):
    cancelled = words.cancelled.format(bear="the Bear") if TIMINGS[word].can_cancel else ""
    return f"`{word}`", capitalised(moment_text(word)), capitalised(cancelled)


def _words(heading, meanings):
    return _table(heading, [(f"`{word}`", capitalised(text)) for word, text in meanings.items()])


def tables():
    durations = {word: text.format(their="your") for word, text in DURATION_WORDS.items()}
    return {
        "effects": _table(
            ("`do`", "Keys", "What it does"), [_effect(*each) for each in sorted(FORMS.items())]
        ),
        "timings": _table(
            ("Timing", "When", "With `cancel`"), [_timing(*each) for each in ANSWERS.items()]
        ),
        "picks": _words(("`pick`", "Picks"), {word: each.meaning for word, each in PICKS.items()}),
        "numbers": _words(("`what`", "Number"), {word: n.label for word, n in NUMBERS.items()}),
        "durations": _words(("`lasting`", "How long"), durations),
        "priorities": _code(get_args(PriorityName), "and") + ".",
    }


def up_to_date(page):
    """The page, with each generated part written afresh between its two marks."""
    for name, table in tables().items():
        start, end = f"<!-- generated: {name} -->", "<!-- end -->"
        page, found = re.subn(f"(?s){start}.*?{end}", f"{start}\n{table}\n{end}", page)
        assert found == 1, name
    return page


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
