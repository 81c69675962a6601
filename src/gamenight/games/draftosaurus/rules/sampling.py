"""Sampling: what a seat knows of the draft, and how all the rest is dealt afresh."""

from typing import TYPE_CHECKING

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import NO_MOVE
from gamenight.games.draftosaurus.rules.dinosaurs import NO_DINOSAUR

if TYPE_CHECKING:
    from gamenight.games.draftosaurus.rules.state import DraftosaurusState


def has_held(state: "DraftosaurusState", seat: i64, holder: i64) -> bool:
    """Whether the seat has held the hand that `holder` has now.

    If so it knows that hand, because every dinosaur that has left it since did so in the open.
    """
    return (holder - seat) % state.box.players <= state.passes


def deal_hidden_dinosaurs(world: "DraftosaurusState", seat: i64, chance: Chance) -> None:
    """Put unseen hands and face-down Eggs back into the bag, and draw them again."""
    size = world.hands[seat].size
    for holder in range(world.box.players):
        if not has_held(world, seat, holder):
            world.hands[holder].pour_into(world.bag)
    if world.box.with_aviary and not world.box.open_eggs:
        for zoo in world.zoos:
            for egg in zoo.aviary.eggs:
                if egg != NO_DINOSAUR:
                    world.bag.add(egg)
        world.lay_eggs(chance)
    for hand in world.hands:
        world.draw(hand, size, chance)


def sample_rivals_picks(world: "DraftosaurusState", seat: i64, chance: Chance) -> None:
    """Give a random legal move to each rival who has picked, since their pick is secret."""
    for rival in range(world.box.players):
        if rival != seat and world.picks[rival] != NO_MOVE:
            legal, choices = empty_row(), world.box.no_moves.copy()
            world.add_legal_moves(rival, legal)
            for place in range(legal.size):
                choices.add(legal.at(place))
            world.picks[rival] = chance.pick(choices)
