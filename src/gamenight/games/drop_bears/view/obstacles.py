"""Why an action cannot be taken or a token is skipped, as a clause."""

from gamenight.games.drop_bears.rules import actions, solo

OBSTACLES = {
    actions.BEAR_IS_HERE: "with a Bear here, an action must take you off the tile",
    actions.NO_WAY_OUT: "there is nowhere to go",
    actions.NO_SEARCH_ICON: "this tile has no Search icon",
    actions.NOTHING_TO_ENDEAVOUR: "there is no work left here, and nobody to wake",
    actions.FORBIDDEN: "an effect forbids it",
    actions.TOO_FEW_AP: "there are too few Action Points left",
    actions.ALREADY_TAKEN: "that action has been taken this turn",
    solo.TURN_IS_OVER: "an effect has ended the turn",
    solo.CANNOT_PAY: "its cost cannot be paid",
    solo.NOTHING_TO_DO: "it could do nothing",
}
