"""Which card or ability a question comes from."""

from gamenight.games.drop_bears.rules import costs, moments, using
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.base import ApplyEffect
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.effects.cards import MoveCard
from gamenight.games.drop_bears.rules.effects.movement import PushBear
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep


def power_behind(night: Night) -> Power | None:
    """The power that asks the pending question, where that is known."""
    step = night.stack[-1]
    if isinstance(step, costs.ChooseCost):  # its effects wait just beneath
        effect = night.stack[-2]
        return effect.aim.use.power if isinstance(effect, ApplyEffect) else None
    if isinstance(step, using.ChooseTarget):
        return step.power
    if isinstance(step, flow.Pick | flow.ChooseBranch | MoveCard | PushBear | SettleByHand):
        return step.aim.use.power
    return None


def pending_step(step: PendingStep) -> PendingStep:
    """A step of the stack, or the one that it holds back while powers may answer."""
    if isinstance(step, moments.AboutToHappen):
        step = step.happen
    return step.step if isinstance(step, moments.Happen) else step


def settling(night: Night) -> SettleByHand | None:
    """The menu that is open, or that the present step will come back to."""
    return next((step for step in reversed(night.stack) if isinstance(step, SettleByHand)), None)
