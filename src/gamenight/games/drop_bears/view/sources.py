"""Which card or ability a question comes from."""

from gamenight.games.drop_bears.rules import using
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.effects.cards import MoveCard
from gamenight.games.drop_bears.rules.effects.movement import PushBear
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep


def power_behind(step: PendingStep) -> Power | None:
    """The power whose effect a step carries out, if the step knows it."""
    if isinstance(step, using.ChooseTarget):
        return step.power
    if isinstance(step, flow.Pick | flow.ChooseBranch | MoveCard | PushBear | SettleByHand):
        return step.aim.use.power
    return None


def settling(night: Night) -> SettleByHand | None:
    """The menu that is open, or that the present step will come back to."""
    return next((step for step in reversed(night.stack) if isinstance(step, SettleByHand)), None)
