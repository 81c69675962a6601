"""How `balance --impact` blanks the pens, segments and spaces of Draftosaurus."""

from typing import Any, NamedTuple, cast

from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack
from gamenight.games.draftosaurus.rules.events import PLACED, SWAM
from gamenight.games.draftosaurus.rules.moves import TO_PEN
from gamenight.games.draftosaurus.rules.state import DraftosaurusState
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.hooks.impact import Design, Measure, Ranking, Usage
from gamenight.packs.schema import Pack


class _Pen(NamedTuple):
    season: int
    number: int


class PlaceRanking(Ranking):
    """The places for a dinosaur on the boards in use: first pens, then segments, then spaces."""

    noun, plural = "place", "places"
    measure = Measure.MEAN_SCORE
    deals = 600
    note = (
        "Every zoo has the same places, so a strong one is one that players could not easily make "
        "up for elsewhere. A blank pen gives no points, and a blank segment or space only what "
        "the river gives. A quarantine has no points, so it is taken out. A bridge stands for its "
        "far bank too, and Eggs are left out, since the bag needs both. A place is offered when it "
        "is open in any zoo, and played when any zoo uses it."
    )

    def __init__(self, game: Draftosaurus) -> None:
        self._pack, self._printed = game.pack, game.printed
        printed = game.printed
        self._pens = [
            _Pen(season, number)
            for season, pens in enumerate(printed.pens)
            for number, pen in enumerate(pens)
            if pen.points or (pen.rule == "quarantine" and len(pens) > 1)
        ]
        self._spaces = [at for at, space in enumerate(printed.spaces) if space.effect != "egg"]
        self._first_segment = len(self._pens)
        self._first_space = self._first_segment + len(printed.segments)
        self.designs = [
            *(Design(self._name_of(pen)) for pen in self._pens),
            *(Design(f"{segment.name} (Marina)") for segment in printed.segments),
            *(Design(f"{printed.spaces[at].name} (Aviary)") for at in self._spaces),
        ]

    def _name_of(self, pen: _Pen) -> str:
        seasons, name = self._printed.seasons, self._printed.pens[pen.season][pen.number].name
        return f"{name} ({seasons[pen.season]})" if len(seasons) > 1 else name

    def blanked(self, design: int) -> Pack:
        data, printed = self._pack.model_dump(mode="json"), self._printed
        if design < self._first_segment:
            season, number = self._pens[design]
            _blank_a_pen(data[printed.seasons[season]]["pens"], number)
        elif design < self._first_space:
            name = printed.segments[design - self._first_segment].name
            segments = data["marina"][printed.in_use.marina]["segments"]
            next(each for each in segments if each["name"] == name)["points"] = RIVER_POINTS
        else:
            mountains = data["aviary"][printed.in_use.aviary]["mountains"]
            spaces = [space for mountain in mountains for space in mountain["spaces"]]
            space = spaces[self._spaces[design - self._first_space]]
            space.update(effect="points", points=RIVER_POINTS, species=None)
        return DraftosaurusPack.model_validate(data)

    def stage(self, state: State) -> int:
        now = cast(DraftosaurusState, state)
        return now.season * now.box.turns + now.box.turns - now.turns_left

    def after_game(self, state: State, events: list[Event], usage: Usage) -> None:
        ended = cast(DraftosaurusState, state)
        usage.offered.update(range(len(self._pens)))
        for event in events:
            if event.kind == PLACED:
                move = ended.box.moves.by_number[event.subject]
                if move.verb == TO_PEN and (pen := _Pen(move.season, move.number)) in self._pens:
                    usage.played.add(self._pens.index(pen))
            elif event.kind == SWAM:
                segment = self._first_segment + event.subject - 1  # the river is segment 0
                usage.offered.add(segment)
                if event.amount:
                    usage.played.add(segment)
        for aviary in (zoo.aviary for zoos in ended.seasons() for zoo in zoos):
            for design, at in enumerate(self._spaces, self._first_space):
                if aviary.is_open(aviary.perches[at].mountain):
                    usage.offered.add(design)
                if aviary.is_taken(aviary.perches[at]):
                    usage.played.add(design)


def _blank_a_pen(pens: list[dict[str, Any]], number: int) -> None:
    if points := pens[number]["points"]:
        pens[number]["points"] = [0] * len(points)
    else:
        del pens[number]
