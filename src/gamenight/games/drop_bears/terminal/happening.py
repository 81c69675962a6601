"""What is going on just now: an attack, the dice, the coming harm and the Companion's program."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from gamenight.common.text import capitalised, listed
from gamenight.games.drop_bears.pack.card_text import attack_dice_text
from gamenight.games.drop_bears.terminal.moves import WARNING, wording_by_hand
from gamenight.games.drop_bears.view.types import (
    AttackCause,
    AttackView,
    DropBearsView,
    FateKind,
)
from gamenight.games.drop_bears.view.warnings import harm_text, warning_sentences

_CAUSES: dict[AttackCause, str] = {
    "prey": "its prey",
    "same-tile": "on its tile",
    "splash": "within the attack's range",
    "panic": "ran into it",
}
_FATES: dict[FateKind, str] = {"panic": "panics", "fainting": "faints", "death": "dies"}


def draw_what_is_happening(view: DropBearsView) -> Iterator[RenderableType]:
    if attack := view["attack"]:
        yield Text()
        yield attack_line(view, attack)
        for ability in attack["abilities"]:
            yield Padding.indent(Text(f"{ability['name']}. {ability['rules']}"), 3)
    yield from (Padding.indent(line, 3 if attack else 0) for line in dice_and_harm(view))
    yield from program_lines(view)
    if view["by_hand"] and not view["moves"]:  # whoever settles it has it above the menu
        yield wording_by_hand(view["by_hand"])


def _name(view: DropBearsView, place: int) -> str:
    return view["campers"][place]["name"] or "nobody"


def attack_line(view: DropBearsView, attack: AttackView) -> Text:
    def why(cause: AttackCause) -> str:
        has_a_reason = cause == "prey" and attack["reason"]
        return f"{_CAUSES[cause]}: {attack['reason']}" if has_a_reason else _CAUSES[cause]

    victims = [f"{_name(view, each['camper'])} ({why(each['why'])})" for each in attack["victims"]]
    return Text.assemble(
        (f"{view['bears'][attack['bear']]['name']} attacks", "bold red"),
        f" {listed(victims) or 'nobody'}, with {attack_dice_text(attack['dice'])}.",
    )


def dice_and_harm(view: DropBearsView) -> Iterator[Text]:
    question = view["question"]
    if question is None:
        return
    if view["dice"] and view["roll"] and view["roll"]["purpose"] in ("attack", "hostile"):
        faces = [str(face) for face in view["dice"]]
        if meanings := question.get("meanings"):
            faces = [f"{face} ({harm_text(it)})" for face, it in zip(faces, meanings, strict=True)]
        yield Text(f"Dice: {', '.join(faces)}.")
    if view["moves"] and question["kind"] in ("react", "reroll"):
        return  # the prompt gives the totals
    for victim in question["coming"]:
        line = Text(f"As things stand, {_name(view, victim['camper'])} takes {harm_text(victim)}")
        if victim["fate"]:
            line.append(f", and {_FATES[victim['fate']]}", WARNING)
        yield line.append(".")


def program_lines(view: DropBearsView) -> Iterator[RenderableType]:
    turn, question = view["turn"], view["question"]
    if not (turn and turn["program"]):
        return
    is_being_laid = question is not None and question["kind"] == "program"
    skips = question.get("skips", []) if question else []
    skipped = {skip["place"] for skip in skips}
    tokens = [
        capitalised(token) + (" (skipped)" if place in skipped else "")
        for place, token in enumerate(turn["program"])
    ]
    lead = "Program" if is_being_laid else "Still to come in the program"
    yield Text.assemble((f"{lead}: ", "bold"), " > ".join(tokens))
    if not view["moves"]:  # or else the prompt says why
        for sentence in warning_sentences(list(skips)):
            yield Padding.indent(Text(sentence, WARNING), 3)
