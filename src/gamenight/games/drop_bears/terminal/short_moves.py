"""The moves in as few lines as they are given. A cost or a grave warning is never left out."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from gamenight.common.text import capitalised, counted, listed
from gamenight.games.drop_bears.pack.card_text import attack_dice_text
from gamenight.games.drop_bears.terminal.components import cards_in_sight, icons_in_words
from gamenight.games.drop_bears.terminal.framing import Framing
from gamenight.games.drop_bears.terminal.moves import WARNING
from gamenight.games.drop_bears.view.names import LETTERS
from gamenight.games.drop_bears.view.types import (
    DropBearsMove,
    DropBearsRisk,
    DropBearsView,
    PowerView,
    campers_in_play,
)
from gamenight.games.drop_bears.view.warnings import (
    FATE_VERBS,
    damage_sentences,
    warning_sentences,
)
from gamenight.hooks.lines import (
    Lines,
    aligned,
    clipped,
    cut_short,
    flowed,
    side_by_side,
    widest,
    wrapped,
)

_HARM = "yellow"
_LONGEST_NAME = 26
_GISTS = {
    "scout": "Step onto a known tile or a new one.",
    "run": "Go further, but terrain wounds you.",
    "search": "Draw from this tile's Search icon.",
    "explore": "Draw a new tile, and go onto it.",
    "reroll": "The new result stands.",
    "trade": "Swap cards with another Camper.",
    "end": "End your turn.",
}


def grave_risks(view: DropBearsView, risks: list[DropBearsRisk]) -> list[Text]:
    """Each loss, death, fainting, panic and skip in a word or two, in capitals if it is sure."""
    tags = []
    for risk in risks:
        if risk["kind"] == "skip":
            tags.append(f"skips {risk['token']}")
        elif risk["kind"] == "loss":
            tags.insert(0, "SURE TO LOSE" if risk["certainty"] == "sure" else "set to lose")
        elif risk["kind"] == "panic" or risk["kind"] == "fainting" or risk["kind"] == "death":
            verb = FATE_VERBS[risk["kind"]]
            fate = f"SURE TO {verb.upper()}" if risk["certainty"] == "sure" else f"set to {verb}"
            tags.append(_whose(view, risk["who"]) + fate)
    return [Text(tag, WARNING) for tag in dict.fromkeys(tags)]


def _lesser_risks(view: DropBearsView, risks: list[DropBearsRisk]) -> Iterator[Text]:
    signs = {bear["name"]: f"B{number}" for number, bear in enumerate(view["bears"], 1)}
    for risk in risks:
        if risk["kind"] == "hr":
            yield Text(f"{_whose(view, risk['who'])}+{risk['amount']} HR", _HARM)
        elif risk["kind"] == "wounds":
            yield Text(f"{_whose(view, risk['who'])}+{counted(risk['amount'], 'wound')}", _HARM)
        elif risk["kind"] == "attack-dice":
            yield Text(_whose(view, risk["who"]) + attack_dice_text(risk["amount"]), _HARM)
        elif risk["kind"] == "in-reach":
            bears = " ".join(signs.get(name, name) for name in risk["bears"])
            yield Text(f"{bears} in reach", _HARM)


def _whose(view: DropBearsView, name: str) -> str:
    """The sign of a Camper to put before a risk. The one who decides needs none."""
    for place, camper in campers_in_play(view).items():
        if camper["name"] == name:
            return "" if place == view["deciding"] else f"@{place + 1} "
    return f"{name} "


def _bracketed(tags: list[Text]) -> Text:
    return Text.assemble("[", Text(", ").join(tags), "]") if tags else Text()


def _spaced(*parts: Text) -> Text:
    return Text(" ").join(filter(None, parts))


def _powers(powers: list[PowerView]) -> str:
    """An ability's forms. All their names come first, since the end may be cut."""
    names = listed((power["name"] for power in powers), "or")
    return f"{names}. {' Or: '.join(power['rules'] for power in powers)}"


class _Entry(NamedTuple):
    move: DropBearsMove
    number: Text
    cost: Text
    grave: list[Text]
    tags: Text


class ShortMoves:
    """Lays out one decision's moves, from whole labels down to bare names."""

    def __init__(self, view: DropBearsView, framing: Framing, width: int) -> None:
        self._view, self._framing, self._width = view, framing, width
        self._entries = [self._entry(number, move) for number, move in enumerate(view["moves"], 1)]

    def _entry(self, number: int, move: DropBearsMove) -> _Entry:
        question, grave = self._view["question"], grave_risks(self._view, move["risks"])
        points = question.get("reroll_cost", 0) if question and move["verb"] == "reroll" else 0
        cost = f"{move['ap']} AP" if "ap" in move else f"{points} SP" if points else ""
        tags = _bracketed([*grave, *_lesser_risks(self._view, move["risks"])])
        return _Entry(move, Text(f"{number})", "bold cyan"), Text(cost), grave, tags)

    def lines(self, comfortable: int, most: int) -> Lines:
        """In `comfortable` lines if that leaves one for each move, and in `most` if at all."""
        if not self._entries:
            return []
        if self._view["question"] and "menu" in self._view["question"]:
            layouts = [self._menu(in_full=True), self._menu(in_full=False)]
        elif len(whole := self._whole_labels()) <= comfortable:
            return whole
        else:
            layouts = [self._a_line_each(comfortable), *map(self._in_columns, (True, False))]
            layouts.append(self._names())
        return next((each for each in layouts if len(each) <= most), min(layouts, key=len))

    def _heads(self, with_costs: bool) -> tuple[Lines, int]:
        """Each move's number and name, marked if it is dangerous, and the column after them."""
        heads = aligned(
            [
                [
                    Text.assemble(("!" if each.grave else "", WARNING), each.number),
                    clipped(Text(each.move["name"], "cyan"), _LONGEST_NAME),
                    each.cost if with_costs else Text(),
                ]
                for each in self._entries
            ],
            right=[0],
        )
        return heads, widest(heads) + 2

    def _joined(self, heads: Lines, column: int, texts: list[Lines]) -> Lines:
        lines = []
        for head, (first, *rest) in zip(heads, texts, strict=True):
            lines.append(Text.assemble(head, " " * (column - head.cell_len), first))
            lines += [Text.assemble(" " * column, line) for line in rest]
        return lines

    def _label(self, move: DropBearsMove) -> Text:
        label = Text(move["label"])
        for sentences, style in ((damage_sentences, _HARM), (warning_sentences, WARNING)):
            if words := sentences(move["risks"]):
                label.highlight_words(words, style)
        return label

    def _whole_labels(self) -> Lines:
        heads, column = self._heads(with_costs=False)
        labels = [wrapped(self._label(each.move), self._width - column) for each in self._entries]
        return self._joined(heads, column, labels)

    def _a_line_each(self, height: int) -> Lines:
        """The risks in short, and then what the move does. Spare lines go first to cards."""
        heads, column = self._heads(with_costs=True)
        room = self._width - column
        texts = [wrapped(_spaced(each.tags, self._gist(each.move)), room) for each in self._entries]
        allowed = [len(wrapped(_spaced(each.tags, Text("…")), room)) for each in self._entries]
        is_routine = [each.move["verb"] in _GISTS for each in self._entries]
        while sum(allowed) < height:
            wanting = [n for n, text in enumerate(texts) if len(text) > allowed[n]]
            if not wanting:
                break
            allowed[min(wanting, key=lambda n: (is_routine[n], allowed[n], len(texts[n])))] += 1
        cut = [cut_short(text, most, room) for text, most in zip(texts, allowed, strict=True)]
        return self._joined(heads, column, cut)

    def _chip(self, entry: _Entry, words: str, all_risks: bool = False) -> Text:
        tags = entry.tags if all_risks else _bracketed(entry.grave)
        return _spaced(entry.number, Text(words, "cyan"), entry.cost, tags)

    def _in_columns(self, all_risks: bool) -> Lines:
        chips = [self._chip(each, each.move["name"], all_risks) for each in self._entries]
        margin = self._entries[-1].number.cell_len
        chips = [
            Text.assemble(" " * (margin - each.number.cell_len), chip)
            for each, chip in zip(self._entries, chips, strict=True)
        ]
        for rows in range(-(-len(chips) * min(map(len, chips)) // self._width), len(chips)):
            columns = [chips[start : start + rows] for start in range(0, len(chips), rows)]
            if sum(widest(column) + 2 for column in columns) - 2 <= self._width:
                return side_by_side(columns)
        return [line for chip in chips for line in wrapped(chip, self._width, margin + 1)]

    def _names(self) -> Lines:
        """Running text, where moves that share a verb say it once."""
        chips = []
        for verb, group in groupby(self._entries, lambda each: each.move["verb"]):
            for number, each in enumerate(group):
                words = [verb if number == 0 else "", each.move["target"] or ""]
                chips.append(self._chip(each, " ".join(words).strip()))
        return flowed(chips, self._width)

    def _menu(self, in_full: bool) -> Lines:
        """The steps for settling a card by hand, in their groups."""
        assert self._view["question"] is not None
        steps = {step["move"]: step for step in self._view["question"]["menu"]}

        def group_of(entry: _Entry) -> str:
            return steps[entry.move["name"]]["group"] if entry.move["name"] in steps else "Finish"

        def words(move: DropBearsMove) -> str:
            if in_full and move["name"] in steps:
                return steps[move["name"]]["text"]
            return move["target"] or move["name"]

        groups = [
            [Text(f"{group}:", "bold"), *(self._chip(each, words(each.move)) for each in entries)]
            for group, entries in groupby(sorted(self._entries, key=_ends_it), group_of)
        ]
        if in_full:
            return [line for group in groups for line in flowed(group, self._width, indent=2)]
        chips = (chip for lead, first, *rest in groups for chip in (_spaced(lead, first), *rest))
        return flowed(chips, self._width)

    def _gist(self, move: DropBearsMove) -> Text:
        """What a move does, without what its name, its cost and its risks say already."""
        view, verb, target = self._view, move["verb"], move["target"] or ""
        actor = campers_in_play(view).get(view["deciding"] or 0)
        spot = self._framing.spot_named(move)
        tile = view["revealed"] if verb == "place" else spot and self._framing.tiles.get(spot)
        if tile:
            return Text(f"{tile['name']}: {icons_in_words(tile)}.")
        if verb in ("play", "discard", "give", "take") and target in cards_in_sight(view):
            return Text(cards_in_sight(view)[target]["rules"])
        if verb == "ability" and actor and (target or len(actor["abilities"]) == 1):
            return Text(_powers(actor["abilities"][LETTERS.index(target) if target else 0]))
        if "power" in move:
            return Text(_powers([move["power"]]))
        if why := [risk["why"] for risk in move["risks"] if risk["kind"] == "skip"]:
            return Text(f"{capitalised(why[-1])}.")
        if verb in ("rest", "heal"):
            relief = move["relief"]
            does = (
                f"Lower HR by {relief}."
                if verb == "rest"
                else f"Remove {counted(relief, 'wound')}."
            )
            return Text(does if relief else "It does nothing now.")
        here = self._framing.tiles[self._framing.centre]
        if verb == "endeavour" and here["values"]:
            return Text(f"Work on {' '.join(map(str, here['values']))}, for {here['reward']}.")
        return Text(_GISTS.get(verb, move["label"]))


def _ends_it(entry: _Entry) -> bool:
    return entry.move["verb"] != "hand"


def dangerous_first_steps(view: DropBearsView, width: int) -> Lines:
    """The warnings that a player would miss by typing a whole move, such as `scout n`."""
    ways: dict[str, list[str]] = {}
    for action, first in view["ways"].items():
        for step in first["steps"] if first["is_asked"] else []:
            if tags := grave_risks(view, step["risks"]):
                typed = f"{action} {step['target'] or step['name']}"
                ways.setdefault(_bracketed(tags).plain, []).append(typed)
    items = (
        Text.assemble(("! ", WARNING), ", ".join(w), " ", (t, WARNING)) for t, w in ways.items()
    )
    return flowed(items, width)
