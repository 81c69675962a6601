"""The tray under the map: actions, dice, the program, and a button for any other answer."""

from collections import Counter
from typing import NamedTuple

from gamenight.engine.view import View
from gamenight.games.drop_bears.web.cards import CardFace
from gamenight.games.drop_bears.web.touches import (
    Touch,
    ViewerMoves,
    capital,
    is_in_reach,
    portrait,
    slug,
    stopped,
    warning,
)

# The cost in Action Points, the effect in brief, and the help.
ACTIONS = {
    "scout": (1, "1 step", "step onto a tile beside you, or draw a new one"),
    "run": (1, "2 steps, +1\u00a0HR", "two steps, for +1 Heart Rate and any wounds from terrain"),
    "rest": (1, "HR -1", "calm down: -1 Heart Rate, doubled at a campfire"),
    "search": (1, "+1 card", "on a Search icon, draw a card"),
    "endeavour": (1, "Roll for a reward", "roll to cover a tile's value, or to wake a sleeper"),
    "heal": (2, "Wounds -1", "heal a wound"),
}
_HINTS = {
    "walk": "Touch a lit hex to step there.",
    "place": "Touch a lit side to lay this tile there.",
    "discard": "Touch a lit card to discard it.",
    "pick": "Touch a card to take it.",
    "recover": "Touch a card to take it.",
    "propose": "Touch cards to add them to the trade.",
    "origin": "Your new Camper sets out from a lit tile.",
    "reorder": "Touch the tile that is to come next.",
}
_PASSES = {
    "escape": "Stand firm",
    "reprieve": "Leave it",
    "propose": "Cancel",
    "answer": "Refuse",
    "pick": "Done",
}
_FACES = {
    "blank": "a blank: no harm",
    "heart": "a heart: Heart Rate +1",
    "wound": "a wound",
    "critical": "a critical: two wounds",
}
_MOST_TILE_BUTTONS = 3


class TrayButton(NamedTuple):
    title: str
    effect: str
    touch: Touch
    art: str = ""
    classes: str = ""
    ap: int = 0
    warning: str = ""
    key: str = ""


class TrayDie(NamedTuple):
    key: str
    face: str | int
    touch: Touch


def actions(view: View, choices: ViewerMoves) -> list[TrayButton]:
    """They stay in the tray, unlit, while others decide."""
    is_a_program = choices.kind == "program"
    buttons = [_action(name, choices) for name in ACTIONS]
    if is_a_program:
        unfinished = Touch("Run the program", why="it must spend both Action Points first")
        done = choices.take("done", "Run the program")
        return [*buttons, TrayButton("Go!", "Run the program", done or unfinished, "run", "act go")]
    if view["players"] > 1:
        about = "Trade, for free: swap cards with a Camper on your tile"
        touch = choices.take("trade", "Trade, for free") or choices.idle("trade", about)
        buttons.append(TrayButton("Trade", "Free", touch, "trade", "act"))
    label = choices.labels.get("end", "")
    touch = Touch(stopped(capital(label)), "end") if label else choices.idle("end", "End the turn")
    choices.placed.add("end")
    effect = "A Bear can reach you" * is_in_reach(label)
    return [*buttons, TrayButton("End turn", effect, touch, "" if effect else "moon", "act go")]


def _action(name: str, choices: ViewerMoves) -> TrayButton:
    ap, effect, about = ACTIONS[name]
    title, label = capital(name), choices.labels.get(name, "")
    touch = choices.take(name, f"Program {title}" if choices.kind == "program" else title)
    if touch and name in ("rest", "heal"):
        effect = label.partition(": ")[2]
    if touch and name == "run" and name in choices.ways:
        touch = Touch(f"{touch.label} Then touch a hex.", pick=name)
    touch = touch or choices.idle(name, f"{title}, for {ap} AP: {about}")
    ap *= choices.kind != "free-action"
    return TrayButton(title, effect, touch, name, "act", ap, warning(label), f"token:{name}")


def answers(view: View, choices: ViewerMoves, hand: list[CardFace]) -> list[TrayButton]:
    """Called last. Answers whose pieces may be out of sight are repeated here."""
    buttons = []
    if choices.kind not in ("turn", "program"):
        lit = {card.touch.moves: card for card in hand if card.touch.moves}
        for card in lit.values():
            title = f"{card.verb} {card.name}"
            buttons.append(TrayButton(title, card.rules, card.touch, card.art, "echo"))
    named = _targets(view, choices)
    for move, label in choices.labels.items():
        if move in named:
            name, art = named[move]
            if touch := choices.target(move.partition(" ")[0], name):
                is_aimed_at = choices.kind == "target" and move.startswith("tile ")
                title = f"Wake {name}" if move.startswith("wake ") else name
                buttons.append(TrayButton(title, "" if is_aimed_at else capital(label), touch, art))
        elif choices.kind == "free-action" and move in ACTIONS:
            buttons.append(_action(move, choices)._replace(classes=""))
        elif move not in choices.placed or move.startswith("escape"):
            buttons.append(_plain(view, move, label, choices.kind))
    return buttons


def _targets(view: View, choices: ViewerMoves) -> dict[str, tuple[str, str]]:
    """The name and the picture of each, by its move."""
    if choices.kind not in ("target", "trip", "partner", "endeavour", "origin"):
        return {}
    people = [each["name"] for each in view["campers"] + view["sleepers"] if each["name"]]
    found = {
        f"{verb} {slug(name)}": (name, portrait("camper", name))
        for name in people
        for verb in ("camper", "wake")
    }
    for bear in view["bears"]:
        found[f"bear {slug(bear['name'])}"] = bear["name"], portrait("bear", bear["name"])
    if sum(move.startswith("tile ") for move in choices.labels) <= _MOST_TILE_BUTTONS:
        found |= {f"tile {slug(tile['name'])}": (tile["name"], "stack") for tile in view["map"]}
    return found


def _plain(view: View, move: str, label: str, kind: str) -> TrayButton:
    verb, _, rest = move.partition(" ")
    wholes = {slug(name): name for name in view["combinations"]}
    title, art = {
        "pass": (_PASSES.get(kind, "Pass"), ""),
        "escape": ("Escape", "run"),
        "reprieve": ("Take the Reprieve", "reprieve"),
        "accept": ("Accept", "trade"),
        "done": ("Offer the trade", "trade"),
        "combine": (f"Make {wholes.get(rest)}", "type-combination"),
    }.get(verb, (capital(move), ""))
    if verb == "done":
        label = "the other Camper may accept or refuse"
    elif verb == "pass" and kind == "answer":
        label = "keep your cards"
    touch = Touch(stopped(f"{title}: {label}"), move)
    if verb == "option":
        title, _, label = capital(label).partition(". ")
    classes = "decline" if verb == "pass" else ""
    return TrayButton(title, capital(label), touch, art, classes, warning=warning(touch.label))


def hint(view: View, choices: ViewerMoves) -> str:
    question = view["question"]
    if choices.kind == "target":
        return f"{question['power']['name']}. {question['power']['rules']}"
    if choices.kind == "give":
        return f"Touch a lit card to give it to {view['campers'][question['to']]['name']}."
    if any(move.startswith("reroll") for move in choices.labels):
        return f"Touch a die to re-roll it, for {'free' if choices.kind == 'reroll' else '1 SP'}."
    if choices.kind == "react":
        return "You may play a lit card now."
    return _HINTS.get(choices.kind, "")


def dice(view: View, choices: ViewerMoves) -> list[TrayDie]:
    """A die's key changes when it is thrown, which makes it tumble."""
    if not view["dice"]:
        return []
    throws = [line["step"] for line in view["log"] if line["kind"] in ("rolled", "rolled-d6")]
    throw = f"{throws[-1]}-{throws.count(throws[-1])}" if throws else ""
    found = []
    for nth, (face, is_final) in enumerate(
        zip(view["dice"], view["roll"]["rerolled"], strict=True)
    ):
        move, shown = f"reroll {face}" if face in _FACES else "reroll", _FACES.get(face, face)
        touch = None if is_final else choices.take(move, f"Re-roll the {face}")
        why = "it has been re-rolled already" * (is_final and bool(choices.labels))
        idle = Touch(f"A die showing {shown}" + "." * (not why), why=why)
        found.append(TrayDie(f"die-{throw}-{nth}-{is_final:d}", face, touch or idle))
    return found


def program(view: View) -> list[tuple[str, str]]:
    """The Companion's tokens that are still to run, each with a key."""
    tokens, seen = [], Counter[str]()
    for token in view["turn"]["program"] if view["turn"] else ():
        seen[token] += 1
        tokens.append((token, f"slot:{token}:{seen[token]}"))
    return tokens
