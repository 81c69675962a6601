"""Why a game of Survival Park was won or lost. It follows the ending, which names the killer."""

from gamenight.common.text import counted, listed
from gamenight.games.survival_park.pack.parts import HELIPORT, Objective
from gamenight.games.survival_park.rules.state import ParkState
from gamenight.games.survival_park.view.distances import roads_away
from gamenight.games.survival_park.view.names import action_name, missing_objectives
from gamenight.games.survival_park.view.refusals import obstacle_text
from gamenight.games.survival_park.view.types import ParkTable


def verdict_text(state: ParkState, table: ParkTable) -> str:
    match table["cause_of_death"]:
        case None:
            return _rescue(table)
        case "dinosaur":
            why = f"You took no action, and its {state.damage()} damage was more than you could"
            why += f" survive. {_other_answers(state)}"
        case "exhaustion":
            why = "You had to draw from an empty deck, and the reshuffle took the last of your"
            why += " health. Only Hide reshuffles for free."
        case "energy-gate":
            why = _forced_gate(table, "energy")
        case "phone-gate":
            why = _forced_gate(table, "phone")
    return f"{why} {_way_left(table)}"


def _rescue(table: ParkTable) -> str:
    health, most = table["health"], table["most_health"]
    kept = f"all {most} of your health" if 1 < health == most else f"{health} of your {most} health"
    supplies = [
        (table["hideouts"], counted(table["hideouts"], "hideout")),
        (table["ammo"], f"{table['ammo']} ammo"),
        (table["fuel"], f"{table['fuel']} fuel"),
    ]
    spare = listed(words for left, words in supplies if left) or "no supplies"
    return f"You crossed the island with {kept}, which is your score. You had {spare} to spare."


def _other_answers(state: ParkState) -> str:
    """What the hand offered in place of the fatal No action, which left it as it was."""
    halves = [state.half(card) for card in state.hand.to_list()]
    obstacles = {action_name(half): obstacle_text(state, half.action) for half in halves}
    if playable := [name for name, obstacle in obstacles.items() if obstacle is None]:
        return f"You could have played {listed(playable, 'or')}."
    if not obstacles:
        return "Your hand was empty."
    return " ".join(f"{name} was no help, since {why}." for name, why in obstacles.items())


def _forced_gate(table: ParkTable, gate: Objective) -> str:
    roads = next(area["roads"] for area in table["map"] if area["id"] == table["area"])
    cost = next(road["cost"] for road in roads if road["gate"] == gate)
    missing = missing_objectives(table["objectives"], gate)
    return (
        f"You had not picked up {listed(missing, 'or')}, so the gate cost {cost} health,"
        " which was more than you could survive."
    )


def _way_left(table: ParkTable) -> str:
    areas = roads_away(table["map"], table["area"])[HELIPORT] - 1
    if areas == 0:
        return "The Heliport was just beyond this area."
    return f"The shortest way to the Heliport led through {counted(areas, 'more area')}."
