"""Each component as the table would draw it, made straight from a pack."""

from collections.abc import Iterable, Sequence

from gamenight.common.text import listed
from gamenight.games.drop_bears.pack import card_text, schema
from gamenight.games.drop_bears.pack.compile import ABILITY_COST, FAINT_AT, PANIC_AT
from gamenight.games.drop_bears.pack.words import priority_text
from gamenight.games.drop_bears.web.boards import BearBoard, CamperBoard
from gamenight.games.drop_bears.web.cards import CardFace, art_for
from gamenight.games.drop_bears.web.touches import Touch, portrait


def utility_card(
    card: schema.UtilityCard, combinations: Iterable[schema.Combination], names: Sequence[str]
) -> CardFace:
    rules = card_text.utility_card_text(card, combinations, names)
    about = Touch(f"{card.name}. {rules}")
    return CardFace(card.name, card.type, art_for(card.name), rules, card.text or "", about)


def combination_card(whole: schema.Combination) -> CardFace:
    rules = f"From {listed(whole.parts)}. {card_text.power_text(whole)}"
    about = Touch(f"{whole.name}. {rules}")
    return CardFace(whole.name, "combination", "type-combination", rules, whole.text or "", about)


def camper_board(printed: schema.CamperCard | schema.CompanionCard) -> CamperBoard:
    if isinstance(printed, schema.CamperCard):
        limits = schema.DropBearsOptions().lethal_wounds, PANIC_AT, FAINT_AT
        abilities, points = [[printed.ability]], ABILITY_COST
    else:
        limits = printed.lethal_wounds, printed.panic_at, printed.faint_at
        abilities, points = [printed.a, printed.b, printed.c], 0
    return CamperBoard(
        name=printed.name,
        art=portrait("camper", printed.name),
        seat=0,
        touch=Touch(f"{printed.name}. {printed.text or ''}"),
        wounds=0,
        lethal_wounds=limits[0],
        hr=0,
        panic_at=limits[1],
        faint_at=limits[2],
        sp=0,
        ap=None,
        is_companion=isinstance(printed, schema.CompanionCard),
        is_expert=False,
        is_acting=False,
        abilities=tuple(
            tuple((each.name, card_text.power_text(each, points)) for each in variants)
            for variants in abilities
        ),
        effects=(),
        cards=(),
        has_drawn=False,
        wording=printed.wording,
    )


def bear_board(bear: schema.BearCard) -> BearBoard:
    return BearBoard(
        name=bear.name,
        art=portrait("bear", bear.name),
        touch=Touch(f"{bear.name}. {bear.text or ''}"),
        dice=bear.dice,
        priorities=tuple(map(priority_text, bear.priorities)),
        prices=tuple((text, Touch(text)) for text in map(card_text.price_text, bear.escape)),
        abilities=tuple((each.name, card_text.bear_ability_text(each)) for each in bear.abilities),
        is_late=False,
        is_hunting=False,
        drop=(bear.drop.name, card_text.bear_ability_text(bear.drop)) if bear.drop else None,
        wording=bear.wording,
    )
