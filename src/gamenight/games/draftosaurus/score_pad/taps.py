"""The score pad's taps. A tap is a verb, and then words that name all that it acts on."""

from pydantic import TypeAdapter, ValidationError

from gamenight.common.errors import GamenightError
from gamenight.common.player_names import visible
from gamenight.games.draftosaurus.pack.schema import BoardsInUse, DraftosaurusPack
from gamenight.games.draftosaurus.rules.components import MOST_PLAYERS
from gamenight.games.draftosaurus.score_pad.stored import (
    MOST_ENTRIES,
    Entries,
    PadEntry,
    StoredPad,
)
from gamenight.games.draftosaurus.score_pad.zoos import PadZoos

_ENTRY = TypeAdapter(PadEntry)
_NO_SUCH_TAP = "The score pad has no such tap. Reload the page."


def put_tap(pad_zoos: PadZoos, entry: PadEntry) -> str:
    """The tap that adds this entry to the zoo on screen."""
    return f"put {_on_screen(pad_zoos)} {entry}"


def take_tap(pad_zoos: PadZoos, number: int) -> str:
    """The tap that takes the entry with this number out of the zoo on screen."""
    return f"take {_on_screen(pad_zoos)} {number} {pad_zoos.entries[number]}"


def _on_screen(pad_zoos: PadZoos) -> str:
    return f"{pad_zoos.key} {pad_zoos.pad.boards.marina} {pad_zoos.pad.boards.aviary}"


def _as_it_was_drawn(pad: StoredPad, pack: DraftosaurusPack, words: list[str]) -> PadZoos:
    """The zoo that a tap was made on, even if the set-up has changed since it was drawn."""
    season, seat, marina, aviary = words
    boards = BoardsInUse.model_validate({"side": season, "marina": marina, "aviary": aviary})
    drawn = pad.model_copy(update={"boards": boards, "players": MOST_PLAYERS})
    pad_zoos = PadZoos(drawn, pack, f"{season} {seat}")
    if pad_zoos.key != f"{season} {seat}":
        raise GamenightError(_NO_SUCH_TAP)
    return pad_zoos


def after_a_tap(pad: StoredPad, pack: DraftosaurusPack, tap: str) -> StoredPad:
    """The pad as a tap leaves it. An empty tap changes nothing."""
    changed = pad.model_dump()
    try:
        match tap.split(" "):
            case ["put", *words] if len(words) == 9:
                pad_zoos = _as_it_was_drawn(pad, pack, words[:4])
                return pad.with_zoo(pad_zoos.key, _put(pad_zoos, _ENTRY.validate_python(words[4:])))
            case ["take", *words] if len(words) == 10:
                pad_zoos = _as_it_was_drawn(pad, pack, words[:4])
                return pad.with_zoo(pad_zoos.key, _take(pad_zoos, " ".join(words[4:])))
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
        return StoredPad.model_validate(changed)
    except ValidationError:
        raise GamenightError("The score pad has no such choice. Reload the page.") from None


def _put(pad_zoos: PadZoos, entry: PadEntry) -> Entries:
    if why := pad_zoos.refusal(entry):
        raise GamenightError(f"Not there: {why.text}.")
    if len(pad_zoos.entries) == MOST_ENTRIES:
        raise GamenightError("Too many dinosaurs are put aside for this zoo. Empty the zoos first.")
    return pad_zoos.with_one_more(entry)


def _take(pad_zoos: PadZoos, named: str) -> Entries:
    """The zoo's entries without the named one. If that has gone already, nothing changes."""
    rest = {n: entry for n, entry in pad_zoos.entries.items() if f"{n} {entry}" != named}
    if (rest.keys() & pad_zoos.counted).difference(pad_zoos.would_count(rest)):
        raise GamenightError("Others depend on that one. Take those back first.")
    return rest
