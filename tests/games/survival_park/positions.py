"""Small positions, each with a pack made for it."""

from gamenight.engine.chance import ScriptedChance
from gamenight.game import make_game
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.games.survival_park.pack.parts import ACTIONS, DINOSAURS, HOLDINGS
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.packs.loading import check_pack
from tests.helpers import rigged, state_of

TO_THE_HELIPORT = [{"to": "heliport"}]


def half(words):
    """`velociraptor medkit hide`. What is left out is a Triceratops with Run."""
    card = {"dinosaur": "triceratops", "action": "run"}
    for word in words.split():
        keys = {"dinosaur": DINOSAURS, "holds": HOLDINGS, "action": ACTIONS}
        card[next(key for key, values in keys.items() if word in values)] = word
    return card


def area(name, roads=TO_THE_HELIPORT, side="outside", sectors=3):
    return {"id": name, "side": side, "sectors": sectors, "roads": roads}


def position(
    row, hand=(), deck=("",), discards=(), areas=None, options=None, numbers=None, **gauges
):
    """A match in its first area. Cards are numbered through the row, hand, deck and discards.

    Any further cards that the pack needs lie among the discards. Inside, every card is a
    Dilophosaurus with Escape.
    """
    cards = [*row, *hand, *deck, *discards]
    cards += [""] * (8 - len(cards))
    data = {
        "game": "survival-park",
        "name": "Test",
        "areas": areas or [area("start")],
        "cards": [{"outside": half(c), "inside": half("dilophosaurus escape")} for c in cards],
        **(numbers or {}),
    }
    game = make_game(SurvivalPark, 1, check_pack(ParkPack, data, "test"), options or {})
    match = rigged(game, names(range(1, 9)))
    state = state_of(match)
    state.row.clear()
    state.hand.clear()
    for card in state.deck.to_list():
        state.deck.remove(card)
    zones = [state.row] * len(row) + [state.hand] * len(hand) + [state.deck] * len(deck)
    for card in range(len(cards)):
        (zones[card] if card < len(zones) else state.discards).add(card)
    state.face_down = len(row) > 1
    for gauge, value in gauges.items():
        setattr(state, gauge, value)
    return match


def names(cards):
    return [f"card {card}" for card in cards]


def play(match, move, draws=()):
    """Make a move that draws exactly these cards, and return the view."""
    match.chance = chance = ScriptedChance(names(draws))
    match.play(0, move)
    assert chance.unused() == []
    return match.view(0)


def numbers(cards):
    return [card["card"] for card in cards]
