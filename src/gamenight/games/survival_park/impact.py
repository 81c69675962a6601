"""How `balance --impact` blanks the cards of Survival Park."""

from typing import cast

from gamenight.engine.state import State
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.moves import NO_ACTION, card_in, verb_in
from gamenight.games.survival_park.rules.state import ParkState
from gamenight.hooks.impact import Design, Measure, Ranking, Usage
from gamenight.packs.schema import Pack

# Each half must have a dinosaur and an action, and a row needs every card, so none can be empty.
_PLAIN_HALF = {"dinosaur": "triceratops", "action": "run"}


class SectorCardRanking(Ranking):
    """The cards, each with both its halves."""

    noun, plural = "card", "cards"
    measure = Measure.WIN_RATE
    deals = 2500
    note = (
        "A card cannot be empty, so a blank has a Triceratops, nothing to pick up and Run, on "
        "both halves. A card that is worse to meet than that is worth less than 0. A card is "
        "offered when it is in the hand, and played when its action is taken."
    )

    def __init__(self, game: SurvivalPark) -> None:
        self._pack = cast(ParkPack, game.pack)
        self.designs = [Design(name.capitalize()) for name in game.park.card_names]

    def blanked(self, design: int) -> Pack:
        data = self._pack.model_dump(mode="json")
        data["cards"][design] = {"outside": _PLAIN_HALF, "inside": _PLAIN_HALF}
        return ParkPack.model_validate(data)

    def stage(self, state: State) -> int:
        return cast(ParkState, state).area

    def before_move(self, state: State, seat: int, move: int, usage: Usage) -> None:
        now = cast(ParkState, state)
        if now.row.size:  # or else the move takes a road
            usage.offered.update(now.hand.to_list())
            if verb_in(move) != NO_ACTION:
                usage.played.add(now.card_played(verb_in(move), card_in(move)))
