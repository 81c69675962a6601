"""The game's own part of a view, built up from what one seat may know."""

from typing import Any, cast

from gamenight.common.text import listed
from gamenight.engine.bit_sets import contains
from gamenight.engine.pieces import Pile, empty_row
from gamenight.engine.state import NO_MOVE
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, Species, species_name
from gamenight.games.draftosaurus.rules.aviary import EGG
from gamenight.games.draftosaurus.rules.components import DraftosaurusBox
from gamenight.games.draftosaurus.rules.marina import NO_BRIDGE
from gamenight.games.draftosaurus.rules.moves import SWIM, TO_PERCH, DraftMove
from gamenight.games.draftosaurus.rules.pens import DIE_FACES
from gamenight.games.draftosaurus.rules.sampling import has_held
from gamenight.games.draftosaurus.rules.state import (
    HATCHING,
    OVER,
    PLACING,
    RELEASING,
    SWIMMING,
    DraftosaurusState,
)
from gamenight.games.draftosaurus.rules.zoo import Zoo
from gamenight.games.draftosaurus.view.boards import (
    aviary_values,
    boards_view,
    faces_view,
    space_effect,
    zoo_view,
)
from gamenight.games.draftosaurus.view.move_names import DraftMoveNames
from gamenight.games.draftosaurus.view.refusals import closed_pens, refusals_by_species
from gamenight.games.draftosaurus.view.scores import score_sheet
from gamenight.games.draftosaurus.view.types import (
    DieFace,
    DraftAction,
    DraftDieView,
    DraftHandView,
    DraftosaurusTable,
    FinishedSeasonView,
    PlacementView,
    Stage,
    SwimView,
)

# By the number of the step.
STAGES: tuple[Stage, ...] = (
    "placing",
    "hatching",
    "swimming",
    "discarding",
    "quarantine",
    "scoring",
)


class DraftTableBuilder:
    """Describes the positions of one set-up as data."""

    def __init__(self, printed: PrintedBoards, box: DraftosaurusBox, names: DraftMoveNames) -> None:
        self._printed = printed
        self._box = box
        self._names = names

    def table(self, state: DraftosaurusState, seat: int | None) -> DraftosaurusTable:
        box, printed = self._box, self._printed
        scored = state.seasons() if state.step == OVER else state.scored_seasons
        table: DraftosaurusTable = {
            "stage": STAGES[state.step],
            "season": printed.seasons[state.season],
            "seasons": list(printed.seasons),
            "round": state.round + 1,
            "rounds": len(box.hand_sizes),
            "turn": box.turns - max(state.turns_left - 1, 0),
            "turns": box.turns,
            "die": _die(state),
            "bag": state.bag.size,
            "discards": _species_in(state.discards),
            "hands": [_hand(state, None, holder) for holder in range(box.players)],
            "pick": None,
            "pick_details": None,
            "board": boards_view(printed, state.season),
            "faces": faces_view(printed, state.season),
            "zoos": [
                zoo_view(printed, state.season, zoo, state.zoos, box.open_eggs)
                for zoo in state.zoos
            ],
            "scores": [state.score(owner) for owner in range(box.players)],
            "placements": [],
            "closed": {},
            "closed_codes": {},
            "refusals": {},
            "refusal_codes": {},
            "swim": None,
            "aviary_values": aviary_values(printed),
            "score_sheet": score_sheet(printed, scored),
            "earlier_seasons": [
                self._finished(season, zoos) for season, zoos in enumerate(state.scored_seasons)
            ],
        }
        if seat is None:
            return table
        return cast(DraftosaurusTable, {**table, **self.own_part(state, seat)})

    def _finished(self, season: int, zoos: list[Zoo]) -> FinishedSeasonView:
        printed = self._printed
        return {
            "season": printed.seasons[season],
            "board": boards_view(printed, season),
            "faces": faces_view(printed, season),
            "zoos": [zoo_view(printed, season, zoo, zoos, self._box.open_eggs) for zoo in zoos],
        }

    def own_part(self, state: DraftosaurusState, seat: int) -> dict[str, Any]:
        """What a spectator lacks: the hands that the seat knows, and its pick or its choices."""
        own: dict[str, Any] = {
            "hands": [_hand(state, seat, holder) for holder in range(self._box.players)],
            "swim": self._swim(state, seat),
        }
        if (pick := state.picks[seat]) != NO_MOVE:
            own["pick"] = self._names.names[pick]
            own["pick_details"] = self.action(state, seat, pick)
        if contains(state.waiting(), seat) and state.step in (PLACING, HATCHING, RELEASING):
            own["placements"] = self._placements(state, seat)
            closed = closed_pens(state, seat, self._printed)
            own["closed"] = {key: why.text for key, why in closed.items()}
            own["closed_codes"] = {key: why.code for key, why in closed.items()}
            own["refusals"], own["refusal_codes"] = {}, {}
            for key, reasons in refusals_by_species(state, seat, self._printed).items():
                own["refusals"][key] = {each: why.text for each, why in reasons.items()}
                own["refusal_codes"][key] = {each: why.code for each, why in reasons.items()}
        return own

    def action(self, state: DraftosaurusState, seat: int, number: int) -> DraftAction:
        """The verb and the target of a move that the seat may make, or has picked."""
        move = self._box.moves.by_number[number]
        if move.verb == SWIM:
            target = self._names.swim_target(move.number, state.zoos[seat].marina.open_bridge)
        else:
            target = self._names.target(number)
        return {"verb": self._names.verbs[number], "target": target}

    def _placements(self, state: DraftosaurusState, seat: int) -> list[PlacementView]:
        legal = empty_row()
        state.add_legal_moves(seat, legal)
        return [self._placement(state, seat, move) for move in sorted(legal.to_list())]

    def _placement(self, state: DraftosaurusState, seat: int, number: int) -> PlacementView:
        move, after = self._box.moves.by_number[number], state.zoo_after(seat, number)
        part, place, space = self._names.destination(move)
        bridge = after.marina.open_bridge
        return {
            "move": self._names.names[number],
            "species": SPECIES_IDS[move.species],
            "part": part,
            "place": place,
            "space": space,
            "gain": gain(state, after),
            "effects": self.landing_effects(state.zoos[seat], move),
            "opens": None if bridge == NO_BRIDGE else self._printed.segment_ids[bridge],
        }

    def landing_effects(self, zoo: Zoo, move: DraftMove) -> list[str]:
        """What a Pterodactyl's landing does, in words. Other moves have no effects."""
        if move.verb != TO_PERCH:
            return []
        perch, space = zoo.aviary.perches[move.number], self._printed.spaces[move.number]
        effects = []
        if perch.effect == EGG and self._box.open_eggs:
            effects.append(f"hatches a {species_name(zoo.aviary.eggs[perch.subject])}")
        elif space.effect != "points":  # plain points are told as the move's gain
            effects.append(space_effect(space))
        bridged = self._printed.bridged_to(perch.mountain)
        if opened := [other + 1 for other in bridged if not zoo.aviary.is_open(other)]:
            effects.append(f"opens {mountains(opened)}")
        return effects

    def _swim(self, state: DraftosaurusState, seat: int) -> SwimView | None:
        marina = state.zoos[seat].marina
        if state.step != SWIMMING or marina.open_bridge == NO_BRIDGE:
            return None
        moves = [self._box.moves.swim[n] for n in range(marina.waiting_at(marina.open_bridge) + 1)]
        return {
            "to": self._printed.segment_ids[marina.open_bridge],
            "opener": SPECIES_IDS[marina.opener],
            "gains": [gain(state, state.zoo_after(seat, move)) for move in moves],
            "moves": [self._names.names[move] for move in moves],
        }


def gain(state: DraftosaurusState, after: Zoo) -> int:
    """How much a zoo's live score would change, with the other zoos as they stand."""
    return after.score(state.zoos) - state.zoos[after.seat].score(state.zoos)


def mountains(numbers: list[int]) -> str:
    """`mountain 2`, or `mountains 2 and 3`."""
    return f"{'mountains' if len(numbers) > 1 else 'mountain'} {listed(numbers)}"


def _die(state: DraftosaurusState) -> DraftDieView | None:
    if state.step in (RELEASING, OVER):
        return None
    return {"face": cast(DieFace, DIE_FACES[state.die]), "roller": state.roller}


def _hand(state: DraftosaurusState, seat: int | None, holder: int) -> DraftHandView:
    hand = state.hands[holder]
    is_known = seat is not None and has_held(state, seat, holder)
    return {"size": hand.size, "dinosaurs": _species_in(hand) if is_known else None}


def _species_in(pile: Pile) -> list[Species]:
    return [SPECIES_IDS[species] for species in pile.to_list()]
