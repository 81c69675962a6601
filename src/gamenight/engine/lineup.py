"""Who sat in each seat of a match, and who really made its moves."""

from collections import Counter
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field

from gamenight.packs.schema import Form

PERSON = "you"  # as a record names a seat that no bot plays


class Spell(Form):
    """A run of one seat's moves that were all made by the same player."""

    model_config = ConfigDict(strict=True)

    by: str | None  # a person, a bot's name, or None if it is not known
    moves: Annotated[int, Field(ge=1)]
    name: Annotated[str, Field(max_length=60)] = ""  # of somebody who has since left the seat


def credited(spells: list[Spell], moves: int, by: str | None) -> list[Spell]:
    """Bring a seat's spells up to date with its number of moves.

    Moves that were undone are taken off, and new ones are credited to `by`.
    """
    kept = []
    for spell in spells:
        if moves > 0:
            kept.append(spell.model_copy(update={"moves": min(spell.moves, moves)}))
        moves -= spell.moves
    if moves <= 0:
        return kept
    if kept and (kept[-1].by, kept[-1].name) == (by, ""):
        moves += kept.pop().moves
    return [*kept, Spell(by=by, moves=moves)]


class Lineup(NamedTuple):
    """The keys of a record that say who played. Each is None if it has nothing to tell."""

    seats: list[str] | None = None
    names: list[str] | None = None
    played_by: list[list[Spell]] | None = None
    resigned: list[bool] | None = None

    def spells(self, seat: int, moves: int) -> list[Spell]:
        """Who made a seat's moves. Any that are not accounted for go to whoever has the seat."""
        so_far = self.played_by[seat] if self.played_by else []
        return credited(so_far, moves, self.seats[seat] if self.seats else None)

    def in_full(self, moves: Counter[int]) -> "Lineup":
        """A copy that accounts for every move so far, so that later ones can be somebody else's."""
        if self.seats is None:
            return self
        return self._replace(played_by=[self.spells(n, moves[n]) for n in range(len(self.seats))])

    def carried_on(self, moves: Counter[int], seats: list[str] | None) -> "Lineup":
        """The lineup after `seats` made further moves. With None, a Python program made them."""
        now = seats or self.seats
        if now is None:
            return self
        played_by = [
            self._replace(seats=seats).spells(seat, moves[seat]) for seat in range(len(now))
        ]
        return self._replace(seats=now, played_by=played_by).in_brief()

    def in_brief(self) -> "Lineup":
        """A copy without `played_by`, if that says no more than `seats` does."""
        pairs = zip(self.seats or (), self.played_by or (), strict=False)
        is_plain = all((spell.by, spell.name) == (who, "") for who, own in pairs for spell in own)
        return self._replace(played_by=None) if is_plain else self
