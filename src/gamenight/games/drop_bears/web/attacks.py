"""The report of each attack: which Bear, whom, why, its dice, and what each victim suffers.

The attack that is under way comes from the view. Those that are over come from the log's data.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from gamenight.games.drop_bears.pack.words import FaceName
from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.view.types import (
    AttackView,
    DropBearsLogLine,
    DropBearsView,
    FateKind,
    Harm,
)
from gamenight.games.drop_bears.view.warnings import CAUSE_WORDS, harm_text
from gamenight.games.drop_bears.web.touches import FATE_WORDS, portrait

_FATES: dict[str, FateKind] = {
    events.PANICKED: "panic",
    events.FAINTED: "fainting",
    events.DIED: "death",
}
_OPENINGS = (events.TARGETED, events.ATTACKED, events.FOUND_NOBODY)
_CLOSINGS = (events.PHASE_BEGAN, events.DAWNED)


class VictimRow(NamedTuple):
    """One Camper in an attack."""

    name: str
    why: str
    outcome: str  # empty until it is known
    fate: str


class AttackReport(NamedTuple):
    """One attack, or a Bear that found nobody."""

    art: str
    title: str
    victims: tuple[VictimRow, ...] = ()
    faces: tuple[FaceName, ...] = ()
    abilities: tuple[str, ...] = ()


@dataclass
class _Victim:
    why: str
    harm: Harm | None = None  # until the dice are rolled
    fate: FateKind | None = None
    has_escaped: bool = False


@dataclass
class _Attack:
    """What the log has told of one attack so far."""

    bear: str
    last_step: int
    found_nobody: bool = False
    has_begun: bool = False
    has_landed: bool = False
    victims: dict[str, _Victim] = field(default_factory=dict)
    faces: list[FaceName] | None = None
    abilities: list[str] = field(default_factory=list)

    def read(self, line: DropBearsLogLine) -> None:
        kind, actor = line["kind"], line["actor"] or ""
        victim = self.victims.get(actor)
        if kind in _FATES and victim and victim.harm is not None:
            victim.fate = _FATES[kind]
        elif self.has_landed:
            return
        elif kind == events.TARGETED:
            self.victims = {actor: _Victim(line["why"] or "")}
        elif kind == events.HIT:
            self.victims.setdefault(actor, _Victim(line["why"] or "")).harm = Harm(wounds=0, hr=0)
        elif kind == events.ESCAPED:
            self.victims.setdefault(actor, _Victim(CAUSE_WORDS["same-tile"])).has_escaped = True
        elif kind == events.BEAR_ABILITY and line["power"] and line["bear"] == self.bear:
            self.abilities.append(line["power"])
        elif line["faces"] is not None and any(v.harm is not None for v in self.victims.values()):
            if self.faces is None or kind != events.ROLLED:
                self.faces = line["faces"]
        elif kind in (events.WOUNDS, events.HR) and victim and victim.harm is not None:
            victim.harm["wounds" if kind == events.WOUNDS else "hr"] += max(line["amount"] or 0, 0)
        elif kind not in (events.ATTACKED, events.FOUND_NOBODY, events.TO_TREES):
            self.has_landed = kind == events.SPAWNED
            return
        self.last_step = line["step"]
        self.has_landed = self.has_landed or kind == events.PANICKED


def reports(view: DropBearsView) -> list[AttackReport]:
    """The attacks of the latest move, and last the one that is under way. A scene has only one."""
    told, attack = _attacks_in(view["log"]), view["attack"]
    is_a_scene = not view["waiting"] and not view["over"]
    if attack:
        return [_under_way(view, attack, told[-1] if told and is_a_scene else None)]
    if is_a_scene:
        is_hunting = view["hunt"] is not None and view["log"][-1]["kind"] != events.TARGETED
        told = told[-1:] if is_hunting else []
    finished = (each for each in told if each.has_begun or each.found_nobody)
    return [_report(each) for each in finished if each.last_step == view["step"]]


def _attacks_in(log: list[DropBearsLogLine]) -> list[_Attack]:
    found: list[_Attack] = []
    latest: _Attack | None = None
    for line in log:
        kind, bear = line["kind"], line["bear"]
        if kind in _CLOSINGS:
            latest = None
        elif kind in _OPENINGS and bear:
            if latest is None or latest.has_begun or latest.found_nobody or latest.bear != bear:
                latest = _Attack(bear, line["step"])
                found.append(latest)
            latest.has_begun = kind == events.ATTACKED
            latest.found_nobody = kind == events.FOUND_NOBODY
        if latest:
            latest.read(line)
    return found


def _report(attack: _Attack) -> AttackReport:
    art = portrait("bear", attack.bear)
    if attack.found_nobody:
        return AttackReport(art, f"{attack.bear} finds nobody to hunt.")
    rows = tuple(
        VictimRow(name, victim.why, _outcome(victim), FATE_WORDS.get(victim.fate, ""))
        for name, victim in attack.victims.items()
    )
    faces, abilities = tuple(attack.faces or ()), tuple(dict.fromkeys(attack.abilities))
    return AttackReport(art, f"{attack.bear} attacked", rows, faces, abilities)


def _outcome(victim: _Victim) -> str:
    if victim.has_escaped:
        return "escaped"
    return "not hit" if victim.harm is None else harm_text(victim.harm)


def _under_way(view: DropBearsView, attack: AttackView, told: _Attack | None) -> AttackReport:
    """In a scene nobody is asked, so its totals are the harm that has landed so far."""
    bear, question = view["bears"][attack["bear"]]["name"], view["question"]
    is_rolled = view["roll"] is not None and view["roll"]["purpose"] == "attack"
    coming = {each["camper"]: each for each in question["coming"]} if question and is_rolled else {}
    rows: dict[str, VictimRow] = {}
    for victim in attack["victims"]:
        name, total = view["campers"][victim["camper"]]["name"] or "", coming.get(victim["camper"])
        why = (attack["reason"] if victim["why"] == "prey" else None) or CAUSE_WORDS[victim["why"]]
        outcome, fate = (harm_text(total), FATE_WORDS.get(total["fate"], "")) if total else ("", "")
        rows[name] = VictimRow(name, why, outcome, fate)
    for name, hit in told.victims.items() if told and told.bear == bear and is_rolled else ():
        if hit.harm and any(hit.harm.values()):
            rows[name] = VictimRow(name, hit.why, harm_text(hit.harm), FATE_WORDS.get(hit.fate, ""))
    strength = (
        "" if is_rolled else f" with {attack['dice']} {'die' if attack['dice'] == 1 else 'dice'}"
    )
    abilities = tuple(each["name"] for each in attack["abilities"])
    return AttackReport(
        portrait("bear", bear), f"{bear} attacks{strength}", tuple(rows.values()), (), abilities
    )
