"""Teaches Preppers one rule at a time, each at the first decision where it matters."""

from collections.abc import Iterator

from gamenight.common.text import counted
from gamenight.games.preppers.view.types import PreppersView
from gamenight.hooks.board import Tip


def tips_for(view: PreppersView) -> Iterator[Tip]:
    """The tips for a seat that is to move."""
    seat = view["seat"]
    if seat is not None:
        yield from (_taking if view["stage"] == "prepping" else _discarding)(view, seat)


def _taking(view: PreppersView, seat: int) -> Iterator[Tip]:
    own, penalty = view["stockpiles"][seat], view["missing_penalty"]
    taken, shelves = own["size"], own["cards"] or {}
    on_offer = {card["category"] for card in view["market"]}
    has_scenarios_to_discard = len(view["scenarios"]) > 1
    text = "Take one card a turn. It scores its number, which a scenario may multiply."
    yield Tip("take", text, "market")
    if penalty and not all(shelves[category] for category in on_offer):
        cost = counted(penalty, "point")
        yield Tip("empty", f"Each empty shelf costs {cost}. A card marked New fills one.", "new")
    if taken >= 1 and _is_any_favoured(view, on_offer):
        text = (
            "A card lists the scenarios that multiply it. Only one scenario is scored in the end."
        )
        yield Tip("favoured", text, "odds")
    if taken >= 2 and _has_a_best(view, seat):
        text = "Each scenario shows what you would score under it, and ★ marks your best."
        yield Tip("best", text, "scenarios")
    if taken >= 3 and has_scenarios_to_discard:
        if _is_open(view):
            text = "Watch what your rivals collect. Later you can discard the scenarios they need."
            yield Tip("open", text, "rivals")
        else:
            text = "Of a rival's cards you see only the latest, so remember what they collect."
            yield Tip("face-down", text, "rivals")
    if taken >= 1 and len(view["moves"]) < len(view["market"]):
        yield Tip("stack", "Identical cards lie in a stack. You take only the top one.", "stack")
    if not view["deck"] and has_scenarios_to_discard:
        text = "The deck is empty. Once these cards are taken, you start to discard scenarios."
        yield Tip("last-cards", text, "market")


def _discarding(view: PreppersView, seat: int) -> Iterator[Tip]:
    left = len(view["scenarios"])
    text = "Discard one scenario a turn. The last one left is the only one that is scored."
    yield Tip("discard", text, "posters")
    if _has_a_best(view, seat):
        text = "A poster's number is your score if it stays. Try to keep the one with the ★."
        yield Tip("keep", text, "best")
    if left == 2:
        text = "This is the last discard. The scenario that you leave ends the world."
        yield Tip("last-discard", text, "posters")
    elif _is_open(view):
        text = "A coloured number is that player's score. Discard where a rival beats you."
        yield Tip("compare", text, "posters")
    else:
        text = "Only the highest score wins, so also discard what suits your rivals' cards."
        yield Tip("spoil", text, "rivals")


def _is_any_favoured(view: PreppersView, categories: set[str]) -> bool:
    multipliers = (scenario["multipliers"] for scenario in view["scenarios"])
    return any(each.get(category, 1) > 1 for each in multipliers for category in categories)


def _has_a_best(view: PreppersView, seat: int) -> bool:
    return len({scenario["scores"][seat] for scenario in view["scenarios"]}) > 1


def _is_open(view: PreppersView) -> bool:
    return all(stockpile["cards"] is not None for stockpile in view["stockpiles"])
