"""The tray under the map: actions, dice, the program, and a button for any other answer."""

from typing import NamedTuple

from gamenight.common.text import listed
from gamenight.games.drop_bears.pack.words import FaceName
from gamenight.games.drop_bears.rules import events, terms
from gamenight.games.drop_bears.rules.actions import cost_of
from gamenight.games.drop_bears.rules.moves import PLAN_ABILITY
from gamenight.games.drop_bears.rules.questions import QuestionKind
from gamenight.games.drop_bears.view.log import token_name
from gamenight.games.drop_bears.view.names import ACTIONS, LETTERS, move_name
from gamenight.games.drop_bears.view.types import (
    Action,
    DropBearsMove,
    DropBearsView,
    Harm,
    MoveVerb,
)
from gamenight.games.drop_bears.view.warnings import harm_text, warning_sentences
from gamenight.games.drop_bears.web.cards import CardFace
from gamenight.games.drop_bears.web.touches import (
    Touch,
    ViewerMoves,
    is_in_reach,
    portrait,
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
    "propose": "Touch a card to put it into the trade, or to take it out.",
    "origin": "Your new Camper sets out from a lit tile.",
    "reorder": "Touch the tile that is to come next.",
    "move-card": "Touch a card to choose it.",
    "move-bear": "Touch a lit tile to move the Bear there.",
    "steer": "Touch the way to run.",
    "die": "Touch the die to turn.",
    "react": "You may play a lit card now.",
}
_PASS_TITLES: dict[QuestionKind | None, str] = {
    "escape": "Stand firm",
    "reprieve": "Leave it",
    "propose": "Cancel",
    "answer": "Refuse",
    "pick": "Done",
    "by-hand": "Pass it on",
    "prey": "Pass it on",
    "choose": "Done",
    "discard": "Keep them",
}
_TITLES_AND_ART: dict[MoveVerb, tuple[str, str]] = {
    "escape": ("Escape", "run"),
    "reprieve": ("Take the Reprieve", "reprieve"),
    "accept": ("Accept", "trade"),
    "done": ("Offer the trade", "trade"),
}
# For each token of a program, by the view's name for it: its action or its ability's letter.
_TOKENS = {token_name(number): (action, "") for number, action in enumerate(terms.ACTIONS)} | {
    token_name(PLAN_ABILITY + number): ("", letter) for number, letter in enumerate(LETTERS)
}
_QUESTIONS_WITH_TARGETS = (
    "target",
    "trip",
    "partner",
    "endeavour",
    "origin",
    "choose",
    "prey",
    "move-bear",
)
_MOST_TILE_BUTTONS = 3  # with more tiles to choose among, they are touched on the map


class TrayButton(NamedTuple):
    """An action, or another answer to the question."""

    title: str
    effect: str
    touch: Touch
    art: str = ""
    classes: str = ""
    ap: int = 0
    key: str = ""
    tip: str = ""  # the name by which a tip points at it


class TrayDie(NamedTuple):
    """A die. Its key changes each time that it is thrown, which makes it tumble."""

    key: str
    face: FaceName | int
    touch: Touch
    meaning: str = ""  # what it really does, where that is known


class ProgramToken(NamedTuple):
    """A token in the Companion's program. It has either an action or an ability's letter."""

    name: str
    key: str
    action: str
    letter: str
    touch: Touch
    is_skipped: bool


def actions(view: DropBearsView, moves: ViewerMoves) -> list[TrayButton]:
    """The buttons of a turn or a program. They stay in the tray, unlit, while others decide."""
    buttons = [_action(action, moves) for action in ACTIONS]
    if moves.kind == "program":
        if last_tokens(moves):
            return buttons
        touch = moves.touch("done") or Touch("Run the program", why=moves.refusals["done"])
        return [*buttons, TrayButton("Go!", "Run the program", touch, "run", "act go")]
    if view["players"] > 1:
        about = "Trade, for free: swap cards with a Camper on your tile."
        touch = moves.touch("trade") or moves.unplayable(about, "trade")
        buttons.append(TrayButton("Trade", "Free", touch, "trade", "act"))
    end = moves.find("end")
    touch = moves.touch("end") or moves.unplayable("End the turn.", "end")
    if end and is_in_reach(end["risks"]):
        return [*buttons, TrayButton("End turn", "A Bear can reach you", touch, "claw", "act go")]
    return [*buttons, TrayButton("End turn", "", touch, "moon", "act go")]


def last_tokens(moves: ViewerMoves) -> list[tuple[Action, Touch]]:
    """The actions that one touch can both lay and run. They stand in for an unlit Go button."""
    if moves.kind != "program" or moves.find("done"):
        return []
    return [
        (action, Touch(f"{move['label']} Then run the program.", f"{action}|done"))
        for action in ACTIONS
        if (move := moves.find(action)) and move["finishes"]
    ]


def _action(action: Action, moves: ViewerMoves) -> TrayButton:
    move = moves.find(action)
    title, ap = action.title(), move["ap"] if move else cost_of(ACTIONS.index(action))
    effect, about = _ACTION_WORDS[action]
    touch = moves.touch(action) or moves.unplayable(f"{title}, for {ap} AP: {about}.", action)
    if move and "relief" in move:
        track = "HR" if action == "rest" else "Wounds"
        effect = f"{track} -{move['relief']}" if move["relief"] else "No effect"
    elif move and action == "run":
        rise = next((risk["amount"] for risk in move["risks"] if risk["kind"] == "hr"), None)
        effect = effect if rise == 1 or moves.kind == "program" else f"+{rise or 0}\u00a0HR"
    if action == "run" and action in moves.ways:
        touch = Touch(f"{touch.label} Then touch a hex.", pick=action, warning=touch.warning)
    return TrayButton(title, effect, touch, action, "act", ap, key=f"token:{action}", tip=action)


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
            buttons.append(_action(verb, moves)._replace(classes="free"))
        elif name not in moves.with_a_piece or verb == "escape":
            buttons.append(_plain_button(move, moves))
    if moves.kind == "propose" and "done" in moves.refusals:
        title, art = _TITLES_AND_ART["done"]
        why = moves.refusals["done"]
        buttons.insert(0, TrayButton(title, f"Not yet: {why}.", Touch(title, why=why), art))
    return buttons


def _target_button(move: DropBearsMove, moves: ViewerMoves) -> TrayButton | None:
    """The button for a move that chooses a Camper, a sleeper, a Bear or one of a few tiles."""
    name, label = move["target"], move["label"]
    if name is None or moves.kind not in _QUESTIONS_WITH_TARGETS:
        return None
    match move["verb"]:
        case "camper" | "bear" as kind:
            return TrayButton(name, label, moves.touch_of(move), portrait(kind, name))
        case "wake":
            return TrayButton(f"Wake {name}", label, moves.touch_of(move), portrait("camper", name))
    if sum(each["verb"] == "tile" for each in moves.offered.values()) > _MOST_TILE_BUTTONS:
        return None
    return TrayButton(name, "" if moves.kind == "target" else label, moves.touch_of(move), "stack")


def _plain_button(move: DropBearsMove, moves: ViewerMoves) -> TrayButton:
    verb, effect, kind = move["verb"], move["label"], moves.kind
    title, art = _TITLES_AND_ART.get(verb, (verb.title(), ""))
    if verb == "pass":
        title = _PASS_TITLES.get(kind, "Pass")
    elif verb == "done" and kind == "by-hand":
        title, effect, art = "Finish", "", ""
    elif verb == "number":
        title = f"Turn to {move['target']}"
    elif verb == "combine":
        title, art = f"Make {move['target']}", portrait("combination", str(move["target"]))
    elif "power" in move:
        title, effect = move["power"]["name"], move["power"]["rules"]
    elif verb == "option":
        title = f"Option {move['target']}"
    classes = "decline" if verb == "pass" else "wordy" if "power" in move else ""
    return TrayButton(title, effect, moves.touch_of(move), art, classes, tip=verb)


def rules_asked_about(view: DropBearsView, moves: ViewerMoves) -> str:
    """The name and rules of the card or ability that puts the viewer's question, if one does."""
    question = moves.question
    if question is None or "power" not in question or view["by_hand"]:
        return ""
    return f"{question['power']['name']}. {question['power']['rules']}"


def instruction(view: DropBearsView, moves: ViewerMoves) -> str:
    """A line that tells the viewer how to answer the question, if that needs saying."""
    question = moves.question
    if question is None:
        return ""
    if "to" in question:
        return f"Touch a lit card to give it to {view['campers'][question['to']]['name']}."
    if any(move["verb"] == "reroll" for move in moves.offered.values()):
        cost = question.get("reroll_cost")
        return f"Touch a die to re-roll it, for {f'{cost} SP' if cost else 'free'}."
    return _INSTRUCTIONS.get(question["kind"], "")


def news(view: DropBearsView) -> str:
    """What the tray tells a viewer who is not being asked."""
    question = view["question"]
    if question and "sides" in question:
        names = [view["campers"][side["camper"]]["name"] for side in question["sides"]]
        gifts = [
            f"{name} would give {listed(side['gives'])}."
            for name, side in zip(names, question["sides"], strict=True)
            if side["gives"]
        ]
        doing = (
            "is building a trade with"
            if question["kind"] == "propose"
            else "has offered a trade to"
        )
        return " ".join([f"{names[0]} {doing} {names[1]}.", *gifts])
    return view["prompt"] if view["over"] or not view["log"] else view["log"][-1]["text"]


def skipped(view: DropBearsView) -> list[str]:
    """The tokens that will be skipped, or else those that the latest move did skip, and why."""
    if view["question"] and view["question"].get("skips"):
        return warning_sentences(list(view["question"]["skips"]))
    latest = (line for line in view["log"] if line["step"] == view["step"])
    return [line["text"] for line in latest if line["kind"] == events.SKIPPED]


def dice(view: DropBearsView, moves: ViewerMoves) -> list[TrayDie]:
    """The dice on the table. Touching one re-rolls it."""
    faces, roll = view["dice"], view["roll"]
    if not faces or not roll:
        return []
    throws = [
        line["step"] for line in view["log"] if line["kind"] in (events.ROLLED, events.ROLLED_D6)
    ]
    throw = f"{throws[-1]}-{throws.count(throws[-1])}" if throws else ""
    meanings = view["question"].get("meanings") if view["question"] else None
    return [
        TrayDie(
            f"die-{throw}-{nth}-{is_rerolled:d}",
            faces[nth],
            _die_touch(faces[nth], meanings[nth] if meanings else None, is_rerolled, moves),
            harm_text(meanings[nth]) if meanings else "",
        )
        for nth, is_rerolled in enumerate(roll["rerolled"])
    ]


def _die_touch(
    face: FaceName | int, meaning: Harm | None, is_rerolled: bool, moves: ViewerMoves
) -> Touch:
    target = None if isinstance(face, int) else face
    about = f"A die showing {f'a {target}' if target else face}"
    if meaning is not None:
        about += f", which does {harm_text(meaning)}"
    if touch := moves.touch("die", target):
        return touch
    if is_rerolled and moves.offered:
        return Touch(about, why="it has been re-rolled already")
    touch = moves.touch("reroll", target)
    return touch._replace(label=f"{about}. {touch.label}") if touch else Touch(f"{about}.")


def program(view: DropBearsView, moves: ViewerMoves) -> list[ProgramToken]:
    """The Companion's tokens still to be carried out. While they are laid, one can come off."""
    names = view["turn"]["program"] if view["turn"] else []
    skips = view["question"].get("skips", []) if view["question"] else []
    reasons = {skip["place"]: skip["why"] for skip in skips}
    tokens = []
    for place, name in enumerate(names):
        action, letter = _TOKENS[name]
        about = f"Token {place + 1}: {name}."
        if place in reasons:
            about += f" It will be skipped, because {reasons[place]}."
        touch = Touch(about)
        if moves.kind == "program":
            move, later = action or move_name("ability", letter), names[place + 1 :].count(name)
            touch = Touch(f"{about} Take it off.", withdraws=move, later=later)
        key = f"slot:{name}:{names[: place + 1].count(name)}"
        tokens.append(ProgramToken(name, key, action, letter, touch, place in reasons))
    return tokens
