"""A card's text is made from its data. It must be true, short, and say whom each part hits."""

import re

import pytest

from gamenight.games.drop_bears.pack import card_text
from gamenight.games.drop_bears.pack.card_text import generated_text
from gamenight.games.drop_bears.pack.effects.base import walk
from gamenight.games.drop_bears.pack.powers import BearAbility
from gamenight.games.drop_bears.pack.schema import UtilityCard
from gamenight.games.drop_bears.pack.timings import ANSWERS
from gamenight.games.drop_bears.rules.timings import TIMINGS
from tests.games.drop_bears.pack.texts import text_of, typed
from tests.games.drop_bears.positions import game_of, parts_in
from tests.games.drop_bears.random_packs import checked_pack

TWENTY = {
    "Vegemite Toast": ("Take 1 additional action (it may be a repeat)."),
    "Energy Drink": ("Gain 2 Action Points. At the end of your turn, raise your Heart Rate by 2."),
    "Raw Steak": (
        "Leave this on an adjacent tile. At the start of the next Bears' phase, if there is a "
        "Bear on the Map, (mark the nearest Bear to that tile: the next time that Bear is about "
        "to act, it skips its turn, and it moves to that tile); otherwise, mark a Bear: the next "
        "time that Bear is about to act, it skips its turn, and it moves to that tile."
    ),
    "Trail Mix": ("You gain no Heart Rate from any Run during this action. You may Run for free."),
    "Thermos": ("While you hold this, you start each turn with 1 more Action Point."),
    "Adrenaline Shot": ("Play when you would die. Set your Wounds to 5."),
    "Sedative": ("Set your Heart Rate to 0. You start your next turn with 1 Action Point."),
    "Bush Medicine": ("Roll a D6. Remove 1 wound on a 1 or 2, 2 on a 3 or 4, or 3 on a 5 or 6."),
    "Good Deed": ("Another Camper on your tile removes 2 wounds. Gain 1 Survival Point."),
    "Bike Helmet": (
        "Play after a roll affects you, if the dice show a critical. You take 1 wound from "
        "each critical in this roll."
    ),
    "Bear Trap": (
        "Leave this on your tile. The next time a Bear enters that tile, that Bear goes back "
        "to the trees."
    ),
    "Flare Gun": ("Each Bear within 2 tiles goes back to the trees."),
    "Air Horn": (
        "Choose a Bear on the Map. Move that Bear 1 tile. Leave this on that Bear. The next "
        "time that Bear is about to act, it skips its turn."
    ),
    "Whistle": ("Another Camper moves 1 tile towards you."),
    "Multi-tool": (
        "While you hold this, you get +1 on each Endeavour roll. Discard this card after 3 uses."
    ),
    "Big Rucksack": ("While you hold this, you may carry 2 more cards."),
    "Metal Detector": ("While you hold this, you draw 1 more card in each Search."),
    "Satellite Phone": ("Gain 1 Survival Point for each Camper on your tile."),
    "Compass": ("While you hold this, you choose which way to panic instead of rolling."),
    "Old Map": ("Move to a tile with a Campfire icon."),
}
CARDS = [
    (
        'effects = { do = "modify", what = "heal", amount = 2, lasting = "next-use" }',
        "You remove 2 more wounds with your next Heal.",
    ),
    (
        'effects = { do = "modify", what = "search-draws", amount = 1, charges = 2 }',
        "You draw 1 more card in each of your next 2 Searches.",
    ),
    (
        'effects = { do = "modify", on = "camper", what = "rest", amount = -1, lasting = '
        '"next-turn" }',
        "Choose a Camper. That Camper loses 1 less Heart Rate with each Rest in their next turn.",
    ),
    (
        'effects = { do = "modify", on = "here", what = "reach", to = 0, lasting = "round" }',
        "Each Bear on your tile can walk no tiles this round.",
    ),
    (
        'effects = { do = "ignore", icon = "terrain", lasting = "next-use" }',
        "The next time it matters, you ignore Dangerous Terrain icons.",
    ),
    (
        'target = "all", range = 3, effects = { do = "untargetable", lasting = "round" }',
        "No Bear can pick any Camper within 3 tiles this round.",
    ),
    (
        'target = "camper", range = 1, effects = { do = "untargetable", lasting = "round" }',
        "Choose a Camper within 1 tile. No Bear can pick that Camper this round.",
    ),
    (
        'target = "camper", range = 2, effects = { do = "place-campfire" }',
        "Choose a Camper within 2 tiles. Light a campfire on that Camper's tile.",
    ),
    (
        'target = "tile", range = 1, effects = { do = "place-campfire" }',
        "Light a campfire on your tile or an adjacent tile.",
    ),
    (
        'target = "bear", range = 2, effects = [{ do = "to-trees" }, { do = "adjust", track ='
        ' "wounds", amount = -1 }]',
        "Choose a Bear within 2 tiles. That Bear goes back to the trees. Remove 1 wound.",
    ),
    (
        'target = "camper", effects = [{ do = "swap", on = { pick = "camper", other = true } '
        '}, { do = "adjust", track = "wounds", amount = -1 }]',
        "Choose a Camper on your tile as the target. Swap places with another Camper. The "
        "target removes 1 wound.",
    ),
    (
        'effects = { do = "draw", on = { pick = "camper", how_many = 2 }, amount = 1 }',
        "Choose up to 2 Campers. Each such Camper draws 1 card.",
    ),
    (
        'effects = { do = "draw", on = { pick = "you", has = "hr", at_most = 1 }, amount = 1 }',
        "You (if you have a Heart Rate of at most 1) draw 1 card.",
    ),
    (
        'target = "all", range = 2, effects = { do = "if", when = { count = "hr", at_least = '
        '2 }, then = { do = "adjust", track = "wounds", amount = -1 } }',
        "If any Camper within 2 tiles has a Heart Rate of at least 2, each such Camper "
        "removes 1 wound.",
    ),
    (
        'target = "all", effects = { do = "if", when = { tile_has = "campfire" }, then = { do'
        ' = "adjust", track = "wounds", amount = -1 } }',
        "If your tile has a Campfire icon, each Camper on your tile removes 1 wound.",
    ),
    (
        'target = "camper", range = 1, effects = { do = "later", at = "before-turn", then = {'
        ' do = "adjust", track = "wounds", amount = -1 } }',
        "Choose a Camper within 1 tile. The next time that Camper starts a turn, that Camper "
        "removes 1 wound.",
    ),
    (
        'effects = { do = "later", at = "after-rest", every = true, lasting = "round", then ='
        ' { do = "adjust", track = "wounds", amount = -1 } }',
        "This round, whenever you Rest, remove 1 wound.",
    ),
    (
        'effects = { do = "later", on = "here", at = "after-retreat", then = { do = "adjust",'
        ' track = "wounds", amount = -1 } }',
        "Leave this on your tile. The next time a Bear on that tile goes back to the trees, "
        "each Camper on that tile removes 1 wound.",
    ),
    (
        'effects = { do = "move", amount = { count = "hr", plus = 1 }, gait = "sneak" }',
        "Move X tiles, ignoring harmful icons, where X is 1 plus 1 for each point of Heart "
        "Rate that you have.",
    ),
    (
        'effects = { do = "gain-ap", amount = { count = "wounds", times = -1, plus = 2 } }',
        "Gain X Action Points, where X is 2 minus 1 for each wound that you have (below 0, it"
        " works the other way).",
    ),
    (
        'effects = { do = "move-cards", on = "camper", out_of = "hand", into = "your-hand", '
        "at_random = true }",
        "Take 1 random card from a Camper.",
    ),
    (
        'effects = { do = "move-cards", type = "food", out_of = "deck", into = "hand" }',
        "Search the deck for 1 Food card.",
    ),
    (
        'effects = [{ do = "allow-repeat" }, { do = "allow-repeat" }, { do = "allow-repeat" }]',
        "You may take each action once more this turn (do this 3 times).",
    ),
    (
        'discard = false, uses = 2, when = { count = "wounds", at_least = 1, at_most = 4 }, '
        'effects = { do = "adjust", track = "wounds", amount = -1 }',
        "Play twice a round, if you have 1 to 4 wounds. Remove 1 wound. Keep this card.",
    ),
    (
        'when = { none_of = { with_bear = true } }, effects = { do = "adjust", track = '
        '"wounds", amount = -1 }',
        "Do not play if a Bear is on your tile. Remove 1 wound.",
    ),
    (
        'when = { stage = "late", any_of = [{ is_expert = true }, { count = "distance", '
        'at_most = 0 }] }, effects = { do = "adjust", track = "wounds", amount = -1 }',
        "Play only if it is the Late Stage and either you are the Survival Expert or you are "
        "on Base Camp. Remove 1 wound.",
    ),
    (
        'timing = "before-wounds", happens_to = { pick = "camper", within = 1 }, effects = { '
        'do = "cancel" }',
        "Play when a Camper within 1 tile would take wounds. Cancel those wounds.",
    ),
    (
        'timing = "before-turn", target = "camper", range = 1, effects = { do = "gain-ap", '
        "amount = 1 }",
        "Play when a Camper within 1 tile starts a turn. The Camper whose turn it is gains 1 "
        "Action Point.",
    ),
    (
        'timing = "before-damage", effects = { do = "prevent", track = "wounds", amount = 1 }',
        "Play when dice or icons would harm you. Prevent 1 wound to you.",
    ),
    (
        'timing = "after-search", automatic = true, uses = 1, effects = [{ do = "adjust", '
        'track = "wounds", amount = -1 }, { do = "draw", amount = 1 }]',
        "Whenever you Search, remove 1 wound, and draw 1 card. This works once a round.",
    ),
]
BEARS = [
    (
        'timing = "after-attack", when = { rolled = "wound" }, effects = [{ do = "discard", '
        'amount = 1 }, { do = "to-trees" }]',
        "After its attack, if the dice show a wound, each victim discards 1 card, and it goes"
        " back to the trees.",
    ),
    (
        'timing = "after-attack", when = { count = "hr", at_least = 2 }, effects = { do = '
        '"discard", amount = 1 }',
        "After its attack, if any victim has a Heart Rate of at least 2, each such Camper "
        "discards 1 card.",
    ),
    (
        'timing = "passive", effects = { do = "forbid", action = "trade" }',
        "No Camper on its tile can trade.",
    ),
    (
        'timing = "after-panic", effects = { do = "adjust", track = "wounds", amount = 1 }',
        "Whenever a Camper on its tile panics, that Camper takes 1 wound.",
    ),
    (
        'timing = "before-activation", when = { is_expert = true }, effects = { do = "cancel" }',
        "Whenever it is about to act, if any Camper on its tile is the Survival Expert, it "
        "skips its turn.",
    ),
    ('effects = { do = "reroll", face = "blank" }', "After its roll, re-roll each blank."),
    (
        'timing = "on-drop", effects = { do = "discard", on = "prey", amount = 1 }',
        "When it drops, its prey discards 1 card.",
    ),
]
SLIPS = [
    r"[{}]|\bNone\b|Subject\(",
    r"  | [,.;:)]|[,;:(][,.;:]|\.\.|\( |\(\)",
    r"(?<!next )(?<!to )\b1 (\w+ )?"
    r"(wounds|cards|tiles|steps|dice|times|\w+ Points)",
    r"\b([02-9]|X) (more |fewer )?(wound|card|tile|step|Attack die|\w+ Point)\b(?!-)",
    r"\b(you|they) (is|has|takes|gains|draws|moves)\b",
    r"\b(to|on|from|with|against|of) they\b|\ba [aeio]|\ban [^aeiouAEIOU]|\. [a-z]",
]


def card(keys):
    return UtilityCard(type="gear", **typed(keys))


def test_the_twenty_cards_read_as_cards_do():
    cards = [UtilityCard(**each) for each in parts_in("twenty-cards")["cards"]]
    assert {each.name: generated_text(each) for each in cards} == TWENTY


@pytest.mark.parametrize(("keys", "text"), CARDS, ids=range(len(CARDS)))
def test_a_card_says_what_it_does_and_to_whom(keys, text):
    assert text_of(card(keys)) == text


@pytest.mark.parametrize(("keys", "text"), BEARS, ids=range(len(BEARS)))
def test_a_bears_ability_is_one_sentence_so_its_condition_covers_all_of_it(keys, text):
    assert text_of(BearAbility(**typed(keys))) == text


def test_whatever_can_be_cancelled_has_words_for_that():
    assert [
        t for t, words in ANSWERS.items() if TIMINGS[t].can_cancel and not words.cancelled
    ] == []


def test_a_card_also_says_what_it_does_while_it_is_held():
    held = 'also = { effects = { do = "forbid", action = "run" } }'
    printed = card(f'{held}, effects = {{ do = "end-turn" }}')
    text = card_text.utility_card_text(printed, [], [])
    assert text == "End your turn. While you hold this, you cannot Run."


def test_a_wording_is_marked_as_settled_by_hand_except_on_paper():
    printed = card('wording = "Sing.", cost = { sp = 1 }')
    assert card_text.power_text(printed) == "Costs 1 SP. Sing. (Settled by hand.)"
    assert card_text.power_text(printed, on_paper=True) == "Costs 1 SP. Sing."


@pytest.mark.parametrize(
    ("effect", "whom"),
    [
        ('do = "to-trees"', "that Bear"),
        ('do = "draw", amount = 1', "you"),
        (
            'do = "draw", amount = 1, on = { pick = "campers", within = 0 }',
            "each Camper on your tile",
        ),
        ('do = "modify", what = "reach", amount = -1, lasting = "round"', "that Bear"),
        ('do = "later", at = "after-retreat", then = { do = "end-turn" }', "that Bear"),
        ('do = "peek", amount = 1', "the stack of tiles"),
    ],
)
def test_an_effect_on_a_card_that_targets_a_bear_says_whom_it_hits(effect, whom):
    printed = card(f'target = "bear", effects = {{ {effect} }}')
    assert printed.effects[0].whom(printed.scope()) == whom


def test_each_text_of_the_shipped_pack_fits_on_a_card():
    assert max(len(power.text) for power in game_of(2, pack=None).unplayed.box.powers) <= 200


@pytest.mark.parametrize("seed", range(20))
def test_no_text_of_a_random_pack_has_a_slip_of_grammar(seed):
    for _, power in checked_pack(seed).powers():
        texts = [text_of(power)] if power.all_effects() and not power.is_by_hand else []
        for _, effect, scope in walk(power.effects, power.scope()):
            texts += [effect.compiled(scope).text, effect.whom(scope)]
        for text in texts:
            assert [slip[0] for each in SLIPS if (slip := re.search(each, text))] == [], text
            assert text.count("(") == text.count(")"), text


def test_a_wording_says_which_part_the_game_does_so_that_nobody_does_it_twice():
    effects = '[{ do = "draw", amount = 1 }, { do = "by-hand" }]'
    partly = f'wording = "Draw, and sing.", effects = {effects}'
    note = "(Played as: Draw 1 card. Settle the rest by hand.)"
    assert card_text.power_text(card(partly)) == f"Draw, and sing. {note}"
    assert card_text.power_text(card(partly), on_paper=True) == "Draw, and sing."
    assert card_text.bear_ability_text(BearAbility.model_validate(typed(partly))).endswith(
        "(Played as: After its roll, each victim draws 1 card, and settle the rest by hand.)"
    )


def test_a_wording_says_what_its_card_also_does_by_itself():
    held = card('wording = "Sing.", also = { effects = { do = "forbid", action = "run" } }')
    assert card_text.utility_card_text(held, [], [], on_paper=True) == "Sing."
    assert card_text.utility_card_text(held, [], []).endswith(
        "(The game does this part for you: While you hold this, you cannot Run.)"
    )


def test_several_repeats_are_counted():
    again = card('effects = { do = "allow-repeat", action = "rest", amount = 3 }')
    assert card_text.power_text(again) == "You may Rest up to 3 more times this turn."
