"""The numbered moves, with their warnings, and the short menu for settling a card by hand."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from gamenight.common.text import counted
from gamenight.games.drop_bears.view.types import (
    ByHandView,
    DropBearsMove,
    DropBearsView,
    HandStepView,
)
from gamenight.games.drop_bears.view.warnings import warning_sentences

WARNING = "bold red"
_NAME_COLUMNS = 24
_GAP = "  "
_ENDINGS = {"done": "done: it is settled", "pass": "pass: let the next player settle it"}


def draw_moves(view: DropBearsView) -> RenderableType:
    """The moves, under the wording of any card that is being settled by hand."""
    question, by_hand = view["question"], view["by_hand"]
    assert question is not None
    parts: list[RenderableType] = []
    if "menu" in question:  # its prompt has just given the wording
        parts += _menu(view, question["menu"])
    else:
        parts += [wording_by_hand(by_hand)] if by_hand else []
        parts.append(_list(view["moves"]))
    if example := last_part(view):
        tip = f"To take one back, type undo and its name, as in: undo {example}"
        parts.append(Text(tip, "dim"))
    return Group(*parts)


def wording_by_hand(by_hand: ByHandView) -> Text:
    power, left = by_hand["power"], counted(by_hand["steps_left"], "step")
    return Text.assemble(
        (f"{power['name']}: ", "bold yellow"),
        (power["rules"], "yellow"),
        (f" ({left} left)", "dim"),
    )


def last_part(view: DropBearsView) -> str:
    """One of the tokens or cards that have been put into a program or a trade, if any has."""
    question, turn = view["question"], view["turn"]
    assert question is not None
    if question["kind"] == "program" and turn and turn["program"]:
        return turn["program"][-1].lower()
    if question["kind"] == "propose":
        return next((card.lower() for side in question["sides"] for card in side["gives"]), "")
    return ""


def _list(moves: list[DropBearsMove]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="bold", no_wrap=True)
    table.add_column(style="cyan", max_width=_NAME_COLUMNS, overflow="fold")
    table.add_column(overflow="fold")
    for number, move in enumerate(moves, 1):
        label = Text(move["label"])
        label.highlight_words(warning_sentences(move["risks"]), WARNING)
        table.add_row(f"{number:>2}", Text(move["name"]), label)
    return table


def _menu(view: DropBearsView, steps: list[HandStepView]) -> Iterator[RenderableType]:
    """A row for each group of steps, and then the warning of each step that has one."""
    numbers = {move["name"]: number for number, move in enumerate(view["moves"], 1)}
    table = Table.grid(padding=(0, 1))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column()
    for group, members in groupby(steps, key=lambda step: step["group"]):
        table.add_row(group, _Choices([(numbers[each["move"]], each["text"]) for each in members]))
    endings = [(numbers[name], text) for name, text in _ENDINGS.items() if name in numbers]
    table.add_row("Finish", _Choices(endings))
    yield table
    for number, move in enumerate(view["moves"], 1):
        if warnings := warning_sentences(move["risks"]):
            yield Text(f"If you choose {number}: {' '.join(warnings)}", WARNING)


class _Choices:
    """Numbered choices, as many to a line as fit whole."""

    def __init__(self, choices: list[tuple[int, str]]) -> None:
        self._choices = [Text.assemble((f"[{n}]", "bold"), f" {text}") for n, text in choices]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line, *rest = (choice.copy() for choice in self._choices)
        for choice in rest:
            if line.cell_len + len(_GAP) + choice.cell_len > options.max_width:
                yield line
                line = choice
            else:
                line.append(_GAP).append(choice)
        yield line
