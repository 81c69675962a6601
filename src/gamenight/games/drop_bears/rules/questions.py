"""The steps at which a player can be asked something, by the names that programs know them by."""

from typing import Final

from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    cards,
    costs,
    dice,
    effects,
    panic,
    solo,
    tiles,
    trades,
    turn,
    windows,
)
from gamenight.games.drop_bears.rules.step import Step

KINDS: Final[dict[type[Step], str]] = {
    turn.Act: "turn",
    actions.Granted: "free-action",
    actions.Endeavour: "endeavour",
    tiles.Walk: "walk",
    tiles.Connect: "place",
    tiles.Reorder: "reorder",
    tiles.Reprieve: "reprieve",
    windows.React: "react",
    dice.FreeReroll: "reroll",
    attacks.Flee: "escape",
    cards.Discard: "discard",
    cards.Pick: "pick",
    cards.Recover: "recover",
    cards.Give: "give",
    costs.ChooseCost: "pay",
    costs.Trip: "trip",
    effects.Aim: "target",
    effects.Do: "option",
    panic.ChooseOrigin: "origin",
    trades.ChoosePartner: "partner",
    trades.Propose: "propose",
    trades.Answer: "answer",
    solo.Program: "program",
    solo.Perform: "variant",
}
