"""Your zoo on the fixed screen, with each placement's number and points beside its place."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, Species
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.terminal.boards import upstream_of
from gamenight.games.draftosaurus.terminal.move_grid import move_cell
from gamenight.games.draftosaurus.terminal.pieces import dinosaur, so_many, tally
from gamenight.games.draftosaurus.terminal.zoos import pen_herd, pen_points, perch_herd
from gamenight.games.draftosaurus.view.boards import SIDE_NAMES, ZONE_NAMES
from gamenight.games.draftosaurus.view.types import DraftosaurusView, PlacementView
from gamenight.hooks.lines import Lines, aligned, clipped, flowed, widest, wrapped

_OPENS = "*"
_MOST_FOR_A_REASON = 36  # columns that are kept free to say why a pen is closed
_SHORTEST_HERD = 7
_LONGEST_ID = 14


class Detail(NamedTuple):
    """How much is said about each place."""

    rules: str  # "beside" its name, "below" it, or ""
    sides: bool = False  # where each pen lies, which the die asks about
    expansions_as_rows: bool = False
    effects: bool = True  # what a landing in the Aviary does, beyond its points


class _Row(NamedTuple):
    name: str
    key: str = ""
    rule: str = ""
    lies: str = ""
    herd: Text = Text()
    points: str = ""
    moves: Text = Text()
    note: Text = Text()  # in place of the moves, or after them


class OwnZoo:
    """Lays out one seat's zoo, at any level of detail."""

    def __init__(self, view: DraftosaurusView, seat: int, width: int) -> None:
        self._view, self._width = view, width
        self._zoo, self._board = view["zoos"][seat], view["board"]
        self._summer = view["scores"][seat] - self._zoo["score"]
        self._hand = Counter(view["hands"][seat]["dinosaurs"] or [])
        self._numbers = {move["name"]: n for n, move in enumerate(view["moves"], 1)}
        self._on_land = [each for each in view["placements"] if each["part"] != "aviary"]
        self._landings = {p["place"]: p for p in view["placements"] if p["part"] == "aviary"}
        self._land_rows = list(self._pens_and_river())

    def lines(self, detail: Detail) -> Lines:
        """The zoo, or nothing if the screen is too narrow for its rules."""
        rows = self._land_rows
        if detail.expansions_as_rows:
            rows = [*rows, *self._marina_rows(), *self._aviary_rows()]
        lines = self._grid(rows, detail)
        if not lines:
            return []
        if not detail.expansions_as_rows:
            lines += flowed(self._marina_in_brief(), self._width, indent=2)
            lines += flowed(self._aviary_in_brief(detail.effects), self._width, indent=2)
        return lines + flowed(self._bridges(), self._width, " ", indent=2)

    # The grid

    def _pens_and_river(self) -> Iterator[_Row]:
        zoo, closed = self._zoo, self._view["closed"]
        heading, *cells = self._cells()
        spaces: dict[str, list[tuple[int | None, Text]]] = {}
        for (place, space), line in zip(self._spaces(), cells, strict=True):
            spaces.setdefault(place, []).append((space, line))
        score = f"{self._summer}+{zoo['score']}" if self._summer else str(zoo["score"])
        yield _Row("Your zoo", points=score, moves=heading)
        for key, printed in self._board["pens"].items():
            pen = zoo["pens"][key]
            herd = pen_herd(printed, pen)
            if printed["rule"] in ("same", "pairs", "any"):  # where the order means nothing
                herd = tally(Counter(each for each in pen["dinosaurs"] if each))
            (space, moves), *others = spaces.get(key, [(None, Text())])
            suffix = f" {space}" if space else ""
            yield _Row(
                printed["name"] + suffix,
                key + suffix,
                printed["wording"] or printed["text"],
                f"{ZONE_NAMES[printed['zone']]}, {SIDE_NAMES[printed['side']]}",
                herd,
                pen_points(pen) if herd else "",
                moves,
                Text(closed.get(key, ""), "dim"),
            )
            for space, moves in others:
                yield _Row(f"{printed['name']} {space}", f"{key} {space}", moves=moves)
        herd = tally(Counter(zoo["river"]["dinosaurs"]))
        points = str(zoo["river"]["points"]) if herd else ""
        moves = spaces.get("river", [(None, Text())])[0][1]
        yield _Row("River", "river", f"anything: {RIVER_POINTS} each", "", herd, points, moves)

    def _spaces(self) -> list[tuple[str, int | None]]:
        spaces = {(each["place"], each["space"]) for each in self._on_land}
        return sorted(spaces, key=lambda space: (space[0], space[1] or 0))

    def _cells(self) -> Lines:
        """The species on offer, and under them a line of moves for each open space."""
        offered = {placement["species"] for placement in self._on_land}
        columns = [species for species in SPECIES_IDS if species in offered]
        cells = {(p["place"], p["space"], p["species"]): self._cell(p) for p in self._on_land}
        rows = [
            [cells.get((place, space, species), Text("  -", "dim")) for species in columns]
            for place, space in self._spaces()
        ]
        return aligned([[self._column_heading(species) for species in columns], *rows], gap=2)

    def _column_heading(self, species: Species) -> Text:
        is_from_the_hand = self._view["stage"] == "placing"
        opens = any(each["opens"] for each in self._on_land if each["species"] == species)
        heading = so_many(species, self._hand[species] if is_from_the_hand else 1)
        heading.append(_OPENS if opens else "").stylize("bold")
        return heading

    def _cell(self, placement: PlacementView) -> Text:
        cell = move_cell(placement, self._numbers)
        if placement["gain"]:
            cell.stylize("green" if placement["gain"] > 0 else "red", cell.plain.index(" "))
        is_short = self._numbers[placement["move"]] < 10 <= len(self._numbers)
        return Text.assemble(" " if is_short else "", cell)

    def _grid(self, rows: list[_Row], detail: Detail) -> Lines:
        """Places go by their names, or by their ids if the moves leave too little room."""
        moves = widest(row.moves for row in rows)
        reasons = min(widest(row.note for row in self._land_rows), _MOST_FOR_A_REASON)
        room = self._width - max(moves, reasons) - 2
        left = self._places(rows, detail, by_name=True)
        if widest(line for _, line in left) > room and detail.rules != "beside":
            left = self._places(rows, detail, by_name=False)
        if (excess := widest(line for _, line in left) - room) > 0:
            if detail.rules == "beside":
                return []
            herds = max(widest(row.herd for row in rows) - excess, _SHORTEST_HERD)
            left = self._places(rows, detail, by_name=False, herds=herds)
        column = widest(line for _, line in left) + 2
        lines = []
        for row, place in left:
            line = Text.assemble(place, " " * (column - place.cell_len))
            if row:
                line.append_text(row.moves).append(" " if row.moves else "")
                if row.note and line.cell_len < self._width:
                    line.append_text(clipped(row.note, self._width - line.cell_len))
            line.rstrip()
            lines.append(line)
            if row and row.rule and row.key != "river" and detail.rules == "below":
                lies = f" ({row.lies})" if row.lies and detail.sides else ""
                lines += wrapped(Text(f"  {row.rule}{lies}", "dim"), self._width, 2)
        return lines

    def _places(
        self, rows: list[_Row], detail: Detail, by_name: bool, herds: int = 0
    ) -> list[tuple[_Row | None, Text]]:
        """What stands to the left of the moves. A herd wider than `herds` takes further lines."""
        is_beside = detail.rules == "beside"
        owners: list[_Row | None] = []
        table = []
        for row in rows:
            name = Text(row.name) if by_name or not row.key else clipped(Text(row.key), _LONGEST_ID)
            name.stylize("bold" if row is rows[0] else "dim" if row.note and not row.moves else "")
            first, *rest = _broken(row.herd, herds) if herds else [row.herd]
            rule = Text(" ".join(row.rule.split()) if is_beside else "", "dim")
            lies = Text(row.lies if is_beside and detail.sides else "", "dim")
            table.append([name, lies, rule, first, Text(row.points, "bold")])
            table += [[Text(), Text(), Text(), more] for more in rest]
            owners += [row, *(None for _ in rest)]
        return list(zip(owners, aligned(table, 2 if by_name else 1, right=[4]), strict=True))

    # The expansions

    def _marina_rows(self) -> Iterator[_Row]:
        for key, segment in self._board["marina"].items():
            here = self._zoo["marina"][key]
            herd = tally({"plesiosaur": here["plesiosaurs"]})
            way_in = f"{self._openers(key).plain} from {upstream_of(self._board, segment)}"
            rule = segment["wording"] or f"{segment['points']} each; by {way_in}"
            points = str(here["points"]) if herd else ""
            yield _Row(segment["name"], key, rule, "Marina", herd, points)

    def _openers(self, key: str) -> Text:
        return Text("/").join(map(dinosaur, self._board["marina"][key]["bridge_species"]))

    def _marina_in_brief(self) -> Iterator[Text]:
        """Such as `Marina: -Ste> Lagoon(5) Ple×2`, naming the water upstream where it forks."""
        lead, previous = Text("Marina:", "bold"), None
        for key, segment in self._board["marina"].items():
            follows = segment["after"] == previous
            herd = tally({"plesiosaur": self._zoo["marina"][key]["plesiosaurs"]})
            yield Text.assemble(
                Text.assemble(lead, " ") if previous is None else "",
                "" if follows else f"{upstream_of(self._board, segment)} ",
                ("-", "dim"),
                self._openers(key),
                ("->", "dim"),
                f" {segment['name']}",
                (f" ({segment['points']})", "dim"),
                Text.assemble(" ", herd) if herd else "",
            )
            previous = key

    def _space_rule(self, key: str) -> str:
        space, egg = self._board["aviary"][key], self._zoo["eggs"].get(key)
        return (space["wording"] or space["text"]) + (f" ({dinosaur(egg).plain})" if egg else "")

    def _aviary_rows(self) -> Iterator[_Row]:
        for key, space in self._board["aviary"].items():
            perch, landing = self._zoo["aviary"][key], self._landings.get(key)
            row = _Row(
                space["name"],
                key,
                self._space_rule(key),
                f"mountain {space['mountain']}",
                perch_herd(perch["taken"]),
                str(perch["points"]) if perch["taken"] else "",
                note=Text("" if perch["open"] else "not open yet", "dim"),
            )
            if landing:
                moves = Text.assemble(self._cell(landing), " ", dinosaur("pterodactyl"))
                more = (effect for effect in landing["effects"] if effect != space["text"])
                row = row._replace(moves=moves, note=Text("; ".join(more)))
            yield row

    def _aviary_in_brief(self, with_effects: bool) -> Iterator[Text]:
        """The spaces that are taken or open, and then each landing with what it does."""
        spaces, perches = self._board["aviary"], self._zoo["aviary"]
        states = {
            key: "taken" if perch["taken"] else "open" if perch["open"] else "closed"
            for key, perch in perches.items()
            if key not in self._landings
        }
        if spaces:
            yield Text("Aviary:", "bold")
        order = ("taken", "open", "closed")
        in_order = sorted(states, key=lambda key: order.index(states[key]))
        for state, keys in groupby(in_order, states.get):
            names = [spaces[key]["name"] for key in keys]
            if state == "taken":
                points = sum(perch["points"] for perch in perches.values())
                yield Text.assemble(dinosaur("pterodactyl"), f" on {', '.join(names)} ({points}).")
            elif state == "open":
                yield Text(f"Open: {', '.join(names)}.")
            else:
                yield Text(f"{len(names)} closed.", "dim")
        for key, landing in self._landings.items():
            is_told = with_effects and landing["effects"]
            effects = f": {'; '.join(landing['effects'])}." if is_told else ""
            cell = move_cell(landing, self._numbers)
            yield Text.assemble(cell, f" {spaces[key]['name']}", (effects, "dim"))

    def _bridges(self) -> Iterator[Text]:
        opens = {each["species"]: each["opens"] for each in self._on_land if each["opens"]}
        for number, (species, to) in enumerate(opens.items()):
            lead = "" if number else f"{_OPENS} Opens a bridge: "
            end = "." if number == len(opens) - 1 else ","
            name = self._board["marina"][to]["name"]
            yield Text.assemble(lead, dinosaur(species), f" to {name}{end}")


def _broken(herd: Text, width: int) -> Lines:
    """A herd on several lines. A pyramid breaks between its rows."""
    parts, gap = (herd.split("/"), "/") if "/" in herd.plain else (herd.split(" "), " ")
    return flowed(parts, width, gap) or [Text()]
