"""The sentences of Draftosaurus: prompts, the labels of moves, and the log."""

from collections.abc import Mapping

from gamenight.common.text import counted
from gamenight.engine.events import Event
from gamenight.engine.wording import Wording, does
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, species_name
from gamenight.games.draftosaurus.rules import events
from gamenight.games.draftosaurus.rules.components import DraftosaurusBox
from gamenight.games.draftosaurus.rules.dinosaurs import (
    PLESIOSAUR,
    PTERODACTYL,
    has_species,
    on_land,
    only_species,
)
from gamenight.games.draftosaurus.rules.marina import NO_BRIDGE
from gamenight.games.draftosaurus.rules.moves import DISCARD, SWIM, TO_PEN, TO_PERCH, DraftMove
from gamenight.games.draftosaurus.rules.pens import NO_DIE
from gamenight.games.draftosaurus.rules.state import (
    DISCARDING,
    HATCHING,
    PLACING,
    SWIMMING,
    DraftosaurusState,
)
from gamenight.games.draftosaurus.view.move_names import DraftMoveNames, unplaced_target
from gamenight.games.draftosaurus.view.refusals import (
    die_asks_for,
    perch_refusal,
    why_closed,
)
from gamenight.games.draftosaurus.view.scores import verdict
from gamenight.games.draftosaurus.view.table import DraftTableBuilder, gain
from gamenight.games.draftosaurus.view.types import (
    DraftMoveDetails,
    DraftosaurusTable,
    DraftRisk,
    DraftTarget,
)
from gamenight.games.draftosaurus.view.verdict import why_it_ended_so


class DraftosaurusWording(Wording[DraftosaurusState]):
    """Puts one set-up into words, and hands the engine the data that goes with them."""

    def __init__(self, printed: PrintedBoards, box: DraftosaurusBox, names: DraftMoveNames) -> None:
        self._printed = printed
        self._box = box
        self._names = names
        self._builder = DraftTableBuilder(printed, box, names)

    # Data

    def table(self, state: DraftosaurusState, seat: int | None) -> DraftosaurusTable:
        return self._builder.table(state, seat)

    def own_part(self, state: DraftosaurusState, seat: int) -> dict[str, object]:
        return self._builder.own_part(state, seat)

    def move_details(self, state: DraftosaurusState, seat: int, move: int) -> DraftMoveDetails:
        action = self._builder.action(state, seat, move)
        change = 0 if action["verb"] == "discard" else gain(state, state.zoo_after(seat, move))
        risks = [DraftRisk(kind="loses_points", points=-change)] if change < 0 else []
        return {"verb": action["verb"], "target": action["target"], "risks": risks}

    def event_details(self, event: Event) -> Mapping[str, DraftTarget | None]:
        return {"target": self._target_of(event)}

    def _target_of(self, event: Event) -> DraftTarget | None:
        match event.kind:
            case events.PLACED | events.RELEASED:
                return self._names.target(event.subject)
            case events.SWAM:
                return self._names.swim_target(event.amount, event.subject)
            case events.DISCARDED:
                return unplaced_target(event.subject)
            case events.FREED:
                return self._names.target(self._box.moves.to_perch[event.place])
            case events.HATCHED:
                nest = self._names.target(self._box.moves.to_perch[event.place])
                nest["species"] = SPECIES_IDS[event.subject]
                return nest
        return None

    # The decision

    def prompt(self, state: DraftosaurusState, seat: int) -> str:
        zoo = state.zoos[seat]
        if state.step == PLACING:
            return _placing_prompt(state, seat)
        if state.step == HATCHING:
            return f"Place your new {species_name(zoo.aviary.hatchling)}. The die does not apply."
        if state.step == SWIMMING:
            bridge = zoo.marina.open_bridge
            return (
                f"Your {species_name(zoo.marina.opener)} opens the bridge "
                f"to {self._printed.segment_names[bridge]}. How many Plesiosaurs swim under it?"
            )
        if state.step == DISCARDING:
            return "Discard a dinosaur. The rest of your hand goes to your rival."
        return f"Move your {species_name(zoo.quarantined())} out of quarantine, wherever it fits."

    def label(self, state: DraftosaurusState, seat: int, move: int) -> str:
        meant, zoo = self._box.moves.by_number[move], state.zoos[seat]
        if meant.verb == DISCARD:
            left = state.hands[seat].counts[meant.species] - 1
            return f"{left or 'no'} {species_name(meant.species)} left for your rival"
        after = state.zoo_after(seat, move)
        now = f"{gain(state, after):+} now"
        if meant.verb == SWIM:
            return f"{now}: {self._swimming(meant.number, zoo.marina.open_bridge)}"
        notes = [f"{now}: {species_name(meant.species)} to {self._names.place_names[move]}"]
        notes += self._builder.landing_effects(zoo, meant)
        if (bridge := after.marina.open_bridge) != NO_BRIDGE:
            notes.append(f"opens the bridge to {self._printed.segment_names[bridge]}")
        return "; ".join(notes)

    def _swimming(self, plesiosaurs: int, bridge: int) -> str:
        names, upstream = self._printed.segment_names, self._box.marina.segments[bridge].upstream
        if plesiosaurs == 0:
            return f"no Plesiosaur from {names[upstream]} to {names[bridge]}"
        return f"{counted(plesiosaurs, 'Plesiosaur')} from {names[upstream]} to {names[bridge]}"

    def why_not(self, state: DraftosaurusState, seat: int, move: int) -> str:
        meant, zoo = self._box.moves.by_number[move], state.zoos[seat]
        if state.step == SWIMMING:
            if meant.verb != SWIM:
                return "first say how many Plesiosaurs swim"
            waiting = zoo.marina.waiting_at(zoo.marina.open_bridge)
            return f"that bridge has only {counted(waiting, 'Plesiosaur')} beside it"
        if meant.verb == SWIM:
            return "no bridge is open"
        if (meant.verb == DISCARD) != (state.step == DISCARDING):
            return "first place a dinosaur" if meant.verb == DISCARD else "first discard a dinosaur"
        if not has_species(state.species_on_offer(seat), meant.species):
            what = "in your hand" if state.step in (PLACING, DISCARDING) else "to place now"
            return f"there is no {species_name(meant.species)} {what}"
        return self._why_not_there(state, seat, meant)

    def _why_not_there(self, state: DraftosaurusState, seat: int, move: DraftMove) -> str:
        zoo = state.zoos[seat]
        if move.verb != TO_PEN:
            why = perch_refusal(zoo.aviary, zoo.aviary.perches[move.number])
        elif move.season != state.season:
            return f"that pen is on the {self._printed.seasons[move.season]} board"
        else:
            pen = zoo.board.pens[move.number]
            why = why_closed(state, seat, pen, only_species(move.species), move.choice)
        return why.text if why else ""

    # The log

    def ending(self, state: DraftosaurusState, seat: int | None) -> str:
        return verdict(state.seasons(), seat)

    def verdict(self, state: DraftosaurusState, seat: int | None) -> str:
        return why_it_ended_so(self._printed, state.seasons(), seat)

    def tell(self, event: Event, seat: int | None) -> str:
        who, subject = event.seat, event.subject
        match event.kind:
            case events.SEASON_BEGAN:
                return f"The {self._printed.seasons[subject]} zoos open."
            case events.SCORED:
                points = counted(event.amount, "point")
                return f"{does(who, seat, 'score')} {points} in {self._printed.seasons[subject]}."
            case events.DEALT:
                return f"Round {subject + 1}: everybody draws {event.amount} dinosaurs."
            case events.ROLLED:
                return f"{does(who, seat, 'roll')}: {die_asks_for(subject)}."
            case events.HATCHED:
                return f"{does(who, seat, 'hatch', 'hatches')} a {species_name(subject)}."
            case events.DISCARDED:
                return f"{does(who, seat, 'discard')} a {species_name(subject)}."
            case events.SWAM:
                return f"{does(who, seat, 'send')} {self._swimming(event.amount, subject)}."
            case events.FREED:
                return f"{does(who, seat, 'are', 'is')} now free of the die."
        move = self._box.moves.by_number[subject]
        species, place = species_name(move.species), self._names.place_names[subject]
        if event.kind == events.RELEASED:
            return f"{does(who, seat, 'move')} a {species} from quarantine to {place}."
        where = f"on {place}" if move.verb == TO_PERCH else f"in {place}"
        return f"{does(who, seat, 'put')} a {species} {where}."


def _placing_prompt(state: DraftosaurusState, seat: int) -> str:
    """Where the dinosaurs in the seat's hand may go. Not all of them go in a pen."""
    hand, aviary = state.species_on_offer(seat), state.zoos[seat].aviary
    can_land = has_species(hand, PTERODACTYL) and any(map(aviary.can_land, aviary.perches))
    if not on_land(hand):
        sentences = ["Place a dinosaur."]
        if has_species(hand, PLESIOSAUR):
            sentences.append("A Plesiosaur goes in the river.")
        if can_land:
            sentences.append("A Pterodactyl goes on an open mountain, or in the river.")
        elif has_species(hand, PTERODACTYL):
            sentences.append("Your mountains are full, so a Pterodactyl goes in the river.")
        return " ".join(sentences)
    if state.die_for(seat) != NO_DIE:
        pen = die_asks_for(state.die)
        if can_land:
            return f"Place a dinosaur in the river or {pen}, or a Pterodactyl on a mountain."
        return f"Place a dinosaur in {pen}, or in the river."
    why = "You rolled the die" if seat == state.roller else "You are free of the die"
    all_go_in_pens = on_land(hand) == hand
    so = "any pen will do" if all_go_in_pens else "you may ignore it"
    return f"Place a dinosaur. {why}, so {so}."
