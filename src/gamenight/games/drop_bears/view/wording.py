"""The table as plain data. Nothing in Drop Bears is secret, so every seat sees the same."""

from gamenight.engine.events import Event
from gamenight.engine.view import View
from gamenight.engine.wording import Wording
from gamenight.games.drop_bears.pack.card_text import priority_text, reward_text
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import bears, dice, events, harm, reactions, solo, terms
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper
from gamenight.games.drop_bears.rules.map import NO_TILE
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.decisions import Decision
from gamenight.games.drop_bears.view.log import DropBearsLog, face_names, token_name
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.question import Questions

# An id for each way that a night ends, and its words.
ENDINGS = {
    harm.RESCUED: ("rescued", "You survive the night, with {points} SP of the {target} needed!"),
    harm.TOLL_TOO_HIGH: ("death-toll", "You lose: too many Campers have died."),
    harm.COMPANION_DIED: ("companion-died", "You lose: your Companion has died."),
    harm.TOO_FEW_POINTS: (
        "too-few-points",
        "You lose: dawn finds you with {points} SP of {target}.",
    ),
    harm.SLEEPERS_TIPPED_THE_TOLL: ("sleepers", "You lose: too many Campers never woke."),
    harm.COMPANION_NEVER_WOKE: ("companion-asleep", "You lose: your Companion never woke."),
}
_PURPOSES = ("endeavour", "waking", "panic", "spawn", "effect", "hostile", "attack")
_SCENES = {
    events.PHASE_BEGAN,
    events.BEAR_SPAWNED,
    events.TARGETED,
    events.DROPPED,
    events.WALKED,
    events.TO_TREES,
    events.ROLLED,
    events.REROLLED,
    events.ROLLED_D6,
    events.REROLLED_D6,
    events.PANICKED,
    events.FAINTED,
    events.DIED,
}


class DropBearsWording(Wording[Night]):
    def __init__(self, pack: DropBearsPack, box: DropBearsBox, names: DropBearsNames) -> None:
        self._pack = pack
        self._box = box
        self._names = names
        self._log = DropBearsLog(pack, box, names)
        self._questions = Questions(names)
        self._combinations = box.powers[len(names.cards) :][: len(names.combinations)]
        self._flavours = [c.text for c in pack.campers] + [c.text for c in pack.companions]

    def table(self, state: Night, seat: int | None) -> View:
        table = self.scene(state, seat)
        if state.ending == harm.UNDECIDED:
            table["deciding"] = state.decider().number
            table["question"] = question = self._questions.describe(state)
            if question["kind"] == "recover":
                question["cards"] = self._designs(set(state.discards.to_list()))
            if seat == state.decider().seat:
                table["ways"] = self._questions.ways(state)
                table["refusals"] = self._questions.refusals(state)
        return table

    def scene(self, state: Night, seat: int | None) -> View:
        box, names, tile_map, roll = self._box, self._names, state.map, state.roll
        is_over = state.ending != harm.UNDECIDED
        in_sight = {card for c in state.campers for card in c.cards.to_list()}
        in_sight |= {card for sleeper in state.sleepers for card in sleeper.cards}
        in_sight |= {*state.laid_out.to_list(), *state.resolving.to_list()}
        return {
            "phase": state.phase,
            "stage": "late" if state.is_late() else "early",
            "clock": [
                {"income": box.income[phase], "spawns": box.spawns[phase]}
                for phase in range(1, terms.PHASES + 1)
            ],
            "toll": state.toll,
            "toll_limit": box.players,
            "points": state.points(),
            "target": box.target,
            "ending": ENDINGS[state.ending][0] if is_over else None,
            "expert": state.expert,
            "deciding": None,
            "question": None,
            "ways": {},
            "refusals": {},
            "hunt": None if is_over else self._hunt(state),
            "roll": self._roll(state) if roll.dice else None,
            "turn": None if is_over or state.turn.actor == terms.NOBODY else self._turn(state),
            "dice": None
            if not roll.dice
            else [roll.pips()]
            if roll.is_d6()
            else face_names(roll.faces, roll.dice),
            "campers": [self._camper(camper) for camper in state.campers],
            "sleepers": [
                {
                    "name": names.profiles[sleeper.profile.number],
                    "tile": names.tiles[sleeper.tile],
                    "cards": self._cards(sleeper.cards),
                }
                for sleeper in state.sleepers
            ],
            "fallen": [
                {"name": names.profiles[body.profile.number], "tile": names.tiles[body.tile]}
                for body in state.fallen
            ],
            "bears": [self._bear(bear) for bear in state.bears],
            "map": [self._tile(state, t) for t in range(len(box.tiles)) if tile_map.is_placed(t)],
            "revealed": None
            if tile_map.revealed == NO_TILE
            else self._tile(state, tile_map.revealed),
            "peeked": [names.tiles[tile] for tile in tile_map.peeked],
            "next_tiles": [self._tile(state, tile) for tile in tile_map.peeked],
            "tiles_left": tile_map.tiles_left(),
            "deck": state.deck.size,
            "discards": self._cards(state.discards.to_list()),
            "laid_out": self._cards(state.laid_out.to_list()),
            "cards": self._designs(in_sight),
            "combinations": {
                power.name: self._cards(power.parts)
                for power in self._combinations
                if in_sight.issuperset(power.parts)
            },
        }

    def _designs(self, cards: set[int]) -> View:
        return {
            self._names.cards[card]: {
                "type": self._pack.cards[card].type,
                "rules": self._names.card_rules[card],
                "text": self._pack.cards[card].text,
            }
            for card in sorted(cards)
        }

    def _hunt(self, night: Night) -> View | None:
        if night.hunt.bear == terms.NOBODY:
            return None
        picked = (step.target for step in night.stack if isinstance(step, bears.BearArrives))
        return {"bear": night.hunt.bear, "target": next(picked, None)}

    def _roll(self, night: Night) -> View:
        roll = night.roll
        return {
            "purpose": _PURPOSES[roll.purpose],
            "campers": [camper.number for camper in night.campers if camper.is_in(roll.affected)],
            "needed": max(roll.needed, 0),
            "rerolled": [bool(roll.rerolled >> die & 1) for die in range(roll.dice)],
        }

    def _cards(self, cards: list[int]) -> list[str]:
        return [self._names.cards[card] for card in sorted(cards)]

    def _turn(self, night: Night) -> View:
        program = list(map(token_name, solo.program_in_hand(night)))
        return {"camper": night.turn.actor, "ap": night.turn.ap, "program": program}

    def _camper(self, camper: Camper) -> View:
        profile = camper.profile
        if not camper.is_active:
            return {"seat": camper.seat, "name": None}
        return {
            "seat": camper.seat,
            "name": self._names.profiles[profile.number],
            "text": self._flavours[profile.number],
            "is_companion": profile.is_companion,
            "tile": self._names.tiles[camper.tile],
            "wounds": camper.wounds,
            "lethal_wounds": profile.lethal,
            "hr": camper.hr,
            "panic_at": profile.panic_at,
            "faint_at": profile.faint_at,
            "sp": camper.sp,
            "cards": self._cards(camper.cards.to_list()),
            "effects": [effect.text for effect in camper.modifiers],
            "abilities": [
                [{"name": power.name, "rules": power.text} for power in variants]
                for variants in profile.abilities
            ],
        }

    def _bear(self, bear: Bear) -> View:
        profile, printed = bear.profile, self._pack.bears[bear.profile.number]
        return {
            "name": printed.name,
            "text": printed.text,
            "tile": None if bear.tile == IN_THE_TREES else self._names.tiles[bear.tile],
            "priorities": list(map(priority_text, printed.priorities)),
            "dice": profile.dice,
            "escape": [cost.text for cost in profile.escape],
            "abilities": [{"name": power.name, "rules": power.text} for power in profile.abilities],
        }

    def _tile(self, night: Night, tile: int) -> View:
        tile_map, printed = night.map, self._pack.tiles[tile]
        icons = enumerate(terms.ICONS[: terms.ENDEAVOUR_ICON])
        values, task = self._box.tiles[tile].values, printed.endeavour
        return {
            "name": printed.name,
            "text": printed.text,
            "hex": list(tile_map.hex_of(tile)) if tile_map.is_placed(tile) else None,
            "icons": {icon: count for n, icon in icons if (count := tile_map.icons(tile, n))},
            "values": [
                values[n] for n in reversed(range(len(values))) if tile_map.is_uncovered(tile, n)
            ],
            "reward": task and reward_text(task.sp, task.cards),
            "prize": task and {"sp": task.sp, "cards": task.cards},
        }

    def prompt(self, state: Night, seat: int) -> str:
        return Decision(state, self._names).prompt()

    def label(self, state: Night, seat: int, move: int) -> str:
        return Decision(state, self._names).label(move)

    def why_not(self, state: Night, seat: int, move: int) -> str:
        return Decision(state, self._names).why_not(move)

    def ending(self, state: Night, seat: int | None) -> str:
        return ENDINGS[state.ending][1].format(points=state.points(), target=self._box.target)

    def tell(self, event: Event, seat: int | None) -> str:
        return self._log.tell(event)

    def is_a_scene(self, event: Event) -> bool:
        is_a_bolt = event.kind == events.ENTERED and event.amount == terms.PANICKING
        return is_a_bolt or event.kind in _SCENES

    def waving_off(self, state: Night, seat: int) -> int | None:
        is_optional = isinstance(state.stack[-1], reactions.React | dice.FreeReroll)
        return self._box.moves.decline if is_optional else None

    def period(self, state: Night) -> str:
        return f"phase {state.phase}" if state.phase else "the set-up"
