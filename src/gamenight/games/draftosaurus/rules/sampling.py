"""What a seat knows of the draft, and worlds that agree with it."""

from typing import TYPE_CHECKING

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import NO_MOVE
from gamenight.games.draftosaurus.rules.dinosaurs import NOBODY

if TYPE_CHECKING:
    from gamenight.games.draftosaurus.rules.state import DraftosaurusState


def has_held(state: "DraftosaurusState", seat: i64, holder: i64) -> bool:
    """Whether the seat has had the holder's hand. All that left it since did so in the open."""
    return (holder - seat) % state.box.players <= state.passes


def deal_the_hidden_again(world: "DraftosaurusState", seat: i64, chance: Chance) -> None:
    """Unseen hands and face-down Eggs go back into the bag, and are drawn as they first were."""
    size = world.hands[seat].size
    for holder in range(world.box.players):
        if not has_held(world, seat, holder):
            world.hands[holder].pour_into(world.bag)
    if world.box.with_aviary and not world.box.open_eggs:
        for zoo in world.zoos:
            for egg in zoo.aviary.eggs:
                if egg != NOBODY:
                    world.bag.add(egg)
        world.lay_eggs(chance)
    for hand in world.hands:
        world.draw(hand, size, chance)


def guess_the_picks(world: "DraftosaurusState", seat: i64, chance: Chance) -> None:
    """Everybody can see who has picked, but not what."""
    for rival in range(world.box.players):
        if rival != seat and world.picks[rival] != NO_MOVE:
            legal, lots = empty_row(), world.box.no_moves.copy()
            world.add_legal_moves(rival, legal)
            for place in range(legal.size):
                lots.add(legal.at(place))
            world.picks[rival] = chance.pick(lots)
