"""Drop Bears' kit: where its pieces lie, and what must hold after every move."""

from gamenight.games.drop_bears.rules import cards, harm, solo, stats, terms, turn
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from gamenight.games.drop_bears.rules.terms import NO_TILE


def night_layout(night):
    if night.phase or night.stack:
        check_invariants(night)
    utility = {
        zone: getattr(night, zone).to_list()
        for zone in ("deck", "discards", "resolving", "laid_out")
    }
    utility |= {f"inventory {c.number}": c.cards.to_list() for c in night.campers}
    utility |= {f"sleeper {s.profile.number}": s.cards for s in night.sleepers}
    utility["attached"] = [card for left in night.lasting for card in left.cards]
    tile_map = night.map
    tiles = {
        "stack": tile_map.stack.to_list(),
        "peeked": tile_map.peeked,
        "revealed": [] if tile_map.revealed == NO_TILE else [tile_map.revealed],
        "map": placed(night),
    }
    figures = [c for c in night.campers if c.is_active] + night.sleepers
    profiles = {zone: getattr(night, zone).to_list() for zone in ("camper_deck", "woken", "dead")}
    profiles["in play"] = [f.profile.number for f in figures if not f.profile.is_companion]
    bears = {"bears": night.bear_deck.to_list(), "out": [b.profile.number for b in night.bears]}
    kinds = {"card": utility, "tile": tiles, "profile": profiles, "bear": bears}
    return {
        zone: [(kind, piece) for piece in pieces]
        for kind, zones in kinds.items()
        for zone, pieces in zones.items()
    }


def placed(night):
    return [tile for tile in range(len(night.box.tiles)) if night.map.is_placed(tile)]


def most_cards(night, camper, is_between_actions):
    """A Camper whose limit has just fallen discards down to it when the action is over."""
    if not camper.is_active or camper.profile.is_companion:
        return 0
    if not night.box.changes(stats.CARRYING_LIMIT):
        return 5
    return cards.limit_for(night, camper) if is_between_actions else cards.MOST_CARDS


def check_camper(night, camper, is_between_actions):
    profile = camper.profile
    assert camper.cards.size <= most_cards(night, camper, is_between_actions)
    assert camper.sp >= 0
    if camper.is_collapsing:  # its marker is at the end of a track, and a power may still save it
        assert camper.is_active
        assert not is_between_actions
        assert 0 <= camper.wounds <= profile.lethal
        assert 0 <= camper.hr <= profile.faint_at
    elif camper.is_active:
        assert 0 <= camper.wounds < profile.lethal
        assert 0 <= camper.hr < (profile.panic_at if is_between_actions else profile.faint_at)
    if is_between_actions:
        assert camper.coming_wounds == camper.coming_hr == 0


def check_invariants(night):
    tile_map, box, tiles = night.map, night.box, placed(night)
    assert len({tile_map.hex_of(tile) for tile in tiles}) == len(tiles)
    assert tile_map.hex_of(0) == (0, 0)
    assert tile_map.within(0, len(tiles)) == tile_map.placed
    assert tile_map.fires.bit_count() <= 2
    for tile in tiles:
        for icon in (terms.BACKPACK_ICON, terms.REPRIEVE_ICON):
            assert 0 <= tile_map.icons(tile, icon) <= box.tiles[tile].icons[icon]

    on_the_map = [bear.tile for bear in night.bears if bear.tile != IN_THE_TREES]
    assert 1 <= len(night.bears) <= box.players
    assert len(set(on_the_map)) == len(on_the_map)
    figures = [camper for camper in night.campers if camper.is_active] + night.sleepers
    assert {*on_the_map, *(figure.tile for figure in figures)} <= set(tiles)
    assert all(left.host in tiles for left in night.lasting if left.kind == terms.TILES)

    is_over = night.ending != harm.UNDECIDED
    is_between_actions = not is_over and isinstance(night.stack[-1], turn.TakeTurn | solo.Program)
    for camper in night.campers:
        check_camper(night, camper, is_between_actions)
    if is_between_actions:
        assert night.resolving.size == night.laid_out.size == night.roll.dice == 0
        assert night.hunt.bear == terms.NOBODY
        for left in night.lasting:
            assert left.kind != terms.CAMPERS or night.campers[left.host].is_active

    assert all(token >= 0 for token in solo.program_in_hand(night))
    assert night.turn.ap >= 0
    assert 0 <= night.phase <= 16
    assert 0 <= night.expert < len(night.campers)
    assert night.toll >= night.dead.size
    assert night.toll <= box.players or night.winners() == night.waiting() == 0
    assert is_over or (night.waiting().bit_count() == 1 and night.answers.size > 1)
    assert is_over or night.decider().is_active
