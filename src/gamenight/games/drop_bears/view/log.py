"""Each event as a line of the log: its text, and who and what it concerns."""

from typing import Literal

from gamenight.common.text import counted, listed, with_an_article
from gamenight.engine.events import NOWHERE, Event
from gamenight.engine.wording import player
from gamenight.games.drop_bears.pack.words import FACE_NAMES, ICON_NAMES, FaceName
from gamenight.games.drop_bears.rules import (
    dice,
    events,
    terms,
    timings,
)
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.moves import PLAN_ABILITY
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, LETTERS, DropBearsNames
from gamenight.games.drop_bears.view.obstacles import OBSTACLES
from gamenight.games.drop_bears.view.types import DropBearsEventDetails
from gamenight.games.drop_bears.view.warnings import CAUSE_WORDS, CAUSES

# The kinds of event that start a new paragraph of the log.
PARAGRAPHS = frozenset(
    {
        events.PHASE_BEGAN,
        events.SPAWNED,
        events.ACTED,
        events.USED,
        events.PANICKED,
        events.TARGETED,
        events.FOUND_NOBODY,
        events.ATTACKED,
        events.DAWNED,
    }
)
_GAITS = {
    terms.SCOUTING: "walks to",
    terms.RUNNING: "runs to",
    terms.SNEAKING: "sneaks to",
    terms.PANICKING: "blunders into",
    terms.SPAWNING: "stumbles into",
    terms.SETTING_UP: "stumbles into",
}
_PURPOSES = {
    dice.FOR_WAKING: " to wake a sleeper",
    dice.FOR_PANIC: " for a direction",
    dice.FOR_SPAWN: " for a direction",
}
_DOINGS = ("scouts", "runs", "rests", "searches", "makes an Endeavour", "heals")
# What is called off, by the name of its occasion.
CANCELLED = {
    "turn": "The turn",
    "bears-phase": "The Bears' hunt",
    **{action: f"The {action.title()}" for action in terms.ACTIONS},
    "placing": "The drawing of a tile",
    "entering": "The step",
    "hazard": "The harm from the icons",
    "wounds": "The wounding",
    "hr": "The rise in Heart Rate",
    "healing": "The healing",
    "calming": "The fall in Heart Rate",
    "panic": "The panic",
    "fainting": "The fainting",
    "death": "The death",
    "bear-spawn": "The new Bear's arrival",
    "activation": "The Bear's turn",
    "targeting": "The Bear's choice",
    "drop": "The drop",
    "bear-entering": "The Bear's move",
    "eating": "The Bear's meal",
    "attack": "The attack",
}
_ABOUT_A_CARD = {
    events.DREW,
    events.TOOK,
    events.DISCARDED,
    events.GAVE,
    events.KEPT,
    events.SHUFFLED_IN,
    events.RAN_OUT,
}
_ABOUT_A_POWER = {events.USED, events.FIRED, events.BEAR_ABILITY}
_ABOUT_A_TRACK = {events.WOUNDS, events.HR, events.SP, events.AP}
_ABOUT_DICE = {events.ROLLED, events.REROLLED, events.TURNED}
_ABOUT_A_BEAR = {
    events.BEAR_SPAWNED,
    events.TARGETED,
    events.WALKED,
    events.DROPPED,
    events.FOUND_NOBODY,
    events.TO_TREES,
    events.ATTACKED,
    events.HIT,
    events.ESCAPED,
    events.EATEN,
}

_Subject = Literal[
    "number", "pips", "faces", "token", "icon", "tile", "card", "power", "camper", "bear"
]
# For each kind of event that always reads alike: what its subject is, and its line.
_LINES: dict[str, tuple[_Subject, str]] = {
    events.PLANNED: ("token", "{who} plans {subject}."),
    events.PEEKED: ("tile", "{who} spies {subject}."),
    events.SPAWNED: ("tile", "{who} arrives."),
    events.SET_OUT: ("tile", "{who} sets out from {subject}."),
    events.COVERED: ("tile", "{who} covers the {amount} at {subject}."),
    events.COMPLETED: ("tile", "The work at {subject} is done!"),
    events.LIT_FIRE: ("tile", "{who} lights a campfire at {subject}."),
    events.PUT_OUT_FIRE: ("tile", "{who} puts out the campfire at {subject}."),
    events.DIED: ("tile", "{who} dies at {subject}. The Death Toll is {amount}."),
    events.FAINTED: ("tile", "{who} falls unconscious at {subject}."),
    events.IGNORED_ICON: ("icon", "{who} ignores the {subject} icons."),
    events.DREW: ("card", "{who} draws {subject}."),
    events.TOOK: ("card", "{who} takes {subject}."),
    events.DISCARDED: ("card", "{who} discards {subject}."),
    events.USED: ("power", "{who} uses {subject}."),
    events.REROLLED_D6: ("pips", "{who} re-rolls, and the die shows {subject}."),
    events.ROLLED: ("faces", "The dice show {subject}."),
    events.REROLLED: ("faces", "{who} re-rolls, and the dice show {subject}."),
    events.TO_TREES: ("bear", "{subject} goes back to the trees."),
    events.ATTACKED: ("bear", "{subject} attacks!"),
    events.ESCAPED: ("bear", "{who} escapes from {subject}."),
    events.EATEN: ("bear", "{subject} eats the unconscious {who}. The Death Toll is {amount}."),
    events.WOKE: ("camper", "{who} wakes {subject}."),
    events.REFUSED: ("camper", "{who} will not trade with {subject}."),
    events.FAILED: ("number", "{who} fails."),
    events.FORFEITED: ("number", "{who} cannot draw a card."),
    events.RESHUFFLED: ("number", "The discards are shuffled into a new deck."),
    events.PANICKED: ("number", "{who} panics!"),
    events.NEVER_WOKE: ("number", "{who} never wakes. The Death Toll is {amount}."),
    events.NO_PROFILE: (
        "number",
        "{who} has no Camper left to send, and will try again next turn.",
    ),
    events.BECAME_EXPERT: ("number", "{who} is now the Survival Expert."),
    events.CARRIED: ("tile", "{who} is carried to {subject}."),
    events.KEPT: ("card", "{who} keeps {subject}."),
    events.SHUFFLED_IN: ("card", "{subject} is shuffled into the deck."),
    events.RAN_OUT: ("card", "{subject} is used up, and discarded."),
    events.TURNED_D6: ("pips", "The die is turned to {subject}."),
    events.TURNED: ("faces", "The dice now show {subject}."),
    events.DAWNED: ("number", "The sun rises."),
}


def token_name(token: int) -> str:
    """What a token of the Companion's program is called, such as `Rest` or `ability B`."""
    if token < PLAN_ABILITY:
        return terms.ACTIONS[token].title()
    return f"ability {LETTERS[token - PLAN_ABILITY].upper()}"


def face_names(faces: int, count: int) -> list[FaceName]:
    """What each of so many Attack dice shows."""
    return [FACE_NAMES[terms.FACES[dice.face_in(faces, die)]] for die in range(count)]


class DropBearsLog:
    """Turns the events of one game into lines of the log."""

    def __init__(self, box: DropBearsBox, names: DropBearsNames) -> None:
        self._box = box
        self._names = names

    def details(self, event: Event) -> DropBearsEventDetails:
        """The names of the Camper, the tile, the Bear and the card that an event concerns."""
        names, bear = self._names, None
        if event.kind in _ABOUT_A_BEAR:
            bear = names.bears[event.subject]
        elif event.kind == events.BEAR_ABILITY:
            bear = names.bears[event.amount]
        return {
            "actor": None if event.actor == terms.NOBODY else names.profiles[event.actor],
            "place": None if event.place == NOWHERE else names.tiles[event.place],
            "bear": bear,
            "card": names.cards[event.subject] if event.kind in _ABOUT_A_CARD else None,
            "power": self._box.powers[event.subject].name if event.kind in _ABOUT_A_POWER else None,
            "amount": event.amount if event.kind in _ABOUT_A_TRACK else None,
            "faces": face_names(event.subject, event.amount) if event.kind in _ABOUT_DICE else None,
            "why": self._why(event),
        }

    def _why(self, event: Event) -> str | None:
        match event.kind:
            case events.TARGETED:
                return self._names.reason(event.subject, event.amount)
            case events.HIT:
                return CAUSE_WORDS[CAUSES[event.amount]]
            case events.SKIPPED:
                return OBSTACLES[event.amount]
        return None

    def tell(self, event: Event) -> str:
        """The text of an event's line."""
        has_actor = event.actor != terms.NOBODY
        who = self._names.profiles[event.actor] if has_actor else player(event.seat)
        if event.kind not in _LINES:
            return self._varying_line(event, who)
        subject, line = _LINES[event.kind]
        return line.format(who=who, subject=self._subject(subject, event), amount=event.amount)

    def _subject(self, kind: _Subject, event: Event) -> str:
        names, subject = self._names, event.subject
        match kind:
            case "number":
                return str(subject)
            case "pips":
                return str(subject + 1)
            case "faces":
                return listed(map(with_an_article, face_names(subject, event.amount))) or "nothing"
            case "token":
                return token_name(subject)
            case "icon":
                return ICON_NAMES[terms.ICONS[subject]]
            case "tile":
                return names.tiles[subject]
            case "card":
                return names.cards[subject]
            case "power":
                return self._box.powers[subject].name
            case "camper":
                return names.profiles[subject]
            case "bear":
                return names.bears[subject]

    def _varying_line(self, event: Event, who: str) -> str:
        """The line of an event whose words depend on its amount or its place."""
        names, subject, amount = self._names, event.subject, event.amount
        match event.kind:
            case events.ACTED:
                return f"{who} {_DOINGS[subject]}."
            case events.SKIPPED:
                return f"{who} skips {token_name(subject)}, because {self._why(event)}."
            case events.WOUNDS | events.HR | events.SP | events.AP:
                return self._track_line(event, who)
            case events.REPLACED:
                return f"{names.tiles[subject]} takes the place of {names.tiles[amount]}."
            case events.SWAPPED:
                return f"{names.tiles[subject]} and {names.tiles[amount]} change places."
            case events.EXPIRED:
                return f"A {ICON_NAMES[terms.ICONS[amount]]} at {names.tiles[subject]} expires."
            case events.FIRED:
                whose = "" if event.actor == terms.NOBODY else f", which {who} holds,"
                return f"{self._box.powers[subject].name}{whose} takes effect."
            case events.CANCELLED:
                return f"{CANCELLED[timings.OCCASIONS[subject].name]} is cancelled."
            case events.BY_HAND:
                return f"By hand, {who} chooses to {self._box.hand_steps[subject].text}."
            case events.WORSENED:
                more = (
                    counted(amount, "more wound")
                    if subject == terms.WOUNDS
                    else f"{amount} more HR"
                )
                return f"{who} faces {more}."
            case events.PHASE_BEGAN:
                return _phase_line(subject, amount)
            case events.ROLLED_D6:
                return f"{who} rolls {subject + 1}{_PURPOSES.get(amount, '')}."
            case events.PLACED:
                return f"{names.tiles[subject]} lies to the {DIRECTION_NAMES[amount]}."
            case events.ENTERED:
                return f"{who} {_GAITS[amount]} {names.tiles[subject]}."
            case events.MET_ICON:
                return _icon_line(who, subject, amount)
            case events.REFRESHED:
                return f"{names.tiles[subject]} has a {ICON_NAMES[terms.ICONS[amount]]} again."
            case events.GAVE:
                return f"{who} gives {names.cards[subject]} to {names.profiles[amount]}."
            case events.PREVENTED:
                spared = counted(amount, "wound") if subject == terms.WOUNDS else f"{amount} HR"
                return f"{who} is spared {spared}."
            case events.BEAR_ABILITY:
                return f"{names.bears[amount]} uses {self._box.powers[subject].name}."
        return self._hunting_line(event, who)

    def _track_line(self, event: Event, who: str) -> str:
        """The line of a change to a track. One that reaches its end says what that means."""
        level, size, rises = event.subject, abs(event.amount), event.amount > 0
        if event.kind == events.WOUNDS:
            change = f"{who} {'takes' if rises else 'removes'} {counted(size, 'wound')}"
            if level >= self._box.profiles[event.actor].lethal:
                return f"{change}, which is enough to kill."
            return f"{change}, and now has {level or 'none'}."
        unit = {events.HR: "HR", events.SP: "SP", events.AP: "AP"}[event.kind]
        change = f"{who} {'gains' if rises else 'loses'} {size} {unit}"
        if event.kind == events.HR and level >= self._box.profiles[event.actor].faint_at:
            return f"{change}, which is enough to faint."
        return f"{change}, and now has {level}."

    def _hunting_line(self, event: Event, who: str) -> str:
        """The line of a Bear's arriving, picking a Camper or moving."""
        bear, is_in_the_trees = self._names.bears[event.subject], event.place == NOWHERE
        match event.kind:
            case events.TARGETED:
                return f"{bear} picks {who}: {self._why(event)}."
            case events.HIT:
                return f"The attack falls on {who}, {self._why(event)}."
            case events.BEAR_SPAWNED if is_in_the_trees:
                return f"{bear} stirs in the trees."
            case events.FOUND_NOBODY:
                retreat = "stays in" if is_in_the_trees else "goes back to"
                return f"{bear} finds nobody that it can pick, and {retreat} the trees."
        how = "walks to" if event.kind == events.WALKED else "drops on"
        return f"{bear} {how} {self._names.tiles[event.place]}."


def _icon_line(who: str, icon: int, count: int) -> str:
    if icon == terms.BACKPACK_ICON:
        return f"{who} finds a Backpack."
    if icon == terms.REPRIEVE_ICON:
        return f"{who} takes a Reprieve."
    name = ICON_NAMES[terms.ICONS[icon]]
    return f"{who} meets {counted(count, f'{name} icon')}."


def _phase_line(phase: int, income: int) -> str:
    whose = "Campers" if terms.is_campers_phase(phase) else "Drop Bears"
    line = f"Phase {phase}: the {whose}."
    if phase == terms.LAST_EARLY_PHASE + 1:
        line += " The Late Stage begins."
    if income:
        line += f" Every Camper gains {income} SP."
    return line
