"""The pending question as data, for a table whose pieces are touched to answer it."""

from gamenight.common.errors import GamenightError
from gamenight.engine.chance import ScriptedChance
from gamenight.engine.view import View
from gamenight.games.drop_bears.rules import (
    actions,
    cards,
    effects,
    harm,
    reactions,
    solo,
    terms,
    tiles,
    trades,
    turn,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.map import DIRECTIONS, NO_TILE
from gamenight.games.drop_bears.rules.questions import KINDS
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.decisions import Decision
from gamenight.games.drop_bears.view.names import DropBearsNames


class Questions:
    def __init__(self, names: DropBearsNames) -> None:
        self._names = names
        self._moves = names.moves()

    def describe(self, night: Night) -> View:
        names, step = self._names, night.stack[-1]
        question: View = {"kind": KINDS[type(step)]}
        match step:
            case tiles.PlaceTile():
                question["beside"] = names.tiles[step.next_to]
            case effects.ChooseTarget():
                question["power"] = {"name": step.power.name, "rules": step.power.text}
            case reactions.React():
                question["timing"] = terms.TIMINGS[step.window.timing]
            case cards.GiveCard():
                question["to"] = step.to
            case solo.Program():
                question["ap"] = solo.ap_left_by(step.tokens)
            case trades.ProposeTrade():
                question["sides"] = self._sides(step)
            case trades.AnswerTrade():
                question["sides"] = self._sides(step.proposal)
        return question

    def _sides(self, trade: trades.ProposeTrade) -> list[View]:
        return [
            {"camper": camper, "gives": [self._names.cards[card] for card in given]}
            for camper, given in ((trade.who, trade.given), (trade.partner, trade.taken))
        ]

    def refusals(self, night: Night) -> dict[str, str]:
        """Why not, for each move that has a piece in front of the decider and is not legal."""
        step, camper, box = night.stack[-1], night.decider(), night.box
        tempting: list[int] = []
        if isinstance(step, turn.TakeTurn):
            tempting += [*range(terms.ACTION_COUNT), numbers.END, numbers.TRADE]
        if isinstance(step, turn.TakeTurn | reactions.React):
            tempting += [numbers.ABILITY, *(box.moves.play + c for c in camper.cards.to_list())]
        if isinstance(step, solo.Program):
            tempting += [*range(terms.ACTION_COUNT), *range(numbers.PLAN_ABILITY, numbers.TRADE)]
        if isinstance(step, tiles.Walk):
            sides = (n for n in range(DIRECTIONS) if night.map.beside(camper.tile, n) != NO_TILE)
            tempting += [numbers.GO + side for side in sides]
        legal, decision = night.answers.to_list(), Decision(night, self._names)
        return {self._moves[move]: decision.why_not(move) for move in tempting if move not in legal}

    def ways(self, night: Night) -> dict[str, View]:
        """The first steps of a Scout and of a Run, where those are sure to come next."""
        if not isinstance(night.stack[-1], turn.TakeTurn | actions.FreeAction):
            return {}
        found = {}
        for action in (terms.SCOUT, terms.RUN):
            if action not in night.answers.to_list():
                continue
            walking = _about_to_walk(night, action)
            if walking is None and action == terms.SCOUT:
                walking = _with_one_way_to_scout(night)
            if walking is not None:
                decision, steps = Decision(walking, self._names), walking.answers.to_list()
                found[self._moves[action]] = {
                    "is_asked": len(steps) > 1,
                    "moves": {self._moves[step]: decision.label(step) for step in steps},
                    "refusals": self.refusals(walking),
                }
        return found


def _with_one_way_to_scout(night: Night) -> Night | None:
    """Stopped at the step that `scout` alone would take."""
    walking = night.copy()
    walking.walk(walking.decider(), terms.SCOUTING, 1)
    walking.answers.clear()
    walking.stack[-1].offer(walking, walking.answers)
    return walking if walking.answers.size == 1 else None


def _about_to_walk(night: Night, action: int) -> Night | None:
    camper, after = night.decider(), night.copy()
    try:
        after.apply(camper.seat, action, ScriptedChance([]))
    except GamenightError:  # a draw or a roll comes first
        return None
    if after.ending != harm.UNDECIDED or not isinstance(after.stack[-1], tiles.Walk):
        return None
    # A step with only one way is taken unasked, and the next starts somewhere else.
    walker = after.decider()
    return after if (walker.number, walker.tile) == (camper.number, camper.tile) else None
