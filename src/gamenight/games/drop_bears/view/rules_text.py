"""The part of the rules that depends on the pack in play."""

from collections import Counter

from gamenight.common.text import counted, listed, markdown_escaped
from gamenight.games.drop_bears.pack.schema import CompanionCard, DropBearsPack
from gamenight.games.drop_bears.pack.words import FACE_NAMES

_MARKER = "<!-- The section on the pack in play goes here. -->"


def rules_for(rules: str, pack: DropBearsPack) -> str:
    """The Markdown of rules.md, with a section on the pack in place of its marker."""
    facts = "\n".join(f"- {fact}" for fact in _facts(pack))
    return rules.replace(_MARKER, f"## In this pack\n\n{facts}")


def _facts(pack: DropBearsPack) -> list[str]:
    phases = list(enumerate(pack.board.phases(), 1))
    targets = (
        f"{target} SP with {counted(players, 'player')}"
        for players, target in enumerate(pack.board.targets, 1)
    )
    incomes = [f"{income} SP at phase {phase}" for phase, (income, _) in phases if income]
    arrivals = listed(f"{spawns} at phase {phase}" for phase, (_, spawns) in phases if spawns)
    faces = (counted(count, FACE_NAMES[face]) for face, count in Counter(pack.attack_die).items())
    companions = listed((markdown_escaped(each.name) for each in pack.companions), "or")
    return [
        f"The target is {listed(targets)}.",
        f"Every Camper gains {listed(incomes)}." if incomes else "The Campers have no income.",
        f"More Bears can arrive: {arrivals}." if arrivals else "No other Bear ever arrives.",
        f"An Attack die has {listed(faces)}.",
        f"The first tile is {markdown_escaped(pack.tiles[0].name)}.",
        f"A first game starts with the Bear {markdown_escaped(pack.bears[0].name)}.",
        f"A player who is alone takes {companions} as a Companion.",
        *map(_limits_of, pack.companions),
    ]


def _limits_of(companion: CompanionCard) -> str:
    wounds = counted(companion.lethal_wounds, "wound")
    return (
        f"The Companion {markdown_escaped(companion.name)} panics at HR {companion.panic_at}, "
        f"faints at HR {companion.faint_at} and dies at {wounds}."
    )
