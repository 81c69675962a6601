"""What a player of Draftosaurus is shown and told."""

from gamenight.common.text import counted, listed
from gamenight.engine.events import Event
from gamenight.engine.pieces import Pile, empty_row
from gamenight.engine.state import NO_MOVE
from gamenight.engine.view import View
from gamenight.engine.wording import Wording, does, player
from gamenight.games.draftosaurus.pack.compile import Faces
from gamenight.games.draftosaurus.pack.species import species_name
from gamenight.games.draftosaurus.rules import events
from gamenight.games.draftosaurus.rules.aviary import EGG
from gamenight.games.draftosaurus.rules.components import Box
from gamenight.games.draftosaurus.rules.dinosaurs import NOBODY, SPECIES
from gamenight.games.draftosaurus.rules.marina import NO_BRIDGE
from gamenight.games.draftosaurus.rules.moves import DISCARD, SWIM, TO_PEN, TO_PERCH, Move
from gamenight.games.draftosaurus.rules.pens import DIE_FACES, NO_DIE
from gamenight.games.draftosaurus.rules.sampling import has_held
from gamenight.games.draftosaurus.rules.state import (
    DISCARDING,
    HATCHING,
    OVER,
    PLACING,
    RELEASING,
    SWIMMING,
    DraftosaurusState,
)
from gamenight.games.draftosaurus.rules.zoo import Zoo
from gamenight.games.draftosaurus.view import boards
from gamenight.games.draftosaurus.view.move_names import MoveNames
from gamenight.games.draftosaurus.view.refusals import (
    DIE_ASKS_FOR,
    perch_refusal,
    refusals,
    why_closed,
)

STAGES = ("placing", "hatching", "swimming", "discarding", "quarantine", "scoring")
_PLACEMENTS = (PLACING, HATCHING, RELEASING)


class DraftosaurusWording(Wording[DraftosaurusState]):
    def __init__(self, faces: Faces, box: Box, names: MoveNames) -> None:
        self._faces = faces
        self._box = box
        self._names = names

    # The view

    def table(self, state: DraftosaurusState, seat: int | None) -> View:
        box, faces = self._box, self._faces
        is_rolled = state.step not in (RELEASING, OVER)
        pick = NO_MOVE if seat is None else state.picks[seat]
        places = seat is not None and (state.waiting() >> seat) & 1 and state.step in _PLACEMENTS
        scored = state.seasons() if state.step == OVER else state.scored_seasons
        return {
            "stage": STAGES[state.step],
            "season": faces.seasons[state.season],
            "round": state.round + 1,
            "rounds": len(box.hand_sizes),
            "turn": box.turns - max(state.turns_left - 1, 0),
            "turns": box.turns,
            "die": {"face": DIE_FACES[state.die], "roller": state.roller} if is_rolled else None,
            "bag": state.bag.size,
            "discards": _listed(state.discards),
            "hands": [self._hand(state, seat, holder) for holder in range(box.players)],
            "pick": None if pick == NO_MOVE else self._names.name(box.moves.every[pick]),
            "board": boards.board_sheet(faces, state.season),
            "zoos": [self._zoo(state, zoo) for zoo in state.zoos],
            "scores": [state.score(owner) for owner in range(box.players)],
            "placements": self._placements(state, seat) if seat is not None and places else [],
            "closed": self._closed(state, seat) if seat is not None and places else {},
            "refusals": refusals(state, seat, faces) if seat is not None and places else {},
            "swim": None if seat is None else self._swim(state, seat),
            "aviary_values": boards.aviary_values(faces),
            "score_sheet": boards.score_sheet(faces, scored),
        }

    def _hand(self, state: DraftosaurusState, seat: int | None, holder: int) -> View:
        hand, is_known = state.hands[holder], seat is not None and has_held(state, seat, holder)
        return {"size": hand.size, "dinosaurs": _listed(hand) if is_known else None}

    def _zoo(self, state: DraftosaurusState, zoo: Zoo) -> View:
        aviary = zoo.aviary
        return boards.zoo_sheet(self._faces, state.season, zoo, state.zoos) | {
            "eggs": {
                self._faces.space_ids[perch.number]: (
                    SPECIES[aviary.eggs[perch.subject]] if self._box.open_eggs else None
                )
                for perch in aviary.perches
                if perch.effect == EGG and not aviary.is_taken(perch)
            },
            "hatchling": None if aviary.hatchling == NOBODY else SPECIES[aviary.hatchling],
            "free_of_the_die": aviary.is_free_of_the_die,
        }

    def _placements(self, state: DraftosaurusState, seat: int) -> list[View]:
        legal = empty_row()
        state.add_legal_moves(seat, legal)
        return [self._placement(state, seat, move) for move in sorted(legal.to_list())]

    def _placement(self, state: DraftosaurusState, seat: int, move: int) -> View:
        meant, after = self._box.moves.every[move], state.zoo_after(seat, move)
        bridge = after.marina.open_bridge
        return {
            "move": self._names.name(meant),
            "species": SPECIES[meant.species],
            "place": self._names.place_id(meant),
            "space": self._names.space(meant),
            "gain": _gain(state, after),
            "effects": self._landing(state.zoos[seat], meant),
            "opens": None if bridge == NO_BRIDGE else self._faces.segment_ids[bridge],
        }

    def _closed(self, state: DraftosaurusState, seat: int) -> dict[str, str]:
        """The pens that take none of the dinosaurs on offer."""
        pens = zip(self._faces.pen_ids[state.season], state.zoos[seat].board.pens, strict=True)
        reasons = {key: why_closed(state, seat, pen, state.on_offer(seat)) for key, pen in pens}
        return {key: reason for key, reason in reasons.items() if reason}

    def _swim(self, state: DraftosaurusState, seat: int) -> View | None:
        marina = state.zoos[seat].marina
        if state.step != SWIMMING or marina.open_bridge == NO_BRIDGE:
            return None
        moves = [self._box.moves.swim[n] for n in range(marina.beside(marina.open_bridge) + 1)]
        gains = [_gain(state, state.zoo_after(seat, move)) for move in moves]
        return {"to": self._faces.segment_ids[marina.open_bridge], "gains": gains}

    # The decision

    def prompt(self, state: DraftosaurusState, seat: int) -> str:
        zoo = state.zoos[seat]
        if state.step == PLACING:
            if state.die_for(seat) != NO_DIE:
                return f"Place a dinosaur in {DIE_ASKS_FOR[state.die]}, or in the river."
            why = "You rolled the die" if seat == state.roller else "You are free of the die"
            return f"Place a dinosaur. {why}, so any pen will do."
        if state.step == HATCHING:
            return f"Place your new {species_name(zoo.aviary.hatchling)}. The die does not apply."
        if state.step == SWIMMING:
            bridge = zoo.marina.open_bridge
            return (
                f"Your {species_name(zoo.marina.segments[bridge].bridge_species)} opens the bridge "
                f"to {self._faces.segment_names[bridge]}. How many Plesiosaurs swim under it?"
            )
        if state.step == DISCARDING:
            return "Discard a dinosaur. The rest of your hand goes to your rival."
        return f"Move your {species_name(zoo.quarantined())} out of quarantine, wherever it fits."

    def label(self, state: DraftosaurusState, seat: int, move: int) -> str:
        meant, zoo = self._box.moves.every[move], state.zoos[seat]
        if meant.verb == DISCARD:
            left = state.hands[seat].counts[meant.species] - 1
            return f"{left or 'no'} {species_name(meant.species)} left for your rival"
        after = state.zoo_after(seat, move)
        gain = f"{_gain(state, after):+} now"
        if meant.verb == SWIM:
            return f"{gain}: {self._swimming(meant.number, zoo.marina.open_bridge)}"
        notes = [f"{gain}: {species_name(meant.species)} to {self._names.place_name(meant)}"]
        notes += self._landing(zoo, meant)
        if after.marina.open_bridge != NO_BRIDGE:
            notes.append(
                f"opens the bridge to {self._faces.segment_names[after.marina.open_bridge]}"
            )
        return "; ".join(notes)

    def _landing(self, zoo: Zoo, move: Move) -> list[str]:
        if move.verb != TO_PERCH:
            return []
        perch = zoo.aviary.perches[move.number]
        opened = [
            n + 1 for n in self._faces.bridged_to(perch.mountain) if not zoo.aviary.is_open(n)
        ]
        notes = [boards.space_effect(self._faces.spaces[perch.number])]
        if perch.effect == EGG and self._box.open_eggs:
            notes = [f"hatches a {species_name(zoo.aviary.eggs[perch.subject])}"]
        return notes + [f"opens mountain{'s' * (len(opened) > 1)} {listed(opened)}"] * bool(opened)

    def _swimming(self, plesiosaurs: int, bridge: int) -> str:
        names, upstream = self._faces.segment_names, self._box.marina.segments[bridge].upstream
        if plesiosaurs == 0:
            return f"no Plesiosaur from {names[upstream]} to {names[bridge]}"
        return f"{counted(plesiosaurs, 'Plesiosaur')} from {names[upstream]} to {names[bridge]}"

    def why_not(self, state: DraftosaurusState, seat: int, move: int) -> str:
        meant, zoo = self._box.moves.every[move], state.zoos[seat]
        if state.step == SWIMMING:
            if meant.verb != SWIM:
                return "first say how many Plesiosaurs swim"
            waiting = zoo.marina.beside(zoo.marina.open_bridge)
            return f"that bridge has only {counted(waiting, 'Plesiosaur')} beside it"
        if meant.verb == SWIM:
            return "no bridge is open"
        if (meant.verb == DISCARD) != (state.step == DISCARDING):
            return "first place a dinosaur" if meant.verb == DISCARD else "first discard a dinosaur"
        if not (state.on_offer(seat) >> meant.species) & 1:
            what = "in your hand" if state.step in (PLACING, DISCARDING) else "to place now"
            return f"there is no {species_name(meant.species)} {what}"
        return self._why_not_there(state, seat, meant) or ""

    def _why_not_there(self, state: DraftosaurusState, seat: int, move: Move) -> str | None:
        zoo = state.zoos[seat]
        if move.verb != TO_PEN:
            return perch_refusal(zoo.aviary, zoo.aviary.perches[move.number])
        if move.season != state.season:
            return f"that pen is on the {self._faces.seasons[move.season]} board"
        return why_closed(state, seat, zoo.board.pens[move.number], 1 << move.species, move.choice)

    # The log

    def ending(self, state: DraftosaurusState, seat: int | None) -> str:
        return boards.verdict(state.seasons(), list(map(player, range(self._box.players))), seat)

    def tell(self, event: Event, seat: int | None) -> str:
        who, subject = event.seat, event.subject
        match event.kind:
            case events.SEASON_BEGAN:
                return f"The {self._faces.seasons[subject]} zoos open."
            case events.SCORED:
                points = counted(event.amount, "point")
                return f"{does(who, seat, 'score')} {points} in {self._faces.seasons[subject]}."
            case events.DEALT:
                return f"Round {subject + 1}: everybody draws {event.amount} dinosaurs."
            case events.ROLLED:
                return f"{does(who, seat, 'roll')}: {DIE_ASKS_FOR[subject]}."
            case events.HATCHED:
                return f"{does(who, seat, 'hatch', 'hatches')} a {species_name(subject)}."
            case events.DISCARDED:
                return f"{does(who, seat, 'discard')} a {species_name(subject)}."
            case events.SWAM:
                return f"{does(who, seat, 'send')} {self._swimming(event.amount, subject)}."
            case events.FREED:
                return f"{does(who, seat, 'are', 'is')} now free of the die."
        move = self._box.moves.every[subject]
        species, place = species_name(move.species), self._names.place_name(move)
        if event.kind == events.RELEASED:
            return f"{does(who, seat, 'move')} a {species} from quarantine to {place}."
        where = f"on {place}" if move.verb == TO_PERCH else f"in {place}"
        return f"{does(who, seat, 'put')} a {species} {where}."


def _listed(pile: Pile) -> list[str]:
    return [SPECIES[species] for species in pile.to_list()]


def _gain(state: DraftosaurusState, after: Zoo) -> int:
    """What a zoo's live score would change by, with the other zoos as they stand."""
    return after.score(state.zoos) - state.zoos[after.seat].score(state.zoos)
