"""Each event as a line of the log."""

from gamenight.common.text import counted, listed
from gamenight.engine.events import Event
from gamenight.engine.wording import player
from gamenight.games.drop_bears.pack.card_text import FACE_NAMES, ICON_NAMES, priority_text
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import bears, events, terms
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.dice import face_in
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from gamenight.games.drop_bears.rules.moves import PLAN_ABILITY
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, LETTERS, DropBearsNames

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
_GAITS = ("walks to", "runs to", "sneaks to", "blunders into", "stumbles into")
_PURPOSES = ("", " to wake a sleeper", " for a direction", " for a direction", "")
_REASONS = {
    bears.ONLY_ONE: "the only one that it can pick",
    bears.NEAREST: "the nearest",
    bears.LAST_IN_TURN_ORDER: "a tie, so the last in turn order",
}
# What the subject is, and the line, in which `n` is the amount.
_LINES = {
    events.ACTED: ("token", "{who}: {it}."),
    events.PLANNED: ("token", "{who} plans {it}."),
    events.SKIPPED: ("token", "{who} cannot do {it}, and skips it."),
    events.PEEKED: ("tile", "{who} spies {it}."),
    events.SPAWNED: ("", "{who} arrives."),
    events.SET_OUT: ("tile", "{who} sets out from {it}."),
    events.COVERED: ("tile", "{who} covers the {n} at {it}."),
    events.COMPLETED: ("tile", "The work at {it} is done!"),
    events.LIT_FIRE: ("tile", "{who} lights a campfire at {it}."),
    events.DIED: ("tile", "{who} dies at {it}. The Death Toll is {n}."),
    events.FAINTED: ("tile", "{who} falls unconscious at {it}."),
    events.IGNORED_ICON: ("icon", "{who} ignores the {it}."),
    events.DREW: ("card", "{who} draws {it}."),
    events.TOOK: ("card", "{who} takes {it}."),
    events.DISCARDED: ("card", "{who} discards {it}."),
    events.USED: ("power", "{who} uses {it}."),
    events.WOUNDS: ("", "{who}: Wounds {n:+}, now {subject}."),
    events.HR: ("", "{who}: HR {n:+}, now {subject}."),
    events.SP: ("", "{who}: SP {n:+}, now {subject}."),
    events.REROLLED_D6: ("pips", "{who} re-rolls: {it}."),
    events.ROLLED: ("faces", "The dice show {it}."),
    events.REROLLED: ("faces", "{who} re-rolls: now {it}."),
    events.TO_TREES: ("bear", "{it} goes back to the trees."),
    events.ATTACKED: ("bear", "{it} attacks!"),
    events.ESCAPED: ("bear", "{who} escapes from {it}."),
    events.EATEN: ("bear", "{it} eats the unconscious {who}. The Death Toll is {n}."),
    events.WOKE: ("profile", "{who} wakes {it}."),
    events.REFUSED: ("profile", "{who} will not trade with {it}."),
    events.FAILED: ("", "{who} fails."),
    events.FORFEITED: ("", "{who} cannot draw a card."),
    events.RESHUFFLED: ("", "The discards are shuffled into a new deck."),
    events.PANICKED: ("", "{who} panics!"),
    events.NEVER_WOKE: ("", "{who} never wakes. The Death Toll is {n}."),
    events.NO_PROFILE: ("", "{who} has no Camper left to send, and will try again next turn."),
    events.BECAME_EXPERT: ("", "{who} is now the Survival Expert."),
    events.DAWNED: ("", "The sun rises."),
}


def token_name(token: int) -> str:
    if token < PLAN_ABILITY:
        return terms.ACTIONS[token].title()
    return f"ability {LETTERS[token - PLAN_ABILITY].upper()}"


def face_names(faces: int, dice: int) -> list[str]:
    return [FACE_NAMES[terms.FACES[face_in(faces, die)]] for die in range(dice)]


class DropBearsLog:
    def __init__(self, pack: DropBearsPack, box: DropBearsBox, names: DropBearsNames) -> None:
        self._pack = pack
        self._box = box
        self._names = names

    def tell(self, event: Event) -> str:
        who = self._names.profiles[event.actor] if event.actor >= 0 else player(event.seat)
        if event.kind not in _LINES:
            return self._tell_at_length(event, who)
        what, line = _LINES[event.kind]
        return line.format(
            who=who, it=self._name(what, event), subject=event.subject, n=event.amount
        )

    def _name(self, what: str, event: Event) -> str:
        subject = event.subject
        match what:
            case "tile" | "card" | "bear" | "profile":
                return str(getattr(self._names, f"{what}s")[subject])
            case "token":
                return token_name(subject)
            case "icon":
                return ICON_NAMES[terms.ICONS[subject]]
            case "power":
                return self._box.powers[subject].name
            case "faces":
                return listed(face_names(subject, event.amount)) or "nothing: there are none"
        return str(subject + 1)

    def _tell_at_length(self, event: Event, who: str) -> str:
        names, subject, amount = self._names, event.subject, event.amount
        match event.kind:
            case events.PHASE_BEGAN:
                whose = "Campers" if subject % 2 else "Drop Bears"
                late = " The Late Stage begins." * (subject == terms.LAST_EARLY_PHASE + 1)
                income = f" Every Camper gains {amount} SP." * bool(amount)
                return f"Phase {subject}: the {whose}.{late}{income}"
            case events.ROLLED_D6:
                return f"{who} rolls {subject + 1}{_PURPOSES[amount]}."
            case events.PLACED:
                return f"{names.tiles[subject]} lies to the {DIRECTION_NAMES[amount]}."
            case events.ENTERED:
                return f"{who} {_GAITS[amount]} {names.tiles[subject]}."
            case events.MET_ICON:
                return f"{self._name('icon', event)}{f' ×{amount}' * (amount > 1)}."
            case events.REFRESHED:
                return f"{names.tiles[subject]} has a {ICON_NAMES[terms.ICONS[amount]]} again."
            case events.GAVE:
                return f"{who} gives {names.cards[subject]} to {names.profiles[amount]}."
            case events.PREVENTED:
                spared = counted(amount, "wound") if subject == terms.WOUNDS else f"{amount} HR"
                return f"{who} is spared {spared}."
            case events.BEAR_ABILITY:
                return f"{names.bears[amount]} uses {self._box.powers[subject].name}."
        bear = names.bears[subject]
        match event.kind:
            case events.TARGETED:
                if amount in _REASONS:
                    return f"{bear} picks {who}: {_REASONS[amount]}."
                priority = priority_text(self._pack.bears[subject].priorities[amount])
                return f"{bear} picks {who}: {priority}."
            case events.BEAR_SPAWNED if amount == IN_THE_TREES:
                return f"{bear} stirs in the trees."
            case events.FOUND_NOBODY:
                retreat = "stays in" if amount == IN_THE_TREES else "goes back to"
                return f"{bear} finds nobody that it can pick, and {retreat} the trees."
        how = "walks to" if event.kind == events.WALKED else "drops on"
        return f"{bear} {how} {names.tiles[amount]}."
