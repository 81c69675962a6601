"""The rules text of each component. It is made from the data, so that the two cannot disagree."""

from collections.abc import Iterable, Sequence

from gamenight.common.text import counted, listed, slug
from gamenight.games.drop_bears.pack.effects.base import aimed_text, as_sentences
from gamenight.games.drop_bears.pack.powers import BearAbility, BearPower, Price, PrintedPower
from gamenight.games.drop_bears.pack.schema import Combination, HeldPower, UtilityCard
from gamenight.games.drop_bears.pack.scope import YOU, Scope
from gamenight.games.drop_bears.pack.selectors import Selection
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.pack.words import (
    FACE_NAMES,
    ICON_NAMES,
    capitalised,
    card_noun,
    so_many,
)
from gamenight.games.drop_bears.rules import terms

BY_HAND = "(Settled by hand.)"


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


def _moment_text(timing: str, about: Scope, happens_to: Selection | None) -> str:
    """A timing in words, such as `when a Camper within 1 tile would panic`."""
    if happens_to:
        about = about.aimed_at(happens_to.kind(about), happens_to.text(about, "a"))
    return about.fill(TIMING_WORDS[timing].phrase)


def _timing_text(power: PrintedPower) -> str:
    about = Scope(camper="a Camper" if power.happens_to else YOU)
    if power.target != "self" and not power.happens_to:
        about = about.but(camper=Selection(pick="camper", within=power.range).text(about))
    return _moment_text(power.timing, about, power.happens_to)


def _effects_text(power: PrintedPower) -> str:
    scope, targets = power.scope(), power.targets()
    if targets is None or power.targets_what_it_answers():
        return as_sentences(power.all_effects(), scope)
    return aimed_text(targets, power.all_effects(), scope)


def _keeping_text(power: PrintedPower) -> str | None:
    if not isinstance(power, HeldPower):
        return None
    uses, parts = power.uses_a_round(), []
    if uses and power.timing != "passive":
        often = "once" if uses == 1 else f"{uses} times"
        parts.append(
            f"it works {often} a round"
            if power.automatic
            else f"keep it, and use it {often} a round"
        )
    if power.charges:
        parts.append(f"discard it after {counted(power.charges, 'use')}")
    return ". ".join(map(capitalised, parts))


def power_text(power: PrintedPower, points: int = 0) -> str:
    """The rules of a card, a combination or an ability that costs so many extra points."""
    prices = power.prices(points)
    cost = f"costs {', or '.join(map(price_text, prices))}" if prices else None
    if power.is_by_hand:
        return " ".join(filter(None, [_sentences(cost), power.wording, BY_HAND]))
    user = power.scope().but(camper=YOU)
    effects, keeping = _effects_text(power), _keeping_text(power)
    if power.timing == "passive" or (isinstance(power, HeldPower) and power.automatic):
        condition = f", if {power.when.text(user)}" if power.when else ""
        return _sentences(f"{_timing_text(power)}{condition}, {effects}", cost, keeping)
    verb = "play" if isinstance(power, HeldPower) else "use"
    timing = f"{verb} {_timing_text(power)}" if power.is_an_answer() else None
    condition = power.when.heading(user) if power.when else ""
    return _sentences(timing, condition, cost, effects, keeping)


def utility_card_text(
    card: UtilityCard, combinations: Iterable[Combination], names: Sequence[str]
) -> str:
    """A card's rules, with every combination that it is part of.

    `names` are those of all the cards, as the pack spells them.
    """
    texts = [power_text(card)] if card.all_effects() else []
    own = slug(card.name)
    for whole in combinations:
        others = list(map(slug, whole.parts))
        if own in others:
            others.remove(own)
            spelt = {slug(name): name for name in names}
            partners = listed(spelt.get(part, part) for part in others)
            texts.append(f"With {partners}: {whole.name}. {power_text(whole)}")
    return " ".join(texts)


_OF_ITS_ATTACK = {
    "on-drop": "when it drops",
    "before-attack": "before it rolls",
    "after-roll": "after its roll",
    "after-attack": "after its attack",
    "passive": "",
}


def bear_ability_text(ability: BearPower) -> str:
    """The rules of a Bear's Late ability, or of its way of dropping."""
    if ability.is_by_hand:
        return f"{ability.wording} {BY_HAND}"
    scope, timing = ability.scope(), ability.played_at()
    if isinstance(ability, BearAbility) and ability.face:
        heading = f"for each {FACE_NAMES[ability.face]} that it rolls"
    elif isinstance(ability, BearAbility) and timing not in _OF_ITS_ATTACK:
        is_its_own = terms.BEARS in TIMING_WORDS[timing].about
        about = scope.but(camper="a Camper" if is_its_own else "a victim", tile="a tile")
        heading = _moment_text(timing, about, ability.happens_to)
    else:
        heading = _OF_ITS_ATTACK[timing]
    condition = f"if {ability.when.text(scope.but(camper='a victim'))}" if ability.when else ""
    return _sentences(
        ", ".join(filter(None, [heading, condition, as_sentences(ability.all_effects(), scope)]))
    )
