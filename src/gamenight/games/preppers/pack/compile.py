"""Turns a checked pack into the components, the deck and the move names of a game."""

from gamenight.common.text import slug
from gamenight.engine.pieces import Pile, pile_of
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.games.preppers.rules.components import PreppersComponents


def compile_components(pack: PreppersPack, players: int) -> PreppersComponents:
    ids, values = pack.category_ids(), sorted(set(pack.values))
    cards = [(category, value) for category in range(len(ids)) for value in values]
    return PreppersComponents(
        card_names=[f"{ids[category]} {value}" for category, value in cards],
        category_of=[category for category, _ in cards],
        value_of=[value for _, value in cards],
        multipliers=pack.multiplier_table(),
        face_up=pack.face_up,
        missing_penalty=pack.missing_penalty,
        players=players,
    )


def full_deck(pack: PreppersPack, components: PreppersComponents) -> Pile:
    """Every stockpile card of the pack. A value that it lists twice gives two copies."""
    values = [components.value_of[card] for card in range(components.distinct_cards)]
    return pile_of(components.card_names, [pack.values.count(value) for value in values])


def move_names(pack: PreppersPack, components: PreppersComponents) -> list[str]:
    """The name of every move, in the order in which the components number them."""
    takes = [f"take {name}" for name in components.card_names]
    discards = [f"discard {slug(scenario.name)}" for scenario in pack.scenarios]
    return takes + discards
