"""The score pad's taps. Each is a verb and its words, which name all that it acts on."""

from pydantic import TypeAdapter, ValidationError

from gamenight.common.errors import GamenightError
from gamenight.common.player_names import visible
from gamenight.games.draftosaurus.pack.schema import BoardsInUse, DraftosaurusPack
from gamenight.games.draftosaurus.rules.components import MOST_PLAYERS
from gamenight.games.draftosaurus.score_pad.stored import (
    MOST_ENTRIES,
    Entries,
    Pad,
    Placement,
)
from gamenight.games.draftosaurus.score_pad.zoos import Keeper

_PLACEMENT = TypeAdapter(Placement)
_NO_SUCH_TAP = "The score pad has no such tap. Reload the page."


def put_tap(keeper: Keeper, placement: Placement) -> str:
    return f"put {_on_screen(keeper)} {placement}"


def take_tap(keeper: Keeper, number: int) -> str:
    return f"take {_on_screen(keeper)} {number} {keeper.entries[number]}"


def _on_screen(keeper: Keeper) -> str:
    return f"{keeper.key} {keeper.pad.boards.marina} {keeper.pad.boards.aviary}"


def _as_it_was_drawn(pad: Pad, pack: DraftosaurusPack, words: list[str]) -> Keeper:
    """The set-up may have changed since, and the tap still goes to the zoo that was touched."""
    season, seat, marina, aviary = words
    boards = BoardsInUse.model_validate({"side": season, "marina": marina, "aviary": aviary})
    drawn = pad.model_copy(update={"boards": boards, "players": MOST_PLAYERS})
    keeper = Keeper(drawn, pack, f"{season} {seat}")
    if keeper.key != f"{season} {seat}":
        raise GamenightError(_NO_SUCH_TAP)
    return keeper


def after_a_tap(pad: Pad, pack: DraftosaurusPack, tap: str) -> Pad:
    changed = pad.model_dump()
    try:
        match tap.split(" "):
            case ["put", *words] if len(words) == 9:
                keeper = _as_it_was_drawn(pad, pack, words[:4])
                return pad.with_zoo(keeper.key, _put(keeper, _PLACEMENT.validate_python(words[4:])))
            case ["take", *words] if len(words) == 10:
                keeper = _as_it_was_drawn(pad, pack, words[:4])
                return pad.with_zoo(keeper.key, _take(keeper, " ".join(words[4:])))
            case ["side" | "marina" | "aviary" as board, value]:
                changed["boards"][board] = value
            case ["players", value]:
                changed["players"] = value
            case ["name", seat, *words] if seat in map(str, range(MOST_PLAYERS)):
                changed["names"][int(seat)] = visible(" ".join(words))
            case ["clear"]:
                changed["zoos"] = {}
            case [""]:
                pass
            case _:
                raise GamenightError(_NO_SUCH_TAP)
        return Pad.model_validate(changed)
    except ValidationError:
        raise GamenightError("The score pad has no such choice. Reload the page.") from None


def _put(keeper: Keeper, placement: Placement) -> Entries:
    if why := keeper.refusal(placement):
        raise GamenightError(f"Not there: {why}.")
    if len(keeper.entries) == MOST_ENTRIES:
        raise GamenightError("Too many dinosaurs are put aside for this zoo. Empty the zoos first.")
    return keeper.with_one_more(placement)


def _take(keeper: Keeper, named: str) -> Entries:
    """One that has gone already, as by an earlier tap, leaves the zoo as it is."""
    rest = {n: entry for n, entry in keeper.entries.items() if f"{n} {entry}" != named}
    if (rest.keys() & keeper.standing).difference(keeper.would_stand(rest)):
        raise GamenightError("Others depend on that one. Take those back first.")
    return rest
