"""A newcomer's tips. Each is offered at a decision to which its rule matters."""

from collections.abc import Iterator

from gamenight.common.text import counted
from gamenight.games.drop_bears.view.types import (
    CamperView,
    DropBearsView,
    QuestionView,
    campers_in_play,
)
from gamenight.games.drop_bears.web.touches import is_in_reach
from gamenight.hooks.board import Tip

_LAY = Tip("lay", "You choose where a new tile lies. Touch one of the lit sides.", "way")
_ESCAPE = Tip(
    "escape", "Pay the Bear's price to step away, or stand firm and face its dice.", "escape"
)
_REROLL = Tip(
    "reroll", "Each die can be re-rolled once. The new result stands, even if it is worse.", "dice"
)
_TRADE = Tip("trade", "Touch a card to put it into the trade, and again to take it out.", "spread")
_PROGRAM = Tip(
    "program", "Plan your Companion's whole turn first. Its tokens then run in order.", "program"
)
_COMPANION = Tip(
    "companion", "You lose if your Companion dies, or is unconscious at dawn.", "wounds"
)
_SLEEPER = Tip(
    "sleeper",
    "The unconscious die at dawn, or if a Bear comes. Wake them with an Endeavour on their tile.",
    "sleeper",
)
_ACTIONS = Tip(
    "actions",
    "Spend Action Points (AP) on different actions. Touch a lit hex to Scout.",
    "way",
)
_TREES = Tip(
    "trees", "A Bear in the trees can drop on any tile. Its card says whom it hunts.", "trees"
)
_CLAWS = Tip(
    "claws", "Claws mark a hex that a Bear could walk to when the Bears next hunt.", "in-reach"
)
_CARDS = Tip(
    "cards", "A lit card can be played now. Its text says what it does, and any price.", "card"
)
_ENDEAVOUR = Tip(
    "endeavour",
    "Endeavour: roll a number on your tile, or higher, to cover it. The last one pays the reward.",
    "endeavour",
)


def tips_for(view: DropBearsView) -> Iterator[Tip]:
    question, deciding = view["question"], view["deciding"]
    if question is None or deciding is None:
        return
    yield from _about_the_question(view, question)
    if question["kind"] == "turn":
        yield from _about_a_turn(view, campers_in_play(view)[deciding])


def _about_the_question(view: DropBearsView, question: QuestionView) -> Iterator[Tip]:
    verbs = {move["verb"] for move in view["moves"]}
    if "place" in verbs:
        yield _LAY
    if "escape" in verbs:
        yield _ESCAPE
    if "reroll" in verbs:
        yield _REROLL
    if question["kind"] == "propose":
        yield _TRADE
    if question["kind"] == "program":
        yield _PROGRAM
        yield _COMPANION


def _about_a_turn(view: DropBearsView, camper: CamperView) -> Iterator[Tip]:
    verbs = {move["verb"] for move in view["moves"]}
    if scouting := view["ways"].get("scout"):
        yield _ACTIONS
    points = counted(view["target"], "Survival Point")
    yield Tip("goal", f"To win, your group needs at least {points} (SP) unspent at dawn.", "goal")
    if view["sleepers"]:
        yield _SLEEPER
    if camper["hr"] >= camper["panic_at"] - 2:
        panic, faint = camper["panic_at"], camper["faint_at"]
        limits = f"At a Heart Rate of {panic} you panic and bolt, and at {faint} you faint."
        yield Tip("hr", f"{limits} Rest lowers it.", "hr")
    if camper["wounds"]:
        limit = f"You die at {camper['lethal_wounds']} wounds."
        yield Tip(
            "wounds",
            f"{limit} You lose if the Death Toll goes above {view['toll_limit']}.",
            "wounds",
        )
    if "endeavour" in verbs and any(
        t["values"] for t in view["map"] if t["name"] == camper["tile"]
    ):
        yield _ENDEAVOUR
    if scouting and any(is_in_reach(step["risks"]) for step in scouting["steps"]):
        yield _CLAWS
    if "play" in verbs:
        yield _CARDS
    if any(bear["tile"] is None for bear in view["bears"]):
        yield _TREES
