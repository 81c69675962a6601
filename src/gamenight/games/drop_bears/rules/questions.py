"""The name that views and tensors give to each step that can ask a player a question."""

from typing import Final

from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    cards,
    costs,
    dice,
    effects,
    panic,
    reactions,
    solo,
    tiles,
    trades,
    turn,
)
from gamenight.games.drop_bears.rules.step import PendingStep

KINDS: Final[dict[type[PendingStep], str]] = {
    turn.TakeTurn: "turn",
    actions.FreeAction: "free-action",
    actions.Endeavour: "endeavour",
    tiles.Walk: "walk",
    tiles.PlaceTile: "place",
    tiles.ReorderTiles: "reorder",
    tiles.Reprieve: "reprieve",
    reactions.React: "react",
    dice.FreeReroll: "reroll",
    attacks.OfferEscape: "escape",
    cards.DiscardCard: "discard",
    cards.PickCards: "pick",
    cards.RecoverCard: "recover",
    cards.GiveCard: "give",
    costs.ChooseCost: "pay",
    costs.WoundAnother: "trip",
    effects.ChooseTarget: "target",
    effects.ApplyEffect: "option",
    panic.ChooseOrigin: "origin",
    trades.ChoosePartner: "partner",
    trades.ProposeTrade: "propose",
    trades.AnswerTrade: "answer",
    solo.Program: "program",
    solo.PerformToken: "variant",
}
