"""Says why a finished game was won or lost: the margin, and where it came from."""

from gamenight.common.text import counted, listed
from gamenight.engine.bit_sets import members_of
from gamenight.engine.wording import player
from gamenight.games.preppers.rules.state import PreppersState


class PreppersVerdict:
    """Compares a player with their strongest rival. A spectator is told about the winner."""

    def __init__(
        self, state: PreppersState, seat: int | None, categories: list[str], scenarios: list[str]
    ) -> None:
        self._state = state
        self._reader = seat
        self._categories = categories
        self._scenarios = scenarios
        self._scenario = state.end_of_the_world()
        self._seat = members_of(state.winners())[0] if seat is None else seat
        self._rivals = [n for n in range(state.components.players) if n != self._seat]

    def text(self) -> str:
        state, seat = self._state, self._seat
        rival = max(self._rivals, key=state.score)
        margin = state.score(seat) - state.score(rival)
        opening = f"Under {self._scenarios[self._scenario]}, {self._name(seat)} finished"
        if margin == 0:
            level = [player(n) for n in self._rivals if state.score(n) == state.score(seat)]
            return f"{opening} level with {listed(level)}."
        points = counted(abs(margin), "point")
        if margin > 0:
            return f"{opening} {points} ahead of {player(rival)}. {self._widest_gap(seat, rival)}"
        sentences = [f"{opening} {points} behind {player(rival)}.", self._widest_gap(rival, seat)]
        return " ".join([*sentences, *self._missed_win()])

    def _widest_gap(self, ahead: int, behind: int) -> str:
        """What did most for the leader: one category, or all the other's empty shelves."""
        components, scenario = self._state.components, self._scenario
        leader, other = self._state.stockpiles[ahead], self._state.stockpiles[behind]
        categories = range(components.category_count)
        gaps = [leader.points(scenario, n) - other.points(scenario, n) for n in categories]
        led, lost = (
            components.missing_penalty * sum(map(each.is_missing, categories))
            for each in (leader, other)
        )
        if lost - led > max(gaps):
            return (
                f"The widest gap was in empty shelves: {self._name(behind)} lost "
                f"{counted(lost, 'point')} to them, and {self._name(ahead)} lost {led or 'none'}."
            )
        widest = gaps.index(max(gaps))
        times = components.multiplier(scenario, widest)
        name = self._categories[widest] + ("" if times == 1 else f" ×{times}")
        theirs = "an empty shelf" if other.is_missing(widest) else other.points(scenario, widest)
        return f"The widest gap was in {name}: {leader.points(scenario, widest)} against {theirs}."

    def _missed_win(self) -> list[str]:
        """A sentence about the scenario that would have given the clearest win, if any would."""
        stockpiles = self._state.stockpiles
        leads = [
            stockpiles[self._seat].score(n) - max(stockpiles[r].score(n) for r in self._rivals)
            for n in range(len(self._scenarios))
        ]
        if max(leads) <= 0:
            return []
        return [f"You would have won under {self._scenarios[leads.index(max(leads))]}."]

    def _name(self, seat: int) -> str:
        return "you" if seat == self._reader else player(seat)
