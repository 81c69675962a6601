"""What a reaction window is about: what is about to happen or has just happened, and why."""

from gamenight.common.text import capitalised, counted, listed, with_an_article
from gamenight.engine.bit_sets import contains, has_several
from gamenight.games.drop_bears.pack.words import ICON_NAMES
from gamenight.games.drop_bears.rules import dice, terms, timings
from gamenight.games.drop_bears.rules.reactions import ReactionWindow
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NO_TILE, NOBODY
from gamenight.games.drop_bears.view.attack import attack_sentences, reason_text
from gamenight.games.drop_bears.view.coming import coming_harm
from gamenight.games.drop_bears.view.foresight import Foresight, foresee
from gamenight.games.drop_bears.view.log import face_names
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, DropBearsNames
from gamenight.games.drop_bears.view.warnings import FATE_VERBS, harm_text

_ACTIONS_DONE = ("Scouted", "Run", "Rested", "Searched", "made an Endeavour", "Healed")
# By timing. The windows of a roll, of damage and of an attack have more to tell, further down.
SITUATIONS = {
    "before-turn": "The turn of {who} is about to begin.",
    "after-turn": "The turn of {who} is over.",
    "before-campers-phase": "The Campers' phase is about to begin.",
    "before-bears-phase": "The Bears are about to hunt.",
    "after-bears-phase": "The Bears' phase is over.",
    "before-dawn": "The sun is about to rise.",
    **{f"before-{action}": f"{{who}} is about to {action.title()}." for action in terms.ACTIONS},
    **{
        f"after-{action}": f"{{who}} has {done}."
        for action, done in zip(terms.ACTIONS, _ACTIONS_DONE, strict=True)
    },
    "before-placing": "{who} is about to draw a tile.",
    "after-placing": "{who} has laid {tile}.",
    "before-entering": "{who} is about to enter {tile}.",
    "after-entering": "{who} has entered {tile}.",
    "before-hazard": "{who} is about to meet {icons} at {tile}.",
    "after-hazard": "{who} has met {icons} at {tile}.",
    "after-drawing": "{who} has drawn {card}.",
    "after-discarding": "{who} has discarded {card}.",
    "after-playing": "{who} has played {card}.",
    "after-ability": "{who} has used an ability.",
    "after-trade": "{who} {has} traded.",
    "after-failure": "{who} has failed an Endeavour.",
    "after-covering": "{who} has covered the {amount} at {tile}.",
    "after-completion": "{who} {has} finished the Endeavour at {tile}.",
    "after-waking": "{who} has woken a Camper at {tile}.",
    "after-escape": "{who} has escaped from {bear}.",
    "before-wounds": "{who} is about to take {wounds}.",
    "after-wounds": "{who} has taken {wounds}.",
    "before-hr": "{who} is about to gain {amount} HR.",
    "after-hr": "{who} has gained {amount} HR.",
    "before-healing": "{who} is about to remove {wounds}.",
    "after-healing": "{who} has removed {wounds}.",
    "before-calming": "{who} is about to lose {amount} HR.",
    "after-calming": "{who} has lost {amount} HR.",
    "after-points": "{who} has earned {points}.",
    "before-panic": "{who} is about to panic, with a Heart Rate in the red.",
    "after-panic": "{who} has panicked.",
    "before-fainting": "{who} is about to faint, with a Heart Rate at the end of its track.",
    "after-fainting": "{who} has fallen unconscious at {tile}.",
    "before-death": "{who} is about to die of wounds.",
    "after-death": "{who} has died at {tile}.",
    "after-spawn": "{who} has arrived as a new Camper.",
    "before-bear-spawn": "A new Bear is about to appear in the trees.",
    "after-bear-spawn": "{bear} has appeared.",
    "before-activation": "{bear} is about to act.",
    "after-activation": "{bear} has acted.",
    "bear-targeted": "{bear} has picked {who}: {reason}.",
    "before-drop": "{bear} is about to drop on {who}.",
    "on-drop": "{bear} has dropped on {who}.",
    "before-bear-entering": "{bear} is about to enter {tile}.",
    "after-bear-entering": "{bear} has entered {tile}.",
    "before-eating": "{bear} is about to eat an unconscious Camper at {tile}.",
    "after-eating": "{bear} has eaten an unconscious Camper at {tile}.",
    "after-attack": "{bear} has attacked {who}.",
    "after-retreat": "{bear} has gone back to the trees.",
}
_SAYS_ITS_FATE = {
    timings.PANIC.before: "panic",
    timings.FAINTING.before: "fainting",
    timings.DEATH.before: "death",
}


def situation(night: Night, names: DropBearsNames, window: ReactionWindow) -> list[str]:
    """What a Camper may react to, and what comes of it if nobody does."""
    timing = window.timing
    if timing is timings.ROLL.after:
        return after_a_roll(night, names)
    ahead = foresee(night)
    if timing is timings.ATTACK.before:
        told = attack_sentences(night, names)
    elif timing is timings.DAMAGE.before:
        told = attack_sentences(night, names) + _totals(night, names, ahead)
        told = told or [f"{_campers(night, names, window.involved)} will be harmed."]
    else:
        told = [capitalised(SITUATIONS[timing.name].format(**_blanks(night, names, window)))]
    return told + _if_nobody_acts(names, ahead, window)


def after_a_roll(night: Night, names: DropBearsNames) -> list[str]:
    """What the dice on the table mean."""
    roll, ahead = night.roll, foresee(night)
    fates = _if_nobody_acts(names, ahead, None)
    if roll.is_d6():
        return [_d6(night, names), *fates]
    faces = listed(map(with_an_article, face_names(roll.faces, roll.dice))) or "nothing"
    shows = "The die shows" if roll.dice == 1 else "The dice show"
    if roll.purpose == dice.FOR_ATTACK:
        cause = attack_sentences(night, names, with_dice=False)
    else:
        cause = [f"Attack dice are rolled against {_campers(night, names, roll.affected)}."]
    return [*cause, f"{shows} {faces}.", *_totals(night, names, ahead), *fates]


def _d6(night: Night, names: DropBearsNames) -> str:
    roll = night.roll
    if roll.is_a_test() and roll.purpose == dice.FOR_EFFECT and roll.needed <= 0:
        return f"The die shows {roll.pips()}."
    if roll.is_a_test():
        outcome = "succeeds" if roll.succeeds() else "fails"
        return (
            f"The die shows {roll.pips()}, which {outcome}: it needs {max(roll.needed, 1)} or more."
        )
    mover, way = night.first_of(roll.affected), DIRECTION_NAMES[roll.faces]
    moves = "run" if roll.purpose == dice.FOR_PANIC else "set out"
    onto = night.map.beside(mover.tile, roll.faces)
    if onto != NO_TILE:
        bear = ", where there is a Bear" if night.has_bear(onto) else ""
        return f"{names.of(mover)} will {moves} {way}, onto {names.tiles[onto]}{bear}."
    if night.map.tiles_left():
        return f"{names.of(mover)} will {moves} {way}, onto a new tile."
    return f"{names.of(mover)} will stay put, because there is no tile to the {way}."


def _totals(night: Night, names: DropBearsNames, ahead: Foresight) -> list[str]:
    """What each victim is about to suffer. Those who are hurt alike share a sentence."""
    victims: dict[str, list[str]] = {}
    for total in coming_harm(night, ahead):
        victims.setdefault(harm_text(total), []).append(names.of(night.campers[total["camper"]]))
    return [
        f"{listed(who)} will {'each ' if len(who) > 1 else ''}suffer {harm}."
        for harm, who in victims.items()
    ]


def _if_nobody_acts(
    names: DropBearsNames, ahead: Foresight, window: ReactionWindow | None
) -> list[str]:
    doomed: dict[str, list[str]] = {}
    for fate in ahead.fates:
        is_said = window is not None and _SAYS_ITS_FATE.get(window.timing) == fate.kind
        if not is_said:
            doomed.setdefault(FATE_VERBS[fate.kind], []).append(names.profiles[fate.profile])
    clauses = [f"{listed(who)} will {verb}" for verb, who in doomed.items()]
    if ahead.loss:
        clauses.append("you will lose the game")
    return [f"As things stand, {', and '.join(clauses)}."] if clauses else []


def _campers(night: Night, names: DropBearsNames, campers: int) -> str:
    """A set of Campers by name. One who has just died or fainted is still among them."""
    return listed(names.of(each) for each in night.campers if contains(campers, each.number))


def _blanks(night: Night, names: DropBearsNames, window: ReactionWindow) -> dict[str, object]:
    moment, timing = window.moment, window.timing
    is_everybody = window.involved == EVERYBODY
    blanks: dict[str, object] = {
        "who": "the Campers" if is_everybody else _campers(night, names, window.involved),
        "has": "have" if is_everybody or has_several(window.involved) else "has",
        "bear": "a Bear" if moment.bear == NOBODY else names.of_bear(night.bears[moment.bear]),
        "tile": "a tile" if moment.tile == NO_TILE else names.tiles[moment.tile],
        "amount": moment.amount,
        "wounds": counted(moment.amount, "wound"),
        "points": counted(moment.amount, "Survival Point"),
    }
    if timing in (timings.HAZARD.before, timings.HAZARD.after):
        blanks["icons"] = counted(moment.amount, f"{ICON_NAMES[terms.ICONS[moment.subject]]} icon")
    elif timing in (timings.DRAWING.after, timings.DISCARDING.after, timings.PLAYING.after):
        blanks["card"] = names.cards[moment.subject]
    elif timing is timings.TARGETING.before:
        blanks["reason"] = reason_text(night, names)
    return blanks
