"""The Campers' and the Bears' figures, beside the Map on the fixed screen."""

from collections.abc import Iterator

from rich.text import Text

from gamenight.games.drop_bears.terminal.components import escapes, picks, vacancy, whose_hand
from gamenight.games.drop_bears.terminal.framing import Framing
from gamenight.games.drop_bears.terminal.hexes import bearing, distance
from gamenight.games.drop_bears.terminal.moves import WARNING
from gamenight.games.drop_bears.view.lasting import lasting_text
from gamenight.games.drop_bears.view.types import CamperView, DropBearsView, LastingView
from gamenight.hooks.lines import Lines, aligned, clipped, cut_short, wrapped

NARROWEST = 41
_WIDE = 56  # from here on there is room to name each figure's tile
_MARGIN = 4


class Figures:
    """A line for each figure, and notes under them for as long as there is room."""

    def __init__(self, view: DropBearsView, framing: Framing, width: int) -> None:
        self._view, self._framing, self._width = view, framing, width
        self._longest_name = 12 + max(width - NARROWEST, 0) // 4
        self.campers = [_cropped(line, width) for line in self._campers()]
        self.bears = [_cropped(line, width) for line in self._bears()]
        self.height = len(self.campers) + len(self.bears)

    def lines(self, height: int) -> Lines:
        rows = [[line] for line in (*self.campers, *self.bears)]
        spare = height - len(rows)
        for notes in self._notes():
            room = self._width - _MARGIN
            drawn = {row: wrapped(note, room) for row, note in notes.items() if note}
            if sum(map(len, drawn.values())) > spare >= len(drawn):
                most = spare // len(drawn)
                drawn = {row: cut_short(lines, most, room) for row, lines in drawn.items()}
            if (needed := sum(map(len, drawn.values()))) <= spare:
                spare -= needed
                for row, lines in drawn.items():
                    rows[row] += [Text.assemble(" " * _MARGIN, line) for line in lines]
        if spare > 0 and self.bears:
            rows.insert(len(self.campers), [Text()])
        return [line for row in rows for line in row]

    def _notes(self) -> Iterator[dict[int, Text]]:
        """Each kind of note, the most useful first, by the line that it goes under."""
        view = self._view
        bears = dict(enumerate(view["bears"], len(self.campers)))
        campers = {n: c for n, c in enumerate(view["campers"], 1) if c["name"] is not None}
        yield {row: _effects(each["lasting"]) for row, each in campers.items()} | {
            row: _effects(each["lasting"]) for row, each in bears.items()
        }
        if view["over"]:
            return
        yield {row: Text(picks(bear), "dim") for row, bear in bears.items()}
        yield {row: Text(escapes(bear), "dim") for row, bear in bears.items()}
        others = {row: each for row, each in campers.items() if row - 1 != whose_hand(view)}
        yield {row: Text(", ".join(each["cards"]), "dim") for row, each in others.items()}
        powers = {
            row: [*([bear["drop"]] if bear["drop"] and not bear["tile"] else [])]
            + (bear["abilities"] if view["stage"] == "late" else [])
            for row, bear in bears.items()
        }
        yield {row: Text(" ".join(p["rules"] for p in each), "dim") for row, each in powers.items()}

    def _name(self, sign: str, name: str, style: str, has_effects: bool) -> Text:
        room = self._longest_name - (1 if has_effects else 0)
        mark = ("~" if has_effects else "", "yellow")
        return Text.assemble((f"{sign} ", style), clipped(Text(name, style), room), mark)

    def _where(self, tile: str | None) -> Text:
        """How far a figure is from whoever acts, and which way."""
        if tile is None:
            return Text("trees", "dim")
        framing = self._framing
        spot, centre = framing.spots[tile], framing.centre
        points = bearing(framing.tiles[centre], framing.tiles[spot]).split("-")
        way = "".join(point[:1] for point in points).upper()
        where = f"{distance(spot, centre):<2}{way}" if way else "here"
        return Text(f"{where:<4} {tile}" if self._width >= _WIDE else where, "dim")

    def _campers(self) -> Lines:
        view = self._view
        rows = [[Text(word, "dim") for word in ("", "Wounds", "HR", "SP", "Cards", "Away")]]
        for place, camper in enumerate(view["campers"]):
            if camper["name"] is not None:
                rows.append(self._camper(place, camper))
        heading, *lines = aligned(rows, right=(1, 2, 3, 4))
        standing = iter(lines)
        return [
            heading,
            *(
                Text(f" @{place + 1} {vacancy(each)}", "dim")
                if each["name"] is None
                else next(standing)
                for place, each in enumerate(view["campers"])
            ),
        ]

    def _camper(self, place: int, camper: CamperView) -> list[Text]:
        is_deciding = place == self._view["deciding"]
        sign, style = f"{'>' if is_deciding else ' '}@{place + 1}", "bold cyan"
        name = self._name(
            sign, camper["name"], style if is_deciding else "cyan", bool(camper["lasting"])
        )
        return [
            name,
            _track(camper["wounds"], camper["lethal_wounds"]),
            _track(camper["hr"], camper["panic_at"]),
            Text(str(camper["sp"])),
            Text("" if camper["is_companion"] else str(len(camper["cards"]))),
            self._where(camper["tile"]),
        ]

    def _bears(self) -> Lines:
        view = self._view
        attacker = view["attack"]["bear"] if view["attack"] else None
        rows = [
            [
                self._name(
                    f"{'!' if place == attacker else ' '}B{place + 1}",
                    bear["name"],
                    "bold red" if place == attacker else "red",
                    bool(bear["lasting"]),
                ),
                Text(f"reach {bear['reach']}, {_dice(bear['dice'])}"),
                self._where(bear["tile"]),
            ]
            for place, bear in enumerate(view["bears"])
        ]
        return aligned(rows, gap=2 if self._width > NARROWEST else 1)


def _cropped(line: Text, width: int) -> Text:
    line.truncate(width, overflow="ellipsis")
    return line


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def _track(level: int, limit: int) -> Text:
    """A track and the level at which it strikes, which stands out from one step before."""
    return Text(f"{level}/{limit}", WARNING if level >= limit - 1 else "")


def _effects(lasting: list[LastingView]) -> Text:
    return Text(" ".join(f"~ {lasting_text(effect)}" for effect in lasting), "yellow")
