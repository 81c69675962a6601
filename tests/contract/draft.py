"""Draftosaurus' kit. Its twins follow the draft through the record, as a watchful player would."""

from collections import Counter
from typing import NamedTuple

from gamenight.engine.pieces import empty_row
from gamenight.games.draftosaurus.rules.dinosaurs import (
    LAND_SPECIES,
    PLESIOSAUR,
    PTERODACTYL,
    SPECIES,
)
from tests.helpers import history, state_of


def draft_layout(state):
    zones = {"bag": state.bag.to_list(), "discards": state.discards.to_list()}
    for seat, (hand, zoo) in enumerate(zip(state.hands, state.zoos, strict=True)):
        placed = [species for herd in (*zoo.herds, zoo.river) for species in herd.to_list()]
        placed += [PLESIOSAUR] * sum(zoo.marina.plesiosaurs)
        placed += [PTERODACTYL] * zoo.aviary.taken.bit_count()
        assert Counter(placed) == Counter(dict(enumerate(zoo.census)))
        zones[f"zoo {seat}"] = placed
        zones[f"hand {seat}, pick {state.picks[seat]}"] = hand.to_list()
        zones[f"eggs {seat}"] = [
            egg for egg in (*zoo.aviary.eggs, zoo.aviary.hatchling) if egg >= 0
        ]
    return zones


class Hidden(NamedTuple):
    """A dinosaur that the seat has not seen, and where the record draws it."""

    where: str
    species: str
    step: int | None = None
    draw: int | None = None


def draft_twin(match, seat):
    """Rivals picked otherwise at this step, and other dinosaurs lie in unseen hands and Eggs."""
    steps = history(match)
    picks = _change_the_picks(match, seat, steps)
    in_hands, in_eggs = _in_unseen_hands(match, seat, picks), _in_eggs(match)
    hidden = in_hands + in_eggs + _in_the_bag(match)
    for candidates in (in_hands, in_eggs):
        swaps = ((a, b) for a in candidates for b in hidden if a in hidden and _can_swap(a, b))
        if swap := next(swaps, None):
            for one, other in (swap, swap[::-1]):
                hidden.remove(one)
                if one.step is not None:
                    steps[one.step][2][one.draw] = other.species
    return None if steps == history(match) else steps


def _can_swap(one, other):
    has_egg = one.where.startswith("egg") or other.where.startswith("egg")
    allowed = SPECIES[:LAND_SPECIES] if has_egg else SPECIES
    is_a_change = one.where != other.where and one.species != other.species
    return is_a_change and one.species in allowed and other.species in allowed


def _last_step_with(match, kind):
    steps = enumerate(match.steps)
    return max(at for at, step in steps if any(event.kind == kind for event in step.events))


def _change_the_picks(match, seat, steps):
    """Returns the species that each seat's unrevealed pick needs to have."""
    needs = {}
    for step, told in zip(reversed(steps), reversed(match.steps), strict=True):
        if told.events:
            break
        if step[0] != seat:
            legal = empty_row()
            state_of(match).add_legal_moves(step[0], legal)
            names = [match.game.move_names[move] for move in legal.to_list()]
            step[1] = names[names.index(step[1]) - 1]
        needs[step[0]] = [word for word in step[1].split()[1:2] if word in SPECIES]
    return needs if match.view(None)["stage"] in ("placing", "discarding") else {}


def _in_unseen_hands(match, seat, picks):
    players, dealt = match.game.players, _last_step_with(match, "dealt")
    draws = match.steps[dealt].outcomes
    events = [event for step in match.steps[dealt:] for event in step.events]
    deal, *events = events[[event.kind for event in events].index("dealt") :]
    first = len(draws) - 1 - players * deal.amount  # the die is rolled last
    hands = [
        [
            Hidden(f"hand {holder}", draws[draw], dealt, draw)
            for draw in range(first + holder * deal.amount, first + (holder + 1) * deal.amount)
        ]
        for holder in range(players)
    ]
    held, placed = set(), set()

    def take(holder, species):
        hands[holder].remove(next(each for each in hands[holder] if each.species == species))

    for event in events:
        if event.kind == "rolled":
            hands = hands[-1:] + hands[:-1] if placed else hands
            held |= set() if seat is None else set(hands[seat])
            placed = set()
        elif event.kind == "placed" and event.seat not in placed:  # a second one is a hatchling
            take(event.seat, match.game.move_names[event.subject].split()[1])
            placed.add(event.seat)
        elif event.kind == "discarded":
            take(event.seat, SPECIES[event.subject])
    for holder, needed in picks.items():
        for species in needed:
            take(holder, species)
    return [each for hand in hands for each in hand if each not in held]


def _in_eggs(match):
    if match.game.options["aviary"] == "off" or match.game.options["open_eggs"]:
        return []
    began, view = _last_step_with(match, "season-began"), match.view(None)
    nests = [key for key, space in view["board"]["aviary"].items() if space["effect"] == "egg"]
    draws = match.steps[began].outcomes
    return [
        Hidden(f"egg {owner} {nth}", draws[2 * owner + nth], began, 2 * owner + nth)
        for owner, zoo in enumerate(view["zoos"])
        for nth, nest in enumerate(nests)
        if not zoo["aviary"][nest]["taken"]
    ]


def _in_the_bag(match):
    steps = match.steps[_last_step_with(match, "season-began") :]
    left = Counter(SPECIES[species] for species in match.game.unplayed.bag.to_list())
    left.subtract(name for step in steps for name in step.outcomes)
    return [Hidden("bag", species) for species in left.elements()]
