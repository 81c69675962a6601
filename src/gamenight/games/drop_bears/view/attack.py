"""The attack that is under way: which Bear, whom, and why."""

from gamenight.common.text import listed
from gamenight.games.drop_bears.pack.words import so_many
from gamenight.games.drop_bears.rules import attacks, dice, timings
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NOBODY
from gamenight.games.drop_bears.view.moves import power_view
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.sources import pending_step
from gamenight.games.drop_bears.view.types import AttackCause, AttackView
from gamenight.games.drop_bears.view.warnings import CAUSE_WORDS, CAUSES

# The steps that are pending from a Bear's arrival until its damage has landed.
_PARTS = (attacks.Attack, attacks.PressTheAttack, attacks.RollAttack, attacks.UseBearAbility)


def attack_view(night: Night, names: DropBearsNames) -> AttackView | None:
    """The attack of a Bear that has reached its victims, until its damage has landed."""
    hunt, hit = night.hunt, attacks.victims(night)
    if hit == 0 or not any(isinstance(pending_step(step), _PARTS) for step in night.stack):
        return None
    is_rolled = night.roll.purpose == dice.FOR_ATTACK
    late = night.bears[hunt.bear].profile.abilities if night.is_late() else []
    return {
        "bear": hunt.bear,
        "victims": [
            {"camper": camper.number, "why": _cause(night, camper)}
            for camper in night.campers
            if camper.is_in(night.roll.affected if is_rolled else hit)
        ],
        "reason": reason_text(night, names),
        "dice": night.roll.dice if is_rolled else attacks.dice_in_attack(night),
        "abilities": [
            power_view(power)
            for power in late
            if power.timing in timings.IN_AN_ATTACK or power.timing is timings.PASSIVE
        ],
    }


def reason_text(night: Night, names: DropBearsNames) -> str | None:
    """Why the Bear that is acting picked its prey, if it has picked any."""
    hunt = night.hunt
    if hunt.bear == NOBODY or hunt.prey == NOBODY:
        return None
    return names.reason(night.bears[hunt.bear].profile.number, hunt.reason)


def _cause(night: Night, camper: Camper) -> AttackCause:
    cause = CAUSES[attacks.why_hit(night, camper)]
    return "prey" if cause == "same-tile" and camper.number == night.hunt.prey else cause


def attack_sentences(night: Night, names: DropBearsNames, with_dice: bool = True) -> list[str]:
    """Whom the attack hits, and why each of them. It is empty if there is no attack."""
    attack = attack_view(night, names)
    if attack is None:
        return []
    victims: dict[AttackCause, list[str]] = {"prey": [], "panic": [], "same-tile": [], "splash": []}
    for victim in attack["victims"]:
        victims[victim["why"]].append(names.of(night.campers[victim["camper"]]))
    bear = names.of_bear(night.bears[attack["bear"]])
    strength = f" with {so_many(attack['dice'], 'Attack die')}" if with_dice else ""
    sentences: list[str] = []
    for cause, who in victims.items():
        if who:
            why = attack["reason"] if cause == "prey" else CAUSE_WORDS[cause]
            start = "It also hits" if sentences else f"{bear} attacks"
            sentences.append(f"{start} {listed(who)} ({why}){'' if sentences else strength}.")
    return sentences
