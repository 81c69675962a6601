"""Completes rules.md with the cards and numbers of the pack in play."""

from collections.abc import Iterator

from gamenight.common.text import counted, listed, markdown_escaped
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.packs.printed import with_wordings


def rules_for_pack(rules: str, pack: PreppersPack) -> str:
    """The rules, with their two placeholder comments filled in from a pack."""
    rules = rules.replace("<!-- the pack's cards -->", _cards(pack))
    rules = rules.replace("<!-- an example from the pack -->", _example(pack))
    return with_wordings(rules, _wordings(pack))


def _wordings(pack: PreppersPack) -> Iterator[tuple[str, str | None, str]]:
    names = pack.category_names()
    for name, category in zip(names, pack.categories, strict=True):
        yield name, category.wording, ""
    for scenario, row in zip(pack.scenarios, pack.multiplier_table(), strict=True):
        multiplied = listed(f"{name} ×{n}" for name, n in zip(names, row, strict=True) if n != 1)
        yield scenario.name, scenario.wording, f"{multiplied or 'Nothing is multiplied'}."


def _cards(pack: PreppersPack) -> str:
    categories = listed(map(markdown_escaped, pack.category_names()))
    face_up = min(pack.face_up, pack.deck_size())
    facts = [
        f"The deck has **{counted(pack.deck_size(), 'stockpile card')}**.",
        f"The categories are {categories}.",
        f"Each category has {counted(len(pack.values), 'card')}, worth "
        f"{listed(sorted(pack.values))}.",
        f"The game starts with {counted(face_up, 'stockpile card')} and "
        f"**{counted(len(pack.scenarios), 'scenario')}** face up.",
        f"The penalty for an empty category is **{counted(pack.missing_penalty, 'point')}**.",
    ]
    if pack.about:
        facts.append(f"About this pack: {markdown_escaped(pack.about)}")
    return "\n".join(f"- {fact}" for fact in facts)


def _example(pack: PreppersPack) -> str:
    """The score of a stockpile of one card, which is the best card under the first scenario."""
    scenario = pack.scenarios[0]
    multipliers = scenario.multipliers_for(pack.category_ids())
    value, times = max(pack.values), max(multipliers)
    category = pack.category_names()[multipliers.index(times)]
    penalty = (len(pack.categories) - 1) * pack.missing_penalty
    return (
        f"Say that the last scenario is {markdown_escaped(scenario.name)}, and that your only "
        f"card is {markdown_escaped(category)} {value}. "
        f"It makes {value} × {times} = {value * times}. "
        f"Your empty categories cost {penalty}, so you score {value * times - penalty}."
    )
