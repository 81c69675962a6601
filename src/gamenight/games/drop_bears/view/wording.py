"""The `Wording` of Drop Bears, through which the engine gets its views and its sentences."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from gamenight.engine.events import Event
from gamenight.engine.wording import Wording
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import harm, terms
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view import asking, headings, routine
from gamenight.games.drop_bears.view.first_steps import first_steps
from gamenight.games.drop_bears.view.labels import label
from gamenight.games.drop_bears.view.log import DropBearsLog
from gamenight.games.drop_bears.view.moves import details_of
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.prompts import prompt
from gamenight.games.drop_bears.view.refusals import refusals, why_not
from gamenight.games.drop_bears.view.scenes import is_a_scene
from gamenight.games.drop_bears.view.table import NightViewBuilder
from gamenight.games.drop_bears.view.types import (
    DropBearsEventDetails,
    DropBearsMoveDetails,
    NightView,
)
from gamenight.games.drop_bears.view.verdict import verdict

_ENDINGS = {
    harm.RESCUED: "You survive the night, with {points} SP of the {target} needed!",
    harm.TOLL_TOO_HIGH: "You lose, because more Campers have died than there are players.",
    harm.COMPANION_DIED: "You lose, because your Companion, {companion}, has died.",
    harm.TOO_FEW_POINTS: "You lose, because you have only {points} SP of the {target} needed.",
    harm.SLEEPERS_TIPPED_THE_TOLL: "You lose, because too many Campers never woke.",
    harm.COMPANION_NEVER_WOKE: "You lose, because your Companion, {companion}, never woke.",
}


class DropBearsWording(Wording[Night]):
    """Answers each of the engine's questions, mostly by asking another module of this package."""

    routine_questions = "re-rolls that cannot help, or confirmations with no alternative"
    scenes_are_alike = True

    def __init__(self, pack: DropBearsPack, box: DropBearsBox, names: DropBearsNames) -> None:
        self._box = box
        self._names = names
        self._log = DropBearsLog(box, names)
        self._builder = NightViewBuilder(pack, box, names)

    def table(self, state: Night, seat: int | None) -> NightView:
        table = self._builder.table(state)
        if state.ending == harm.UNDECIDED:
            table["deciding"] = state.decider().number
            table["question"] = self._builder.question(state)
        return table if seat is None else cast(NightView, table | self.own_part(state, seat))

    def own_part(self, state: Night, seat: int) -> dict[str, Any]:
        if state.ending != harm.UNDECIDED or seat != state.decider().seat:
            return {}
        return {"ways": first_steps(state, self._names), "refusals": refusals(state, self._names)}

    def scene(self, state: Night, seat: int | None) -> NightView:
        return self._builder.table(state)

    def prompt(self, state: Night, seat: int) -> str:
        return prompt(state, self._names)

    def move_details(self, state: Night, seat: int, move: int) -> DropBearsMoveDetails:
        return details_of(state, self._names, move)

    def label(self, state: Night, seat: int, move: int) -> str:
        return label(state, self._names, move, details_of(state, self._names, move))

    def offer(self, state: Night, seat: int, move: int) -> Mapping[str, object]:
        details = details_of(state, self._names, move)
        return {"label": label(state, self._names, move, details), **details}

    def why_not(self, state: Night, seat: int, move: int) -> str:
        return why_not(state, move)

    def ending(self, state: Night, seat: int | None) -> str:
        box = self._box
        companion = "" if box.companion == terms.NOBODY else self._names.profiles[box.companion]
        return _ENDINGS[state.ending].format(
            points=state.points(), target=box.target, companion=companion
        )

    def verdict(self, state: Night, seat: int | None) -> str:
        return verdict(state, self._names)

    def event_details(self, event: Event) -> DropBearsEventDetails:
        return self._log.details(event)

    def tell(self, event: Event, seat: int | None) -> str:
        return self._log.tell(event)

    def is_a_scene(self, event: Event) -> bool:
        return is_a_scene(event)

    def routine_answer(self, state: Night, seat: int) -> int | None:
        return routine.answer(state)

    def waving_off(self, state: Night, seat: int) -> int | None:
        return self._box.moves.decline if asking.may_be_waved_off(state) else None

    def period(self, state: Night) -> str:
        return f"phase {state.phase}" if state.phase else "the set-up"

    def continues_the_move(self, before: Night, after: Night) -> bool:
        return headings.continues_the_move(before, after)

    def heading(self, parts: Sequence[tuple[Night, int]]) -> str:
        return headings.heading(parts, self._names)

    def situation(self, state: Night, seat: int) -> str:
        return headings.situation(state, self._names)
