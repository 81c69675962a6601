"""Risks and harm in words: who is hurt, who panics, faints or dies, and whether all is lost."""

from collections import defaultdict

from gamenight.common.text import capitalised, counted, listed
from gamenight.games.drop_bears.pack.words import so_many
from gamenight.games.drop_bears.rules import attacks
from gamenight.games.drop_bears.view.types import (
    AttackCause,
    Certainty,
    DropBearsRisk,
    FateKind,
    Harm,
)

FATE_VERBS: dict[FateKind, str] = {"panic": "panic", "fainting": "faint", "death": "die"}
CAUSES: dict[int, AttackCause] = {
    attacks.ON_ITS_TILE: "same-tile",
    attacks.SPLASHED: "splash",
    attacks.PANICKED_ONTO_IT: "panic",
}
CAUSE_WORDS: dict[AttackCause, str] = {
    "prey": "its prey",
    "same-tile": "on its tile",
    "splash": "on a tile nearby",
    "panic": "who panicked onto it",
}
_WARNINGS: dict[Certainty, str] = {
    "sure": "{who} {be} sure to {verb}.",
    "unless-prevented": "{who} will {verb} unless somebody prevents it.",
    "unless-calmed": "{who} will {verb} unless their Heart Rate comes down first.",
}
_LOSSES: dict[Certainty, str] = {
    "sure": "You are sure to lose the game.",
    "unless-prevented": "You will lose the game unless somebody prevents it.",
}


def harm_text(harm: Harm) -> str:
    """Harm in a few words, such as `2 wounds and +1 HR`."""
    parts = [counted(harm["wounds"], "wound")] if harm["wounds"] else []
    if harm["hr"]:
        parts.append(f"{harm['hr']:+} HR")
    return listed(parts) or "no harm"


def damage_sentences(risks: list[DropBearsRisk]) -> list[str]:
    """The harm that a move brings. Those who are hurt alike share a sentence."""
    suffered: dict[str, list[str]] = defaultdict(list)
    for risk in risks:
        if risk["kind"] == "hr":
            suffered[risk["who"]].append(f"gain {risk['amount']} HR")
        elif risk["kind"] == "wounds":
            suffered[risk["who"]].append(f"take {counted(risk['amount'], 'wound')}")
        elif risk["kind"] == "attack-dice":
            suffered[risk["who"]].append(f"face {so_many(risk['amount'], 'Attack die')}")
    victims: dict[str, list[str]] = defaultdict(list)
    for who, harms in suffered.items():
        victims[listed(harms)].append(who)
    return [
        f"{listed(who)} will {'each ' if len(who) > 1 else ''}{harms}."
        for harms, who in victims.items()
    ]


def warning_sentences(risks: list[DropBearsRisk]) -> list[str]:
    """Every skip, panic, fainting, death and loss among a move's risks."""
    skips, losses = [], []
    doomed: dict[tuple[FateKind, Certainty], list[str]] = defaultdict(list)
    for risk in risks:
        if risk["kind"] == "skip":
            skips.append(f"{capitalised(risk['token'])} will be skipped, because {risk['why']}.")
        elif risk["kind"] == "loss":
            losses.append(_LOSSES[risk["certainty"]])
        elif risk["kind"] == "panic" or risk["kind"] == "fainting" or risk["kind"] == "death":
            doomed[risk["kind"], risk["certainty"]].append(risk["who"])
    fates = [
        _WARNINGS[certainty].format(
            who=listed(who), be="are" if len(who) > 1 else "is", verb=FATE_VERBS[kind]
        )
        for (kind, certainty), who in doomed.items()
    ]
    return skips + fates + losses
