"""What `pack check` mentions about a pack that can be played all the same."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol

from gamenight.games.drop_bears.pack.effects.base import EffectForm, walk
from gamenight.games.drop_bears.pack.effects.modifiers import Modifier
from gamenight.games.drop_bears.pack.lacking import lacking_components
from gamenight.games.drop_bears.pack.powers import PowerForm, PrintedPower
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Selection
from gamenight.games.drop_bears.rules import stats, terms
from gamenight.packs.faults import Fault, Place, choice_named, key_named
from gamenight.packs.schema import Draft

# A Camper's tracks, at the longest that the options allow
_LETHAL_WOUNDS = 7
_FAINT_AT = 6
_NOT_A_COMPANIONS = (
    stats.NO_CARDS,
    stats.NO_TRADE,
    stats.NO_REROLL,
    stats.REROLL_COST,
    stats.HEAL_COST,
)

# The words for what an effect around this one has picked, and the kinds that they can mean
_LOOKING_BACK = {
    "that-camper": (terms.CAMPERS,),
    "that-bear": (terms.BEARS,),
    "there": (terms.TILES,),
    "their-tile": (terms.CAMPERS, terms.BEARS, terms.SLEEPERS),
}
_FORGOTTEN = "{word} does not mean what an earlier effect picked. Put both inside a {select}."

IN_THE_BOX = {"campers": 10, "bears": 5, "tiles": 40, "cards": 48, "companions": 2}


def counts_unlike_the_box(counts: Mapping[str, int]) -> Iterator[Fault]:
    """A warning for each kind of component of which a pack has more or fewer than the real box."""
    for key, in_the_box in IN_THE_BOX.items():
        if counts[key] != in_the_box:
            yield Fault(
                (key,), f"{counts[key]} in all, where the box has {in_the_box}.", "unlike-the-box"
            )


class Components(Protocol):
    """What these warnings read of a pack."""

    def powers(self) -> Iterator[tuple[Place, PowerForm]]: ...
    def model_dump(self) -> Mapping[str, object]: ...


def warnings_about_powers(pack: Components) -> Iterator[Fault]:
    """A warning for each card, ability or effect that could never work as it is written."""
    powers, data = dict(pack.powers()), Draft(pack.model_dump())
    for place, power in powers.items():
        as_typed = power.model_dump_json(exclude_unset=True)
        yield from _of_itself(_Placed(place, type(power), as_typed, power))
        if not isinstance(power, PrintedPower):
            continue
        yield from _over_at_once(power, place)
        component = data[place[0]][place[1]]
        if place[0] == "companions":
            yield from _of_a_companion(component, power, place)
        else:
            yield from _unpayable(power, place, _LETHAL_WOUNDS, _FAINT_AT)
        if place[0] in ("cards", "combinations") and "also" not in place:
            yield from _of_a_held_card(component, power, place)
    yield from lacking_components(data, powers)


@dataclass(frozen=True)
class _Placed:
    """A power, as the key of a cache."""

    place: Place
    form: type[PowerForm]
    as_typed: str
    power: PowerForm = field(compare=False)


@lru_cache(512)  # the editor asks about every power at each edit, which changes only one
def _of_itself(placed: _Placed) -> tuple[Fault, ...]:
    power, place = placed.power, placed.place
    return (*power.warnings(place), *_forgotten_picks(power, place))


def _never(place: Place, sentence: str, key: str) -> Fault:
    return Fault(place, sentence, "never-happens", (key,), {"key": key_named(key)})


def _forgotten_picks(power: PowerForm, place: Place) -> Iterator[Fault]:
    """An effect's `on` holds for that effect alone, so the next one cannot refer to it."""
    picked: dict[Place, set[int]] = defaultdict(set)  # the kinds, in each list of effects
    for inner, effect, scope in walk(power.effects, power.scope()):
        if scope.picked is not None or not (scope.is_a_bears or scope.the_target.is_own):
            continue  # something is selected, and those words may well mean it
        earlier = picked[inner[:-1]]
        for key, word in _words_for_picks(effect):
            if earlier.intersection(_LOOKING_BACK.get(word, ())):
                names = {"word": choice_named("pick", word), "select": choice_named("do", "select")}
                yield Fault((*place, *inner), _FORGOTTEN, "never-happens", (key,), names)
        if effect.selection and not effect.selection.is_fixed:
            earlier.add(effect.selection.kind(scope))


def _words_for_picks(effect: EffectForm) -> Iterator[tuple[str, str]]:
    for key, value in effect:
        if isinstance(value, Selection):
            yield from ((key, word) for word in (value.pick, value.around) if word)


def _over_at_once(power: PrintedPower, place: Place) -> Iterator[Fault]:
    """On a turn, "this action" is the use itself, which must then do something to be changed."""
    effects = power.effects or []
    if power.timing == "own-turn" and all(isinstance(each, Modifier) for each in effects):
        for at, effect in enumerate(effects):
            if isinstance(effect, Modifier) and effect.lasting == "action":
                sentence = "this can never happen, because it ends before the next action begins."
                yield _never((*place, "effects", at), sentence, "lasting")


def _unpayable(power: PrintedPower, place: Place, lethal: int, faint_at: int) -> Iterator[Fault]:
    for at, price in enumerate(power.cost):
        if price.wounds >= lethal or price.hr >= faint_at:
            sentence = "it can never be paid, because a cost may not kill or knock out its payer."
            yield _never(
                (*place, "cost", at), sentence, "wounds" if price.wounds >= lethal else "hr"
            )


def _of_a_held_card(keys: Draft, card: PrintedPower, place: Place) -> Iterator[Fault]:
    is_own = card.target == "self" and card.happens_to is None
    is_after_own_panic = is_own and card.timing == "after-panic"
    if is_after_own_panic and not (card.is_by_hand or keys["automatic"].value):
        sentence = "it can never be used, because a Camper who has panicked plays nothing."
        yield _never(place, sentence, "timing")
    if card.timing != "passive" or not card.effects:
        return
    if (keys["uses"].number or 1) > 1:
        yield _never(place, "{key} changes nothing, because what is passive always works.", "uses")
    is_used_up = any(
        isinstance(effect, Modifier) and effect.is_used_up() for effect in card.effects
    )
    if keys["charges"].number and not is_used_up:
        sentence = "its {key} are never spent, because a limit or a ban is not used up."
        yield _never(place, sentence, "charges")


def _of_a_companion(friend: Draft, power: PrintedPower, place: Place) -> Iterator[Fault]:
    yield from _unpayable(power, place, friend["lethal_wounds"].value, friend["faint_at"].value)
    for inner, effect, scope in walk(power.effects, power.scope()):
        if _is_lost_on_a_companion(effect, effect.inside(scope)):
            sentence = "this changes nothing, because that rule is not a Companion's."
            yield _never((*place, *inner), sentence, "do")


def _is_lost_on_a_companion(effect: EffectForm, scope: Scope) -> bool:
    if not isinstance(effect, Modifier) or not scope.camper.is_own:
        return False
    return effect.host_kind(scope) == effect.stat().kind and effect.stat() in _NOT_A_COMPANIONS
