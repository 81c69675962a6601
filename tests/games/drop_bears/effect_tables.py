"""Positions with one or two made-up powers. The card is called It, and the Bear is called Odd."""

from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from tests.games.drop_bears.positions import LINE, camper, position, small_pack_with
from tests.helpers import state_of

ODD = {"name": "Odd", "priorities": ["most-wounds", "most-hr", "most-sp"], "dice": 1}
ODD |= {"escape": [{"sp": 9}], "abilities": []}
RESPAWN = "echo pebble pebble pebble pebble 1"  # the draws and the roll for a new Camper


def do(verb, **keys):
    return {"do": verb, **keys}


def adjust(track, amount, **keys):
    return do("adjust", track=track, amount=amount, **keys)


def card(*effects, **keys):
    return keys | ({"effects": list(effects)} if effects else {})


def holder(at=None, cards="it", **tracks):
    return camper(at, cards, **tracks)


def table(it, *campers, other=None, odd=None, parts=None, tiles=LINE, **keys):
    """A position whose pack also has these powers. By default the first Camper holds It."""
    named = {"It": it, "Other": other}
    cards = [{"name": n, "type": "gear", "copies": 3} | each for n, each in named.items() if each]
    parts = {"cards": cards, "bears": [ODD | (odd or {})]} | (parts or {})
    return position(*campers or [holder()], pack=small_pack_with(**parts), tiles=tiles, **keys)


def onto(tile, chance=""):
    """The keys of a table that also has this tile, to the north-east of Base Camp."""
    return {"tiles": LINE | {"ne": tile}, "chance": chance}


def hunt(chance="blank", **keys):
    """The keys of a table at which Odd is about to drop."""
    return {"phase": 2, "bears": {"odd": "trees"}, "chance": chance} | keys


def levels(match, track):
    return [getattr(each, track) for each in state_of(match).campers]


def tile_name(match, tile):
    return "trees" if tile == IN_THE_TREES else state_of(match).box.tile_stack.names[tile]


def places(match):
    return [tile_name(match, each.tile) for each in state_of(match).campers]


def bears_at(match):
    return [tile_name(match, bear.tile) for bear in state_of(match).bears]


def hand(match, number=0):
    night = state_of(match)
    return sorted(night.deck.names[each] for each in night.campers[number].cards.to_list())


def discards(match):
    night = state_of(match)
    return sorted(night.deck.names[each] for each in night.discards.to_list())


def story(match):
    """The kind of each event so far."""
    return [event.kind for step in match.steps for event in step.events]


def wait(match, turns=1):
    """Spend so many whole turns on Heal, which changes nothing for a Camper with no wounds."""
    for _ in range(turns):
        seat, night = match.waiting[0], state_of(match)
        turn = night.phase, night.turn.actor
        match.play(seat, "heal")
        if match.waiting and (state_of(match).phase, state_of(match).turn.actor) == turn:
            match.play(seat, "end")
    return match
