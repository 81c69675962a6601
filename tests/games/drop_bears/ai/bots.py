"""Asking the bots about a position in the small pack, with the twenty cards and a test's own."""

import gamenight
from tests.games.drop_bears.positions import LINE, parts_in, position, small_pack_with

TWENTY = parts_in("twenty-cards")["cards"]


def card(name="Gadget", **keys):
    return {"name": name, "type": "gear", **keys}


def bear(**keys):
    priorities = ["most-wounds", "most-hr", "most-sp"]
    usual = {"name": "Odd", "priorities": priorities, "escape": [{"sp": 9}], "dice": 2}
    return usual | {"abilities": []} | keys


def night(*campers, cards=(), of_bears=(), **keys):
    pack = small_pack_with(cards=[*TWENTY, *cards], bears=list(of_bears))
    return position(*campers, pack=pack, **{"tiles": LINE} | keys)


def choice(match, bot="greedy"):
    """The move that a bot makes, whatever its seed."""
    seat = match.seat(match.waiting[0])
    [move] = {gamenight.bot(bot, seed).choose(seat) for seed in range(4)}
    return move


def played_on(match, count):
    """Let greedy make so many moves, and return them."""
    made = []
    for _ in range(count):
        made.append(gamenight.bot("greedy", 1).choose(match.seat(match.waiting[0])))
        match.play(match.waiting[0], made[-1])
    return made
