"""The rules text of each component: its own wording, or else a text that is made from its data."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gamenight.common.text import capitalised, counted, listed, slug
from gamenight.games.drop_bears.pack.effects.base import walk
from gamenight.games.drop_bears.pack.effects.sentences import aimed_text, as_a_clause, as_sentences
from gamenight.games.drop_bears.pack.moment_text import EVERY_TIME, hosts_moment_text, moment_text
from gamenight.games.drop_bears.pack.powers import (
    BearAbility,
    BearPower,
    PowerForm,
    Price,
    PrintedPower,
    with_the_target,
)
from gamenight.games.drop_bears.pack.schema import Combination, HeldPower, UtilityCard
from gamenight.games.drop_bears.pack.selectors import Selection
from gamenight.games.drop_bears.pack.subjects import IT, YOU, Subject
from gamenight.games.drop_bears.pack.words import FACE_NAMES, ICON_NAMES, card_noun, so_many
from gamenight.games.drop_bears.rules import terms

BY_HAND = "(Settled by hand.)"  # left out `on_paper`, where everything is


def attack_dice_text(count: int) -> str:
    return so_many(count, "Attack die")


def icons_text(icon: str, count: int) -> str:
    """An icon's name, and how many there are if that is more than one."""
    return f"{ICON_NAMES[icon]} ×{count}" if count > 1 else ICON_NAMES[icon]


def price_text(price: Price) -> str:
    parts = {
        f"{price.sp} SP": price.sp,
        counted(price.discard, card_noun(price.type)): price.discard,
        counted(price.wounds, "wound"): price.wounds,
        f"+{price.hr} HR": price.hr,
        f"{counted(price.wound_other, 'wound')} to a tile-mate": price.wound_other,
        f"this, by hand: {(price.wording or '').rstrip('.')}": price.wording,
    }
    return listed(text for text, amount in parts.items() if amount) or "nothing"


def reward_text(sp: int, cards: int) -> str:
    parts = {f"{sp} SP": sp, counted(cards, "card"): cards}
    return listed(text for text, amount in parts.items() if amount) or "nothing"


def _sentences(*parts: str | None) -> str:
    return " ".join(f"{capitalised(part)}." for part in parts if part)


def _timing_text(power: PrintedPower, times: int | None = None) -> str:
    about = power.happens_to
    if about is None and power.target != "self":
        about = Selection(pick="camper", within=power.range)
    if about is None:
        return moment_text(power.timing, times=times)
    scope = power.scope()
    return moment_text(power.timing, about.kind(scope), about.one_of_them(scope), times)


def _effects_text(power: PrintedPower, is_in_a_clause: bool) -> str:
    scope = replace(power.scope(), is_in_a_clause=is_in_a_clause)
    targets, effects = power.targets(), power.all_effects()
    if targets is None or power.targets_what_it_answers():
        return as_sentences(effects, scope)
    # "That Camper" would be unclear on a card that picks a second one.
    has_a_rival = targets.is_chosen and any(
        effect.selection and effect.selection.kind(inner) == scope.target
        for _, effect, inner in walk(effects, scope)
        if effect.selection and not effect.selection.is_fixed
    )
    called = Subject("the target") if has_a_rival else None
    scope = with_the_target(scope, called) if called else scope
    return aimed_text(targets, effects, scope, called, is_the_target=True)


def _so_often(power: PrintedPower) -> str:
    uses = power.uses_a_round() if isinstance(power, HeldPower) else 0
    return {0: "", 1: "once a round", 2: "twice a round"}.get(uses, f"{uses} times a round")


def _keeping_text(power: PrintedPower) -> str:
    if not isinstance(power, HeldPower) or not power.is_kept:
        return ""
    cards = "these cards" if isinstance(power, Combination) else "this card"
    if power.charges:
        return f"discard {cards} after {counted(power.charges, 'use')}"
    return "" if power.automatic or power.timing == "passive" else f"keep {cards}"


def _playing_text(power: PrintedPower) -> str:
    """When it may be played, if that is not simply on its user's turn."""
    verb = "play" if isinstance(power, HeldPower) else "use"
    limits = [_so_often(power), _timing_text(power) if power.is_an_answer() else ""]
    limits = list(filter(None, limits))
    if power.when and not limits:
        return power.when.as_a_limit(power.scope(), verb)
    if power.when:
        limits.append(power.when.text(power.scope(), YOU))
    return f"{verb} {', '.join(limits)}" if limits else ""


def _is_only_by_hand(power: PowerForm) -> bool:
    return all(effect.do == "by-hand" for effect in power.all_effects())


def _played_as(text: str) -> str:
    """A note of what the game does itself, so that the players do not do it again by hand."""
    return f"(Played as: {text})"


def power_text(power: PrintedPower, points: int = 0, on_paper: bool = False) -> str:
    """The rules that are shown for a card, a combination or an ability.

    It costs so many extra `points`.
    """
    prices = power.prices(points)
    cost = f"costs {', or '.join(map(price_text, prices))}" if prices else None
    if power.is_by_hand:
        is_whole = _is_only_by_hand(power)
        note = BY_HAND if is_whole else _played_as(_sentences(_effects_text(power, False)))
        return " ".join(filter(None, [_sentences(cost), power.wording, None if on_paper else note]))
    if power.wording:  # a card's says what it costs, but an ability's price is printed beside it
        price = "" if isinstance(power, HeldPower) else _sentences(cost)
        return f"{price} {power.wording}".lstrip()
    is_automatic = isinstance(power, HeldPower) and power.automatic
    if power.timing != "passive" and not is_automatic:
        return _sentences(
            _playing_text(power), cost, _effects_text(power, False), _keeping_text(power)
        )
    heading = _timing_text(power, EVERY_TIME if is_automatic else None)
    condition = power.when.text(power.scope(), YOU) if power.when else ""
    often = f"this works {_so_often(power)}" if is_automatic and _so_often(power) else ""
    clause = ", ".join(filter(None, [heading, condition, _effects_text(power, True)]))
    return _sentences(clause, cost and f"this {cost}", often, _keeping_text(power))


def utility_card_text(
    card: UtilityCard,
    combinations: Iterable[Combination],
    names: Sequence[str],
    on_paper: bool = False,
) -> str:
    """A card's rules, with every combination that it is part of.

    `names` are those of all the cards, as the pack spells them.
    """
    texts = [power_text(card, 0, on_paper)] if card.all_effects() or card.wording else []
    side_effects = " ".join(map(power_text, card.side_effects()))
    if side_effects and not card.wording:
        texts.append(side_effects)
    elif side_effects and card.is_by_hand and not on_paper:  # where its wording says it all
        texts.append(f"(The game does this part for you: {side_effects})")
    own = slug(card.name)
    says_what_it_makes = card.type == "combination" and card.wording
    for whole in combinations:
        others = list(map(slug, whole.parts))
        if own in others and (whole.wording or not says_what_it_makes):
            others.remove(own)
            spelt = {slug(name): name for name in names}
            partners = listed(spelt.get(part, part) for part in others)
            texts.append(f"With {partners}: {whole.name}. {power_text(whole, 0, on_paper)}")
    return " ".join(texts)


_OF_ITS_ATTACK = {
    "on-drop": "when it drops",
    "before-attack": "before it rolls",
    "after-roll": "after its roll",
    "after-attack": "after its attack",
    "passive": "",
}


def bear_ability_text(ability: BearPower, on_paper: bool = False) -> str:
    """The rules of a Bear's Late ability, or of its way of dropping."""
    if not ability.is_by_hand:
        return ability.wording or _bears_effects_text(ability)
    note = BY_HAND if _is_only_by_hand(ability) else _played_as(_bears_effects_text(ability))
    return f"{ability.wording}" if on_paper else f"{ability.wording} {note}"


def _bears_effects_text(ability: BearPower) -> str:
    scope, when = ability.scope(), ability.when
    parts = [_bears_timing_text(ability)]
    if when:
        parts.append(when.text(scope, scope.camper))
        scope = when.narrowed(scope)
    return _sentences(", ".join(filter(None, [*parts, as_a_clause(ability.all_effects(), scope)])))


def _bears_timing_text(ability: BearPower) -> str:
    scope, about = ability.scope(), ability.concerned()
    if isinstance(ability, BearAbility) and ability.face:
        return f"for each {FACE_NAMES[ability.face]} that it rolls"
    if scope.timing in _OF_ITS_ATTACK:
        return _OF_ITS_ATTACK[scope.timing]
    if about:
        return moment_text(scope.timing, about.kind(scope), about.one_of_them(scope), EVERY_TIME)
    return hosts_moment_text(scope.timing, terms.BEARS, IT, EVERY_TIME)


def shown_text(power: PowerForm, points: int = 0) -> str:
    """The rules of any power as the table shows them, without a card's combinations."""
    if isinstance(power, BearPower):
        return bear_ability_text(power)
    if isinstance(power, UtilityCard):
        return utility_card_text(power, (), ())
    assert isinstance(power, PrintedPower)
    return power_text(power, points)


def generated_text(power: PowerForm, points: int = 0) -> str:
    """The rules of any power as its effects give them. What is settled by hand keeps its words."""
    plain = power if power.is_by_hand else power.model_copy(update={"wording": None})
    return shown_text(plain, points)
