"""The fixed screen: the richest drawing of the zoos and the moves that fits."""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from gamenight.common.text import titled
from gamenight.games.draftosaurus.terminal.own_zoo import Detail, OwnZoo
from gamenight.games.draftosaurus.terminal.pieces import tally
from gamenight.games.draftosaurus.terminal.score_sheet import score_sheet, short_sheet
from gamenight.games.draftosaurus.terminal.zoos import (
    census,
    names_of,
    pen_herd,
    pen_points,
    side_of,
    zoo_in_brief,
)
from gamenight.games.draftosaurus.view.refusals import DIE_ASKS_FOR
from gamenight.games.draftosaurus.view.types import DraftosaurusView
from gamenight.hooks.lines import (
    Lines,
    aligned,
    as_text,
    first_that_fits,
    flowed,
    rendered,
    side_by_side,
)

_WIDE = 100  # below this, rivals' pens would come and go from turn to turn
# From the richest to the leanest.
_DETAILS = (
    Detail("beside", sides=True, expansions_as_rows=True),
    Detail("beside", expansions_as_rows=True),
    Detail("beside"),
    Detail("below", sides=True, expansions_as_rows=True),
    Detail("below", sides=True),
    Detail(""),
)


def draw_screen(view: DraftosaurusView, width: int, height: int) -> RenderableType:
    seat = view["seat"]
    if view["over"]:
        layouts = _endings(view, width)
    elif seat is None or not view["moves"]:
        layouts = _for_a_spectator(view, width)
    else:
        layouts = _for_a_player(view, seat, width)
    return as_text(first_that_fits(layouts, width, height))


def _for_a_player(view: DraftosaurusView, seat: int, width: int) -> Iterator[Lines]:
    own, progress = OwnZoo(view, seat, width), _progress(view, width)
    rivals = [owner for owner in range(view["players"]) if owner != seat]
    counted, gap = _counted(view, [seat, *rivals], width), Text()
    columns = _side_by_side(view, rivals, width)
    labels = {number: move["label"] for number, move in enumerate(view["moves"], 1)}
    names = _other_moves(view)
    moves = aligned([[name, Text(labels[number])] for number, name in names.items()], 2)
    zoo: Lines = []
    for detail in _DETAILS:
        if zoo := own.lines(detail):
            yield [*progress, gap, *counted, gap, *columns, gap, *zoo, *moves]
            yield [*progress, *counted, *columns, gap, *zoo, *moves]
            if width >= _WIDE:
                yield [*progress, *columns, gap, *zoo, *moves]
            yield [*progress, gap, *counted, gap, *zoo, *moves]
            yield [*progress, *counted, gap, *zoo, *moves]
            yield [*progress, *counted, *zoo, *moves]
            yield [*progress, *_counted(view, rivals, width), *zoo, *moves]
    yield [*progress, *_scores(view, width), *zoo, *moves]
    zoo = own.lines(Detail("", effects=False))
    yield [*progress, *_scores(view, width), *zoo, *flowed(names.values(), width)]


def _for_a_spectator(view: DraftosaurusView, width: int) -> Iterator[Lines]:
    progress, everybody = _progress(view, width), list(range(view["players"]))
    for zoos in _zoos(view, everybody, width):
        yield [*progress, Text(), *zoos]
        yield [*progress, *zoos]
    yield [*progress, *_counted(view, everybody, width)]


def _endings(view: DraftosaurusView, width: int) -> Iterator[Lines]:
    assert view["result"] is not None
    sheet = (view["score_sheet"], names_of(view), view["scores"], view["result"]["winners"])
    in_full = [line for line in rendered([score_sheet(*sheet)], width) if line]
    short = short_sheet(view, width)
    for zoos in _zoos(view, list(range(view["players"])), width):
        yield [*zoos, Text(), *in_full]
        yield [*zoos, Text(), *short]
    yield in_full
    yield short


def _progress(view: DraftosaurusView, width: int) -> Lines:
    """The turn, the die and the discards."""
    turn = f"round {view['round']} of {view['rounds']}, turn {view['turn']} of {view['turns']}."
    parts = [Text.assemble((titled(view["season"]), "bold"), f", {turn}")]
    if die := view["die"]:
        face = (DIE_ASKS_FOR[die["face"]], "bold yellow")
        parts.append(Text.assemble(f"{names_of(view)[die['roller']]} rolled ", face, "."))
    if view["discards"]:
        parts.append(Text.assemble("Discarded: ", tally(Counter(view["discards"]))))
    return flowed(parts, width, " ")


def _name(view: DraftosaurusView, owner: int) -> Text:
    side = side_of(view, owner)
    return Text.assemble((names_of(view)[owner], "bold"), (f" ({side})" if side else "", "dim"))


def _counted(view: DraftosaurusView, owners: list[int], width: int) -> Lines:
    """A line for each zoo, with its score and its species, and any hand that is known."""
    rows = []
    for owner in owners:
        zoo, hand = view["zoos"][owner], view["hands"][owner]["dinosaurs"]
        summer = view["scores"][owner] - zoo["score"]
        is_in_the_grid = owner == view["seat"] and view["stage"] == "placing"
        holds = Text.assemble(("holds ", "dim"), tally(Counter(hand))) if hand else Text()
        rows.append(
            [
                _name(view, owner),
                Text.assemble((str(view["scores"][owner]), "bold"), (" pts", "dim")),
                Text(f"({summer} in summer)" if summer else "", "dim"),
                tally(census(zoo)),
                Text() if is_in_the_grid else holds,
                Text("free of the die" if zoo["free_of_the_die"] else "", "dim"),
            ]
        )
    choices = ((0, 1, 2, 3, 4, 5), (0, 1, 3, 4), (0, 1, 3))
    tables = (aligned([[row[n] for n in kept] for row in rows], 2, right=[1]) for kept in choices)
    return first_that_fits(tables, width, len(rows))


def _scores(view: DraftosaurusView, width: int) -> Lines:
    names = names_of(view)
    scores = (
        Text.assemble(f"{names[n]}: ", (str(s), "bold")) for n, s in enumerate(view["scores"])
    )
    return flowed(scores, width, "   ")


def _zoos(view: DraftosaurusView, owners: list[int], width: int) -> Iterator[Lines]:
    """Some zoos in full: first side by side, and then one after another."""
    yield _side_by_side(view, owners, width)
    names = names_of(view)
    yield rendered((part for n in owners for part in zoo_in_brief(view, n, names[n])), width)


def _side_by_side(view: DraftosaurusView, owners: list[int], width: int) -> Lines:
    board = view["board"]
    places = [("", ""), *((pen["name"], key) for key, pen in board["pens"].items())]
    places.append(("River", "river"))
    places += [(segment["name"], key) for key, segment in board["marina"].items()]
    places += [("Aviary", "aviary")] if board["aviary"] else []
    rows: list[list[Text]] = [[] for _ in places]
    for owner in owners:
        zoo = view["zoos"][owner]
        cells = [(_name(view, owner), str(view["scores"][owner]))]
        cells += [(pen_herd(board["pens"][k], p), pen_points(p)) for k, p in zoo["pens"].items()]
        cells.append((tally(Counter(zoo["river"]["dinosaurs"])), str(zoo["river"]["points"])))
        for segment in zoo["marina"].values():
            cells.append((tally({"plesiosaur": segment["plesiosaurs"]}), str(segment["points"])))
        if perches := zoo["aviary"].values():
            landed = tally({"pterodactyl": sum(perch["taken"] for perch in perches)})
            cells.append((landed, str(sum(perch["points"] for perch in perches))))
        for row, (herd, points) in zip(rows, cells, strict=True):
            row += [Text("│", "dim"), herd, Text(points if herd else "", "bold")]
    zoos = aligned(rows, right=range(2, len(rows[0]), 3))
    margins = ([Text(place, "dim") for place in kind] for kind in zip(*places, strict=True))
    return first_that_fits((side_by_side([each, zoos], 1) for each in margins), width, len(zoos))


def _other_moves(view: DraftosaurusView) -> dict[int, Text]:
    """The moves that place nothing, which are swims and discards, by their numbers."""
    return {
        number: Text.assemble((f"{number}) ", "bold cyan"), (move["name"], "cyan"))
        for number, move in enumerate(view["moves"], 1)
        if move["verb"] != "place"
    }
