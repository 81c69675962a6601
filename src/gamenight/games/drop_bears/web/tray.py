"""The tray under the map: actions, dice, the program, and a button for any other answer."""

from collections import Counter
from typing import NamedTuple

from gamenight.games.drop_bears.pack.words import FaceName
from gamenight.games.drop_bears.rules import events, terms
from gamenight.games.drop_bears.rules.actions import cost_of
from gamenight.games.drop_bears.rules.moves import PLAN_ABILITY
from gamenight.games.drop_bears.rules.questions import QuestionKind
from gamenight.games.drop_bears.view.log import token_name
from gamenight.games.drop_bears.view.names import ACTIONS, LETTERS
from gamenight.games.drop_bears.view.types import Action, DropBearsMove, DropBearsView, MoveVerb
from gamenight.games.drop_bears.web.cards import CardFace
from gamenight.games.drop_bears.web.touches import (
    Touch,
    ViewerMoves,
    is_in_reach,
    portrait,
    warning,
)

# For each action: what its button says that it does, and its help.
_ACTION_WORDS: dict[Action, tuple[str, str]] = {
    "scout": ("1 step", "step onto a tile beside you, or draw a new one"),
    "run": ("2 steps, +1\u00a0HR", "two steps, for +1 Heart Rate and any wounds from terrain"),
    "rest": ("HR -1", "calm down: -1 Heart Rate, doubled at a campfire"),
    "search": ("+1 card", "on a Search icon, draw a card"),
    "endeavour": ("Roll for a reward", "roll to cover a tile's value, or to wake a sleeper"),
    "heal": ("Wounds -1", "heal a wound"),
}
_INSTRUCTIONS: dict[QuestionKind, str] = {
    "walk": "Touch a lit hex to step there.",
    "place": "Touch a lit side to lay this tile there.",
    "discard": "Touch a lit card to discard it.",
    "pick": "Touch a card to take it.",
    "recover": "Touch a card to take it.",
    "propose": "Touch cards to add them to the trade.",
    "origin": "Your new Camper sets out from a lit tile.",
    "reorder": "Touch the tile that is to come next.",
    "react": "You may play a lit card now.",
}
_PASS_TITLES: dict[QuestionKind | None, str] = {
    "escape": "Stand firm",
    "reprieve": "Leave it",
    "propose": "Cancel",
    "answer": "Refuse",
    "pick": "Done",
}
_TITLES_AND_ART: dict[MoveVerb, tuple[str, str]] = {
    "escape": ("Escape", "run"),
    "reprieve": ("Take the Reprieve", "reprieve"),
    "accept": ("Accept", "trade"),
    "done": ("Offer the trade", "trade"),
}
_FACE_HELP: dict[FaceName, str] = {
    "blank": "a blank: no harm",
    "heart": "a heart: Heart Rate +1",
    "wound": "a wound",
    "critical": "a critical: two wounds",
}
# For each token of a program, by the view's name for it: its action or its ability's letter.
_TOKENS = {token_name(number): (action, "") for number, action in enumerate(terms.ACTIONS)} | {
    token_name(PLAN_ABILITY + number): ("", letter) for number, letter in enumerate(LETTERS)
}
_QUESTIONS_WITH_TARGETS = ("target", "trip", "partner", "endeavour", "origin")
_MOST_TILE_BUTTONS = 3  # with more tiles to choose among, they are touched on the map


class TrayButton(NamedTuple):
    """An action, or another answer to the question."""

    title: str
    effect: str
    touch: Touch
    art: str = ""
    classes: str = ""
    ap: int = 0
    warning: str = ""
    key: str = ""


class TrayDie(NamedTuple):
    """A die. Its key changes each time that it is thrown, which makes it tumble."""

    key: str
    face: FaceName | int
    touch: Touch


class ProgramToken(NamedTuple):
    """A token in the Companion's program. It has either an action or an ability's letter."""

    name: str
    key: str
    action: str
    letter: str


def actions(view: DropBearsView, moves: ViewerMoves) -> list[TrayButton]:
    """The buttons of a turn or a program. They stay in the tray, unlit, while others decide."""
    buttons = [_action(action, moves) for action in ACTIONS]
    if moves.kind == "program":
        unfinished = Touch("Run the program", why="it must spend both Action Points first")
        touch = moves.touch("done") or unfinished
        return [*buttons, TrayButton("Go!", "Run the program", touch, "run", "act go")]
    if view["players"] > 1:
        about = "Trade, for free: swap cards with a Camper on your tile."
        touch = moves.touch("trade") or moves.unplayable(about, "trade")
        buttons.append(TrayButton("Trade", "Free", touch, "trade", "act"))
    end = moves.find("end")
    touch = moves.touch("end") or moves.unplayable("End the turn.", "end")
    if end and is_in_reach(end["risks"]):
        return [*buttons, TrayButton("End turn", "A Bear can reach you", touch, "", "act go")]
    return [*buttons, TrayButton("End turn", "", touch, "moon", "act go")]


def _action(action: Action, moves: ViewerMoves) -> TrayButton:
    title, ap = action.title(), cost_of(ACTIONS.index(action))
    effect, about = _ACTION_WORDS[action]
    touch = moves.touch(action) or moves.unplayable(f"{title}, for {ap} AP: {about}.", action)
    move = moves.find(action)
    if move and "relief" in move:
        effect = f"{'HR' if action == 'rest' else 'Wounds'} -{move['relief']}"
    if action == "run" and action in moves.ways:
        touch = Touch(f"{touch.label} Then touch a hex.", pick=action)
    return TrayButton(
        title,
        effect,
        touch,
        art=action,
        classes="act",
        ap=0 if moves.kind == "free-action" else ap,
        warning=warning(move["risks"]) if move else "",
        key=f"token:{action}",
    )


def answers(moves: ViewerMoves, hand: list[CardFace]) -> list[TrayButton]:
    """A button for each move that has no piece, or whose piece may be out of sight.

    Call this last, when every other piece has taken its move.
    """
    buttons = []
    if moves.kind not in ("turn", "program"):
        playable = {card.touch.moves: card for card in hand if card.touch.moves}
        for card in playable.values():
            title = f"{card.verb} {card.name}"
            buttons.append(TrayButton(title, card.rules, card.touch, card.art, "echo"))
    for name, move in moves.offered.items():
        verb = move["verb"]
        if button := _target_button(move, moves):
            buttons.append(button)
        elif moves.kind == "free-action" and verb in ACTIONS:
            buttons.append(_action(verb, moves)._replace(classes=""))
        elif name not in moves.with_a_piece or verb == "escape":
            buttons.append(_plain_button(move, moves.kind))
    return buttons


def _target_button(move: DropBearsMove, moves: ViewerMoves) -> TrayButton | None:
    """The button for a move that chooses a Camper, a sleeper, a Bear or one of a few tiles."""
    name, label = move["target"], move["label"]
    if name is None or moves.kind not in _QUESTIONS_WITH_TARGETS:
        return None
    touch = Touch(label, move["name"])
    match move["verb"]:
        case "camper" | "bear" as kind:
            return TrayButton(name, label, touch, portrait(kind, name))
        case "wake":
            return TrayButton(f"Wake {name}", label, touch, portrait("camper", name))
    if sum(each["verb"] == "tile" for each in moves.offered.values()) > _MOST_TILE_BUTTONS:
        return None
    return TrayButton(name, "" if moves.kind == "target" else label, touch, "stack")


def _plain_button(move: DropBearsMove, kind: QuestionKind | None) -> TrayButton:
    verb, effect = move["verb"], move["label"]
    title, art = _TITLES_AND_ART.get(verb, (verb.title(), ""))
    if verb == "pass":
        title = _PASS_TITLES.get(kind, "Pass")
    elif verb == "combine":
        title, art = f"Make {move['target']}", "type-combination"
    elif "power" in move:
        title, effect = move["power"]["name"], move["power"]["rules"]
    elif verb == "option":
        title = f"Option {move['target']}"
    classes = "decline" if verb == "pass" else ""
    touch = Touch(move["label"], move["name"])
    return TrayButton(title, effect, touch, art, classes, warning=warning(move["risks"]))


def instruction(view: DropBearsView, moves: ViewerMoves) -> str:
    """A line that tells the viewer how to answer the question, if that needs saying."""
    question = moves.question
    if question is None:
        return ""
    if "power" in question:
        return f"{question['power']['name']}. {question['power']['rules']}"
    if "to" in question:
        return f"Touch a lit card to give it to {view['campers'][question['to']]['name']}."
    if any(move["verb"] == "reroll" for move in moves.offered.values()):
        return f"Touch a die to re-roll it, for {'free' if moves.kind == 'reroll' else '1 SP'}."
    return _INSTRUCTIONS.get(question["kind"], "")


def dice(view: DropBearsView, moves: ViewerMoves) -> list[TrayDie]:
    """The dice on the table. Touching one re-rolls it."""
    faces, roll = view["dice"], view["roll"]
    if not faces or not roll:
        return []
    throws = [
        line["step"] for line in view["log"] if line["kind"] in (events.ROLLED, events.ROLLED_D6)
    ]
    throw = f"{throws[-1]}-{throws.count(throws[-1])}" if throws else ""
    return [
        TrayDie(
            f"die-{throw}-{nth}-{is_rerolled:d}",
            faces[nth],
            _die_touch(faces[nth], is_rerolled, moves),
        )
        for nth, is_rerolled in enumerate(roll["rerolled"])
    ]


def _die_touch(face: FaceName | int, is_rerolled: bool, moves: ViewerMoves) -> Touch:
    about = f"A die showing {face if isinstance(face, int) else _FACE_HELP[face]}"
    if is_rerolled and moves.offered:
        return Touch(about, why="it has been re-rolled already")
    return moves.touch("reroll", None if isinstance(face, int) else face) or Touch(f"{about}.")


def program(view: DropBearsView) -> list[ProgramToken]:
    """The Companion's tokens that have still to be carried out."""
    tokens, seen = [], Counter[str]()
    for name in view["turn"]["program"] if view["turn"] else ():
        seen[name] += 1
        tokens.append(ProgramToken(name, f"slot:{name}:{seen[name]}", *_TOKENS[name]))
    return tokens
