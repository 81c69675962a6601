"""The question that each step asks, what each answer would do, and why another is refused."""

from gamenight.common.text import counted, listed
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    cards,
    conditions,
    costs,
    dice,
    effects,
    panic,
    powers,
    reactions,
    solo,
    terms,
    tiles,
    trades,
    turn,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.bit_sets import set_of
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.map import NO_TILE
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.view import risk_notes as risks
from gamenight.games.drop_bears.view.log import face_names, token_name
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, DropBearsNames

_QUESTIONS: dict[type[PendingStep], str] = {
    tiles.Reprieve: "take the Reprieve?",
    tiles.ReorderTiles: "which tile comes next on the stack?",
    cards.DiscardCard: "discard a card.",
    cards.PickCards: "take a card.",
    cards.RecoverCard: "take a card from the discards.",
    cards.GiveCard: "give a card.",
    costs.ChooseCost: "how will you pay?",
    costs.WoundAnother: "who takes the fall?",
    actions.FreeAction: "take the free action?",
    actions.Endeavour: "work on what?",
    effects.ChooseTarget: "choose the target.",
    effects.ApplyEffect: "choose one.",
    panic.ChooseOrigin: "set out from where?",
    trades.ChoosePartner: "trade with whom?",
    solo.PerformToken: "which form of the ability?",
}
_DECLINING: dict[type[PendingStep], str] = {
    tiles.Reprieve: "leave it for later",
    cards.PickCards: "take no more",
    attacks.OfferEscape: "stay, and face the attack",
    trades.ProposeTrade: "call the trade off",
    trades.AnswerTrade: "refuse",
    dice.FreeReroll: "let the dice stand",
}
_OBSTACLES = {
    actions.BEAR_IS_HERE: "with a Bear here, an action must take you off the tile",
    actions.NO_WAY_OUT: "there is nowhere to go",
    actions.NO_SEARCH_ICON: "this tile has no Search icon",
    actions.NOTHING_TO_ENDEAVOUR: "there is no work left here, and nobody to wake",
    actions.TOO_FEW_AP: "there are too few Action Points left",
    actions.ALREADY_TAKEN: "that action has been taken this turn",
}


class Decision:
    """The one that a night is waiting for."""

    def __init__(self, night: Night, names: DropBearsNames) -> None:
        self._night = night
        self._names = names
        self._step = night.stack[-1]
        self._camper = night.decider()

    def _name(self, camper: Camper) -> str:
        return self._names.profiles[camper.profile.number]

    def _these(self, campers: int) -> str:
        involved = (camper for camper in self._night.campers if camper.is_in(campers))
        return listed("you" if c is self._camper else self._name(c) for c in involved)

    def _terms_of(self, proposal: trades.ProposeTrade) -> str:
        given, taken = (
            listed(self._names.cards[card] for card in each) or "nothing"
            for each in (proposal.given, proposal.taken)
        )
        proposer, partner = (self._night.campers[n] for n in (proposal.who, proposal.partner))
        return f"{self._name(proposer)} gives {given}, and {self._name(partner)} gives {taken}"

    def prompt(self) -> str:
        return f"{self._name(self._camper)}: {self._question()}"

    def _question(self) -> str:
        night, step = self._night, self._step
        match step:
            case turn.TakeTurn():
                return f"your turn, with {night.turn.ap} AP left."
            case tiles.Walk():
                return f"which way? {counted(step.steps, 'step')} to go."
            case tiles.PlaceTile():
                return f"on which side does {self._names.tiles[night.map.revealed]} lie?"
            case reactions.React():
                return f"{self._what_is_happening(step.window)} Do anything about it?"
            case dice.FreeReroll():
                return f"{self._dice()} Re-roll for free?"
            case attacks.OfferEscape():
                bear = self._names.bears[night.bears[night.hunt.bear].profile.number]
                return f"{bear} attacks with {risks.dice(attacks.dice_in_attack(night))}. Escape?"
            case trades.ProposeTrade():
                return f"build the trade. So far, {self._terms_of(step)}."
            case trades.AnswerTrade():
                return f"will you trade? {self._terms_of(step.proposal)}."
            case solo.Program():
                so_far = listed(map(token_name, step.tokens)) or "nothing"
                return f"program the turn, in order. So far: {so_far}."
        return _QUESTIONS[type(step)]

    def _dice(self) -> str:
        roll = self._night.roll
        if not roll.is_d6():
            return f"the dice show {listed(face_names(roll.faces, roll.dice)) or 'nothing'}."
        if roll.purpose in (dice.FOR_PANIC, dice.FOR_SPAWN):
            tile = self._night.first_of(roll.affected).tile
            onto = self._night.map.beside(tile, roll.faces)
            towards = "the unknown" if onto == NO_TILE else self._names.tiles[onto]
            return f"the D6 points {DIRECTION_NAMES[roll.faces]}, to {towards}."
        return f"the D6 shows {roll.pips()}, and needs {max(roll.needed, 1)}."

    def _what_is_happening(self, window: reactions.ReactionWindow) -> str:
        night, who = self._night, self._these(window.involved)
        if window.timing == terms.AFTER_ROLL:
            return self._dice()
        if window.timing == terms.BEFORE_PANIC:
            return f"panic is about to take {who}."
        if window.timing == terms.BEFORE_DAMAGE:
            hit = [camper for camper in night.campers if camper.is_in(window.involved)]
            wounds, hr = max(c.coming_wounds for c in hit), max(c.coming_hr for c in hit)
            harm = [counted(wounds, "wound")] * (wounds > 0) + [f"+{hr} HR"] * (hr > 0)
            return f"{who} will suffer {listed(harm)}."
        bear = self._names.bears[night.bears[night.hunt.bear].profile.number]
        return (
            f"{bear} {'has picked' if window.timing == terms.BEAR_TARGETED else 'attacks'} {who}."
        )

    def label(self, move: int) -> str:
        night, step, first = self._night, self._step, self._night.box.moves
        if move < terms.ACTION_COUNT:
            ap = 0 if isinstance(step, actions.FreeAction) else actions.cost_of(move)
            return f"{ap} AP: {self._action(move)}"
        if move == numbers.END:
            return "; ".join(["end the turn", *self._bears_at(self._camper.tile)])
        if move == numbers.ABILITY or first.play <= move < first.discard:
            power = powers.power_for(night, self._camper, move)
            return _in_full(power) if move == numbers.ABILITY else power.text
        if move < numbers.TRADE:
            variants = self._camper.profile.abilities[move - numbers.PLAN_ABILITY]
            return " Or ".join(map(_in_full, variants))
        if numbers.GO <= move < numbers.REPRIEVE:
            return self._way(move)
        if numbers.REROLL_D6 <= move < numbers.ESCAPE:
            return (
                "free" if isinstance(step, dice.FreeReroll) else "for 1 SP; the new result stands"
            )
        if numbers.ESCAPE <= move < numbers.ACCEPT:
            return self._option((move - numbers.ESCAPE) % numbers.MOST_OPTIONS)
        if first.discard <= move < first.camper:
            return self._names.card_rules[(move - first.discard) % len(self._names.cards)]
        if first.camper <= move < first.done or move >= first.tile:
            return self._component(move)
        return {
            numbers.TRADE: "swap cards with a Camper on this tile",
            numbers.REPRIEVE: f"HR -{min(self._camper.hr, tiles.REPRIEVE_RELIEF)}, and it expires",
            numbers.ACCEPT: "swap the cards",
            first.done: "that is all",
            first.decline: _DECLINING.get(type(step), "do nothing"),
        }[move]

    def _bears_at(self, tile: int) -> list[str]:
        return risks.bears_in_reach(self._night, self._names, set_of(tile), 0)

    def _action(self, action: int) -> str:
        night, camper = self._night, self._camper
        match action:
            case terms.SCOUT:
                return "one step, onto a known tile or a new one"
            case terms.RUN:
                return ", ".join(["two steps, +1 HR, terrain wounds", *risks.outcome(camper, 0, 1)])
            case terms.SEARCH:
                return "draw a card" if cards.room_for(night, camper) else "discard, then draw"
            case terms.ENDEAVOUR:
                return risks.task(night, camper.tile) or "work, or wake a sleeper"
            case terms.REST:
                relief = actions.rest_relief(night, camper)
                relief += conditions.modifier(night, camper, terms.REST_MODIFIER)
                return f"HR -{max(relief, 0)}"
        return f"Wounds -{max(1 + conditions.modifier(night, camper, terms.HEAL_MODIFIER), 0)}"

    def _way(self, move: int) -> str:
        night, step, camper, tile_map = self._night, self._step, self._camper, self._night.map
        if isinstance(step, tiles.PlaceTile):
            direction = move - numbers.PLACE
            notes = [DIRECTION_NAMES[direction]]
            if step.gait != terms.NOTHING:
                notes += risks.on_entering(night, camper, tile_map.revealed, step.gait)
            touching = tile_map.touching(step.next_to, direction)
            return ", ".join(notes + risks.bears_in_reach(night, self._names, touching, 1))
        gait = step.gait if isinstance(step, tiles.Walk) else terms.SCOUTING
        if move != numbers.EXPLORE:
            tile = tile_map.beside(camper.tile, move - numbers.GO)
            notes = risks.on_entering(night, camper, tile, gait) + self._bears_at(tile)
            return f"{self._names.tiles[tile]}: {', '.join(notes) or 'no icon applies'}"
        if not tile_map.peeked:
            return ", ".join(["draw a new tile, and choose its side", *risks.outcome(camper, 0, 0)])
        notes = risks.on_entering(night, camper, tile_map.peeked[0], gait)
        return ", ".join([f"draw {self._names.tiles[tile_map.peeked[0]]}", *notes])

    def _option(self, number: int) -> str:
        night, step = self._night, self._step
        if isinstance(step, effects.ApplyEffect):
            return ", ".join(
                e.text for e in (step.effect.otherwise if number else step.effect.then)
            )
        if isinstance(step, solo.PerformToken):
            return _in_full(step.variants(night)[number])
        if isinstance(step, costs.ChooseCost):
            cost = step.costs[number]
        else:
            cost = night.bears[night.hunt.bear].profile.escape[number]
        return ", ".join([f"pay {cost.text}", *risks.outcome(self._camper, cost.wounds, cost.hr)])

    def _component(self, move: int) -> str:
        night, first = self._night, self._night.box.moves
        if move >= first.tile:
            tile = move - first.tile
            if isinstance(self._step, actions.Endeavour):
                return self._action(terms.ENDEAVOUR)
            if isinstance(self._step, panic.ChooseOrigin):
                return ", ".join(["then one step by the D6", *self._bears_at(tile)])
            return ", ".join(risks.on_entering(night, self._camper, tile, terms.RUNNING)) or "bare"
        if move >= first.bear:
            (bear,) = [bear for bear in night.bears if bear.profile.number == move - first.bear]
            return f"at {self._names.tiles[bear.tile]}"
        if move >= first.wake:
            return f"roll {actions.WAKING_NEEDS}+, for {actions.WAKING_REWARD} SP"
        for sleeper in night.sleepers:
            if sleeper.profile.number == move - first.camper:
                return f"unconscious at {self._names.tiles[sleeper.tile]}"
        camper = night.camper_named(move)
        return f"Wounds {camper.wounds}, HR {camper.hr}, {counted(camper.cards.size, 'card')}"

    def why_not(self, move: int) -> str:
        night, step, camper, first = self._night, self._step, self._camper, self._night.box.moves
        if isinstance(step, turn.TakeTurn) and move < terms.ACTION_COUNT:
            return _OBSTACLES[turn.obstacle(night, camper, move)]
        if isinstance(step, turn.TakeTurn) and move == numbers.END:
            return "both Action Points must be spent first"
        if isinstance(step, turn.TakeTurn) and move == numbers.TRADE:
            return "it takes another Camper on this tile, and a card to swap"
        is_a_power = move == numbers.ABILITY or first.play <= move < first.discard
        if isinstance(step, turn.TakeTurn | reactions.React) and is_a_power:
            timing = step.window.timing if isinstance(step, reactions.React) else terms.OWN_TURN
            return self._why_not_used(powers.power_for(night, camper, move), timing)
        if isinstance(step, tiles.Walk) and numbers.GO <= move < numbers.EXPLORE:
            is_a_gap = night.map.beside(camper.tile, move - numbers.GO) == NO_TILE
            return "no tile lies that way yet" if is_a_gap else "a Bear is there"
        if isinstance(step, solo.Program) and move < numbers.TRADE:
            return "five tokens at most must spend exactly 2 AP, on different actions"
        return "it is no answer to this question"

    def _why_not_used(self, power: Power, timing: int) -> str:
        night, camper = self._night, self._camper
        checks = {
            "you do not hold it": conditions.sets_held(camper, power) > 0,
            "it works only when combined": bool(power.effects),
            "it cannot be used at this moment": power.timing == timing and not camper.has_panicked,
            "you cannot pay for it": powers.can_afford(night, camper, power),
            "it has no use left this round": powers.has_a_use_left(camper, power),
            "its condition is not met": conditions.holds(night, camper, power.when),
        }
        return next((why for why, ok in checks.items() if not ok), "it could do nothing now")


def _in_full(power: Power) -> str:
    return f"{power.name}. {power.text}"
