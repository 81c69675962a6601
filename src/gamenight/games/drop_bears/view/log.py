"""Each event as a line of the log: its text, and who and what it concerns."""

from typing import Literal

from gamenight.common.text import counted, listed
from gamenight.engine.events import NOWHERE, Event
from gamenight.engine.wording import player
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.pack.words import FACE_NAMES, ICON_NAMES, FaceName, priority_text
from gamenight.games.drop_bears.rules import (
    bears,
    dice,
    events,
    terms,
)
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.moves import PLAN_ABILITY
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, LETTERS, DropBearsNames
from gamenight.games.drop_bears.view.types import DropBearsEventDetails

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
_REASONS = {
    bears.ONLY_ONE: "the only one that it can pick",
    bears.ATTRACTED: "the one that it is drawn to",
    bears.NEAREST: "the nearest",
    bears.LAST_IN_TURN_ORDER: "a tie, so the last in turn order",
}

_ABOUT_A_CARD = {events.DREW, events.TOOK, events.DISCARDED, events.GAVE}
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
    events.ESCAPED,
    events.EATEN,
}

_Subject = Literal[
    "number", "pips", "faces", "token", "icon", "tile", "card", "power", "camper", "bear"
]
# For each kind of event that always reads alike: what its subject is, and its line.
_LINES: dict[str, tuple[_Subject, str]] = {
    events.ACTED: ("token", "{who}: {subject}."),
    events.PLANNED: ("token", "{who} plans {subject}."),
    events.SKIPPED: ("token", "{who} cannot do {subject}, and skips it."),
    events.PEEKED: ("tile", "{who} spies {subject}."),
    events.SPAWNED: ("tile", "{who} arrives."),
    events.SET_OUT: ("tile", "{who} sets out from {subject}."),
    events.COVERED: ("tile", "{who} covers the {amount} at {subject}."),
    events.COMPLETED: ("tile", "The work at {subject} is done!"),
    events.LIT_FIRE: ("tile", "{who} lights a campfire at {subject}."),
    events.DIED: ("tile", "{who} dies at {subject}. The Death Toll is {amount}."),
    events.FAINTED: ("tile", "{who} falls unconscious at {subject}."),
    events.IGNORED_ICON: ("icon", "{who} ignores the {subject} icons."),
    events.DREW: ("card", "{who} draws {subject}."),
    events.TOOK: ("card", "{who} takes {subject}."),
    events.DISCARDED: ("card", "{who} discards {subject}."),
    events.USED: ("power", "{who} uses {subject}."),
    events.WOUNDS: ("number", "{who}: Wounds {amount:+}, now {subject}."),
    events.HR: ("number", "{who}: HR {amount:+}, now {subject}."),
    events.SP: ("number", "{who}: SP {amount:+}, now {subject}."),
    events.REROLLED_D6: ("pips", "{who} re-rolls: {subject}."),
    events.ROLLED: ("faces", "The dice show {subject}."),
    events.REROLLED: ("faces", "{who} re-rolls: now {subject}."),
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
    events.REPLACED: ("tile", "{subject} replaces a tile."),
    events.SWAPPED: ("tile", "{subject} changes places with another tile."),
    events.EXPIRED: ("tile", "An icon at {subject} expires."),
    events.KEPT: ("card", "{who} keeps {subject}."),
    events.SHUFFLED_IN: ("card", "{subject} is shuffled into the deck."),
    events.RAN_OUT: ("card", "{subject} is used up."),
    events.FIRED: ("power", "{subject} goes off."),
    events.AP: ("number", "{who}: AP {amount:+}, now {subject}."),
    events.WORSENED: ("number", "{who} faces {amount} more harm."),
    events.CANCELLED: ("number", "It does not happen."),
    events.BY_HAND: ("number", "{who} takes a step by hand."),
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

    def __init__(self, pack: DropBearsPack, box: DropBearsBox, names: DropBearsNames) -> None:
        self._pack = pack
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
            "why": None,
        }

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
                return listed(face_names(subject, event.amount)) or "nothing: there are none"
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

    def _hunting_line(self, event: Event, who: str) -> str:
        """The line of a Bear's arriving, picking a Camper or moving."""
        bear, is_in_the_trees = self._names.bears[event.subject], event.place == NOWHERE
        match event.kind:
            case events.TARGETED if event.amount in _REASONS:
                return f"{bear} picks {who}: {_REASONS[event.amount]}."
            case events.TARGETED:
                priority = self._pack.bears[event.subject].priorities[event.amount]
                return f"{bear} picks {who}: {priority_text(priority)}."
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
