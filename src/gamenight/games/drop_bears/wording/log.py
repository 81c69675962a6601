"""Each event as a line of the log."""

from gamenight.common.text import counted, listed
from gamenight.engine.events import Event
from gamenight.engine.wording import player
from gamenight.games.drop_bears.names import DIRECTION_NAMES, LETTERS, Names
from gamenight.games.drop_bears.rules import bears, happenings, terms
from gamenight.games.drop_bears.rules.components import Box
from gamenight.games.drop_bears.rules.dice import face_in
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from gamenight.games.drop_bears.rules.moves import PLAN_ABILITY
from gamenight.games.drop_bears.rules_text import FACE_NAMES, ICON_NAMES, priority_text
from gamenight.games.drop_bears.schema import DropBearsPack

PARAGRAPHS = frozenset(
    {
        happenings.PHASE_BEGAN,
        happenings.SPAWNED,
        happenings.ACTED,
        happenings.USED,
        happenings.PANICKED,
        happenings.TARGETED,
        happenings.FOUND_NOBODY,
        happenings.ATTACKED,
        happenings.DAWNED,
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
    happenings.ACTED: ("token", "{who}: {it}."),
    happenings.PLANNED: ("token", "{who} plans {it}."),
    happenings.SKIPPED: ("token", "{who} cannot do {it}, and skips it."),
    happenings.PEEKED: ("tile", "{who} spies {it}."),
    happenings.SPAWNED: ("", "{who} arrives."),
    happenings.SET_OUT: ("tile", "{who} sets out from {it}."),
    happenings.COVERED: ("tile", "{who} covers the {n} at {it}."),
    happenings.COMPLETED: ("tile", "The work at {it} is done!"),
    happenings.LIT_FIRE: ("tile", "{who} lights a campfire at {it}."),
    happenings.DIED: ("tile", "{who} dies at {it}. The Death Toll is {n}."),
    happenings.FAINTED: ("tile", "{who} falls unconscious at {it}."),
    happenings.IGNORED_ICON: ("icon", "{who} ignores the {it}."),
    happenings.DREW: ("card", "{who} draws {it}."),
    happenings.TOOK: ("card", "{who} takes {it}."),
    happenings.DISCARDED: ("card", "{who} discards {it}."),
    happenings.USED: ("power", "{who} uses {it}."),
    happenings.WOUNDS: ("", "{who}: Wounds {n:+}, now {subject}."),
    happenings.HR: ("", "{who}: HR {n:+}, now {subject}."),
    happenings.SP: ("", "{who}: SP {n:+}, now {subject}."),
    happenings.REROLLED_D6: ("pips", "{who} re-rolls: {it}."),
    happenings.ROLLED: ("faces", "The dice show {it}."),
    happenings.REROLLED: ("faces", "{who} re-rolls: now {it}."),
    happenings.TO_TREES: ("bear", "{it} goes back to the trees."),
    happenings.ATTACKED: ("bear", "{it} attacks!"),
    happenings.ESCAPED: ("bear", "{who} escapes from {it}."),
    happenings.EATEN: ("bear", "{it} eats the unconscious {who}. The Death Toll is {n}."),
    happenings.WOKE: ("profile", "{who} wakes {it}."),
    happenings.REFUSED: ("profile", "{who} will not trade with {it}."),
    happenings.FAILED: ("", "{who} fails."),
    happenings.FORFEITED: ("", "{who} cannot draw a card."),
    happenings.RESHUFFLED: ("", "The discards are shuffled into a new deck."),
    happenings.PANICKED: ("", "{who} panics!"),
    happenings.NEVER_WOKE: ("", "{who} never wakes. The Death Toll is {n}."),
    happenings.NO_PROFILE: ("", "{who} has no Camper left to send, and will try again next turn."),
    happenings.BECAME_EXPERT: ("", "{who} is now the Survival Expert."),
    happenings.DAWNED: ("", "The sun rises."),
}


def token_name(token: int) -> str:
    if token < PLAN_ABILITY:
        return terms.ACTIONS[token].title()
    return f"ability {LETTERS[token - PLAN_ABILITY].upper()}"


def face_names(faces: int, dice: int) -> list[str]:
    return [FACE_NAMES[terms.FACES[face_in(faces, die)]] for die in range(dice)]


class Log:
    def __init__(self, pack: DropBearsPack, box: Box, names: Names) -> None:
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
            case happenings.PHASE_BEGAN:
                whose = "Campers" if subject % 2 else "Drop Bears"
                late = " The Late Stage begins." * (subject == terms.LAST_EARLY_PHASE + 1)
                income = f" Every Camper gains {amount} SP." * bool(amount)
                return f"Phase {subject}: the {whose}.{late}{income}"
            case happenings.ROLLED_D6:
                return f"{who} rolls {subject + 1}{_PURPOSES[amount]}."
            case happenings.PLACED:
                return f"{names.tiles[subject]} lies to the {DIRECTION_NAMES[amount]}."
            case happenings.ENTERED:
                return f"{who} {_GAITS[amount]} {names.tiles[subject]}."
            case happenings.MET_ICON:
                return f"{self._name('icon', event)}{f' ×{amount}' * (amount > 1)}."
            case happenings.REFRESHED:
                return f"{names.tiles[subject]} has a {ICON_NAMES[terms.ICONS[amount]]} again."
            case happenings.GAVE:
                return f"{who} gives {names.cards[subject]} to {names.profiles[amount]}."
            case happenings.PREVENTED:
                spared = counted(amount, "wound") if subject == terms.WOUNDS else f"{amount} HR"
                return f"{who} is spared {spared}."
            case happenings.BEAR_ABILITY:
                return f"{names.bears[amount]} uses {self._box.powers[subject].name}."
        bear = names.bears[subject]
        match event.kind:
            case happenings.TARGETED:
                if amount in _REASONS:
                    return f"{bear} picks {who}: {_REASONS[amount]}."
                priority = priority_text(self._pack.bears[subject].priorities[amount])
                return f"{bear} picks {who}: {priority}."
            case happenings.BEAR_SPAWNED if amount == IN_THE_TREES:
                return f"{bear} stirs in the trees."
            case happenings.FOUND_NOBODY:
                retreat = "stays in" if amount == IN_THE_TREES else "goes back to"
                return f"{bear} finds nobody that it can pick, and {retreat} the trees."
        how = "walks to" if event.kind == happenings.WALKED else "drops on"
        return f"{bear} {how} {names.tiles[amount]}."
