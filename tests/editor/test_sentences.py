"""How the editor shows the cards and effects of Drop Bears."""

from copy import deepcopy

import pytest

from gamenight.common.errors import GamenightError
from gamenight.games.drop_bears.pack import card_text
from gamenight.games.drop_bears.pack.effects.base import FORMS
from gamenight.server.pages.game_pages import pages_of
from tests.editor.drafts import EVERY_PACK, Editing, pack_in
from tests.editor.entering import enter

CARD, EFFECT = "cards.0", "cards.0.effects.0"
HEAL = {"do": "adjust", "track": "wounds", "amount": -2}


def card(*effects, **keys):
    editing = Editing("drop-bears-small")
    editing.draft["cards"].insert(
        0,
        {
            "name": "Pavlova",
            "type": "food",
        },
    )
    editing.draft["cards"][0] |= deepcopy({"effects": [*effects], **keys})
    return editing


def sentence(field):
    """With the choice in each menu in brackets."""
    return " ".join(
        each if isinstance(each, str) else f"[{each.choices[each.text]}]" for each in field.sentence
    )


def in_sight(form):
    return [each.node.place[-1] for each in form.inside if not each.waits]


def test_an_effect_is_a_sentence_with_a_menu_for_each_usual_key():
    effect = card(HEAL).fields(CARD)["effects.0"]
    assert sentence(effect) == "Change the [Wounds] of [you] by [\N{MINUS SIGN}2]"
    assert set(in_sight(effect)) == {"do", "track", "on", "amount"}
    assert [each.node.place[-1] for each in effect.inside if each.waits] == ["to"]


def test_the_sentence_follows_a_rarer_key_and_goes_back():
    editing = card(HEAL)
    editing.set(f"{EFFECT}.to", "0")
    assert sentence(editing.fields(CARD)["effects.0"]) == "Change the [Wounds] of [you] to [0]"
    editing.set(f"{EFFECT}.to", "")
    assert editing[EFFECT] == HEAL


@pytest.mark.parametrize(
    ("timing", "keys", "ending"),
    [
        ("passive", {"amount": 1}, "by [+1]"),
        ("passive", {"to": 1}, "to [1]"),
        ("own-turn", {"to": 1, "lasting": "turn"}, "to [1] , [this turn]"),
        ("own-turn", {"amount": 1, "charges": 2}, "by [+1] , [until it is used up]"),
    ],
)
def test_a_modifier_says_how_long_it_lasts_unless_it_is_passive(timing, keys, ending):
    editing = card({"do": "modify", "what": "rest", **keys}, timing=timing)
    assert sentence(editing.fields(CARD)["effects.0"]).endswith(ending)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_an_effect_whose_amount_can_give_way_to_to_has_a_sentence_for_that(form):
    assert bool(form.sentence_with_to) == ({"amount", "to"} <= form.model_fields.keys())


def test_one_of_something_is_not_plural():
    fields = card({"do": "draw", "amount": 1}, {"do": "draw", "amount": 2}).fields(CARD)
    assert sentence(fields["effects.0"]).endswith("[1] card")
    assert sentence(fields["effects.1"]).endswith("[2] cards")


@pytest.mark.parametrize(
    ("effect", "keys", "whom"),
    [
        (HEAL, {}, "you"),
        (HEAL, {"target": "camper"}, "that Camper"),
        (HEAL, {"target": "bear"}, "you, and not the Bear that it works on"),
        ({"do": "move", "amount": 1}, {"target": "bear"}, "you, and not the Bear that it works on"),
        ({"do": "to-trees"}, {"target": "bear"}, "that Bear"),
        (HEAL | {"on": {"pick": "campers", "within": 2}}, {}, "each Camper within 2 tiles"),
    ],
)
def test_each_effect_says_whom_it_hits(effect, keys, whom):
    assert card(effect, **keys).fields(CARD)["effects.0"].remarks == [("Hits", whom)]


def test_a_nested_effect_hits_whom_the_effect_around_it_picked():
    editing = card({"do": "select", "on": {"pick": "expert"}, "then": [HEAL]})
    assert editing.fields(CARD)["effects.0.then.0"].remarks == [("Hits", "the Survival Expert")]


def verbs(editing, part, effect):
    return editing.fields(part)[f"{effect}.do"].choices.keys()


def test_the_effects_on_offer_fit_the_timing():
    editing = card(HEAL)
    some = {"prevent", "reroll", "cancel", "draw", "modify"}
    for timing, fitting in {
        "own-turn": {"draw", "modify"},
        "before-damage": {"prevent", "draw", "modify"},
        "before-wounds": {"cancel", "draw", "modify"},
        "passive": {"modify"},
    }.items():
        editing.set(f"{CARD}.timing", timing)
        assert verbs(editing, CARD, "effects.0") & some == fitting
        assert editing[EFFECT] == HEAL


def test_the_effects_and_timings_on_offer_fit_their_owner():
    editing, some = card(HEAL, timing="before-attack"), {"splash", "give", "gain-ap"}
    editing.set("bears.0.abilities.0.timing", "before-attack")
    assert verbs(editing, CARD, "effects.0") & some == {"give", "gain-ap"}
    assert verbs(editing, "bears.0", "abilities.0.effects.0") & {"splash", "give"} == {"splash"}
    assert verbs(editing, "companions.0", "a.0.effects.0") & some == set()
    timings = editing.fields("campers.0")["ability.timing"].choices
    assert timings.keys() & {"after-search", "passive", "before-dawn"} == {"after-search"}


def test_an_effect_on_bears_is_offered_only_bears_to_hit():
    editing = card(HEAL | {"on": {"pick": "camper", "within": 1}})
    editing.set(f"{EFFECT}.do", "to-trees")
    assert editing[EFFECT] == {"do": "to-trees", "on": {"pick": "bear"}}
    assert list(editing.fields(CARD)["effects.0.on"].choices) == ["bear", "bears", "nearest-bear"]
    editing.set(f"{CARD}.target", "bear")
    assert editing[EFFECT] == {"do": "to-trees"}


@pytest.mark.parametrize("key", ["timing", "effects.0.do", "effects.0.what", "effects.0.on"])
def test_a_long_menu_has_headings_over_short_groups(key):
    editing = card({"do": "modify", "what": "rest", "amount": 1, "lasting": "turn"})
    field = editing.fields(CARD)[key]
    assert len(field.menu) > 3
    assert max(len(group.choices) for group in field.menu) <= 16
    assert sum(len(group.choices) for group in field.menu) == len(field.choices)
    assert len(set(field.choices.values())) == len(field.choices)


def test_another_verb_keeps_what_still_applies():
    on, amount = {"pick": "camper", "within": 1}, {"count": "hr"}
    editing = card({"do": "discard", "on": on, "amount": amount, "type": "gear"})
    editing.set(f"{EFFECT}.do", "draw")
    assert editing[EFFECT] == {"do": "draw", "on": on, "amount": amount}


def test_a_key_that_means_something_else_to_another_verb_is_put_aside():
    before = {"do": "move", "to": {"pick": "tile", "icon": "campfire"}}
    editing = card(before)
    editing.set(f"{EFFECT}.do", "adjust")
    assert ("to" in editing[EFFECT], editing.faults) == (False, [])
    editing.reopen()
    editing.set(f"{EFFECT}.do", "move")
    assert editing[EFFECT] == before


@pytest.mark.parametrize(("key", "away"), [("amount", "3"), ("on", ""), ("on", "you")])
def test_a_formula_and_a_filter_come_back_with_their_choice(key, away):
    before = HEAL | {"on": {"pick": "camper", "how_many": 2}, "amount": {"count": "sp", "up_to": 3}}
    editing = card(before)
    was = editing.fields(CARD)[f"effects.0.{key}"].text
    editing.set(f"{EFFECT}.{key}", away)
    assert (editing[EFFECT] != before, editing.faults) == (True, [])
    editing.reopen()
    editing.set(f"{EFFECT}.{key}", was)
    assert editing[EFFECT] == before


def test_a_new_card_that_is_given_a_wording_is_settled_by_hand_until_it_is_made_exact():
    editing = Editing("drop-bears-small")
    new = editing.do("add", "cards")
    editing.set(f"{new}.wording", "Draw two.")
    assert editing[new] == {"name": "New card", "type": "food", "wording": "Draw two."}
    assert editing.pack.cards[-1].is_by_hand
    editing.do("add", f"{new}.effects")
    editing.set(f"{new}.effects.0.do", "draw")
    editing.set(f"{new}.effects.0.amount", "2")
    wording = editing.fields(new)["wording"]
    assert (wording.text, wording.generated) == ("Draw two.", "Draw 2 cards.")


@pytest.mark.parametrize("wording", ["", "As printed."])
@pytest.mark.parametrize(("key", "power"), [("cards", ""), ("bears", ".abilities.0")])
def test_an_untouched_new_effect_follows_the_timing_there_and_back(key, power, wording):
    editing = Editing("drop-bears-small")
    power = editing.do("add", key) + power
    if wording:
        editing.set(f"{power}.wording", wording)
        editing.do("add", f"{power}.effects")
    editing.set(f"{power}.timing", "after-search")
    before = deepcopy(editing[power])
    editing.reopen()
    editing.set(f"{power}.timing", "passive")
    assert (editing[f"{power}.effects.0.do"], editing.faults) == ("modify", [])
    editing.set(f"{power}.timing", "after-search")
    assert editing[power] == before


def test_a_new_effect_that_was_edited_stays_when_the_timing_no_longer_fits_it():
    editing = Editing("drop-bears-small")
    new = editing.do("add", "cards")
    editing.set(f"{new}.effects.0.amount", "-2")
    editing.set(f"{new}.timing", "passive")
    assert editing[f"{new}.effects"] == [HEAL]


@pytest.mark.parametrize(
    ("keys", "at", "words"),
    [
        ({}, "after-bear-entering", "after a Bear enters your tile"),
        ({"on": {"pick": "here"}}, "after-bear-entering", "after a Bear enters that tile"),
        ({"on": {"pick": "bear"}}, "before-activation", "when that Bear is about to act"),
        ({"on": {"pick": "camper"}}, "before-panic", "when that Camper would panic"),
        ({"happens_to": {"pick": "campers"}}, "before-panic", "when such a Camper would panic"),
    ],
)
def test_a_later_effect_words_its_timing_for_what_it_lies_on(keys, at, words):
    later = {"do": "later", "at": at, "then": [HEAL], **keys}
    assert card(later).fields(CARD)["effects.0.at"].choices[at] == words


def test_a_draft_is_checked_afresh_once_it_has_changed():
    editing = card(HEAL)
    assert editing.pack is editing.pack
    editing.set(f"{CARD}.copies", "-1")
    assert editing.pack is None
    editing.set(f"{CARD}.copies", "2")
    assert editing.pack.cards[0].copies == 2


def test_a_bears_timing_says_that_the_roll_is_its_own():
    timing = card(HEAL).fields("bears.0")["abilities.0.timing"]
    assert timing.choices["after-roll"] == "After it rolls its Attack dice"


def test_a_wording_never_takes_the_place_of_an_effect_that_somebody_entered():
    editing = Editing("drop-bears-small")
    new = editing.do("add", "cards")
    editing.set(f"{new}.effects.0.amount", "-2")
    editing.set(f"{new}.wording", "Heal two.")
    assert editing[f"{new}.effects"] == [HEAL]


def test_starting_from_one_of_our_cards_takes_its_rules_and_keeps_the_owners_words():
    editing = card(HEAL, wording="Mine.", cost=[{"sp": 3}], copies=2)
    damper = next(each for each in Editing("drop-bears").pack.cards if each.name == "Damper")
    points = editing.screen(CARD).form.starting_points
    editing.do("start", CARD, next(k for k in points if points[k].label.startswith("Damper: ")))
    own = {"name": "Pavlova", "type": "food", "wording": "Mine.", "copies": 2, "text": None}
    assert pack_in(editing.text).cards[0] == damper.model_copy(update=own)
    assert card_text.power_text(damper).startswith(points["food-damper"].label[8:30])
    with pytest.raises(GamenightError, match="Choose one"):
        editing.do("start", CARD, "")


@pytest.mark.parametrize("part", ["cards.0", "campers.0", "companions.0", "bears.0"])
@pytest.mark.slow
def test_every_starting_point_is_playable_where_it_is_offered(part):
    editing = card(HEAL)
    if part == "bears.0":
        editing.do("add", "bears.0.drop")
    forms = [(at, field) for at, field in editing.fields(part).items() if field.starting_points]
    assert forms
    for at, form in reversed(forms[:3]):
        for word in form.starting_points:
            editing.do("start", f"{part}.{at}", word)
            assert editing.pack, word


def test_a_side_effect_is_offered_what_fits_its_own_timing():
    editing = card(HEAL)
    side_effect = editing.do("add", f"{CARD}.also")
    assert editing.faults == []
    assert verbs(editing, CARD, "also.0.effects.0") & {"modify", "draw"} == {"modify"}
    editing.set(f"{side_effect}.timing", "after-search")
    editing.set(f"{side_effect}.effects.0.do", "draw")
    assert editing.pack.cards[0].also[0].effects[0].do == "draw"


def test_a_warning_is_shown_at_the_effect_that_could_never_happen():
    editing = card(HEAL, {"do": "swap"})
    fields = editing.fields(CARD)
    assert [at for at in fields if fields[at].warnings] == ["effects.1"]
    assert "can never happen" in fields["effects.1"].warnings[0]


def test_a_fault_brings_a_rare_field_out_from_behind_more():
    editing = card({"do": "draw", "amount": 2})
    assert editing.fields(CARD)["effects.0.keep"].waits
    editing.set(f"{EFFECT}.keep", "3")
    keep = editing.fields(CARD)["effects.0.keep"]
    assert (keep.waits, "Lower “Keep only”" in keep.faults[0]) == (False, True)


@pytest.mark.parametrize(
    ("effect", "beside"),
    [
        ('{ do = "dance", amount = 2 }', "do"),
        ('{ do = "draw", amount = 1, track = "hr" }', "track"),
        ('{ Do = "Draw", amount = 1, on = "Nobody" }', "on"),
        ('{ do = "draw", amount = { count = "hr", times = 0 } }', "amount.times"),
        ('{ do = "draw", amount = "many" }', "amount"),
    ],
)
def test_an_imported_effect_with_a_fault_is_shown_with_it(effect, beside):
    typed = f'\n[[cards]]\nname = "Odd"\ntype = "food"\neffects = [{effect}]\n'
    editing = Editing("drop-bears", EVERY_PACK["drop-bears"] + typed)
    editing.reopen()
    fields = editing.fields(f"cards.{len(editing['cards']) - 1}")
    assert [at for at in fields if fields[at].faults] == [f"effects.0.{beside}"]


def test_a_difficulty_is_named_for_its_games_and_follows_its_companion():
    editing = Editing("drop-bears")
    new = editing.do("add", "difficulties")
    editing.do("add", f"{new}.players")
    assert editing.screen(new).part.title == "Easy, 1 player"
    editing.set(f"{new}.companion", editing["companions.0.name"])
    editing.set("companions.0.name", "Rex")
    assert (editing.screen(new).part.title, editing.faults) == ("Easy, with Rex", [])


def test_a_side_of_the_board_starts_with_the_usual_numbers():
    editing = Editing("drop-bears-small")
    side = editing.do("add", "board.sides")
    editing.do("add", f"{side}.income")
    assert editing[side] == {"players": [1], "income": editing["board.income"]}
    editing.do("remove", f"{side}.income")
    assert (editing[side], editing.faults) == ({"players": [1]}, [])


def test_a_difficulty_with_no_arrivals_is_not_one_with_the_usual_ones():
    editing = Editing("drop-bears-small")
    new = editing.do("add", "difficulties")
    enter(editing, new, {"level": "easy", "spawns": []})
    assert editing.pack.set_up(2, "easy").spawns == []
    enter(editing, new, {"level": "easy"})
    assert editing.pack.set_up(2, "easy").spawns == editing["board.spawns"]


def test_the_preview_shows_a_bears_drop_and_a_card_that_is_settled_by_hand():
    editing = Editing("drop-bears-small")
    editing.do("add", "bears.0.drop")
    new = editing.do("add", "cards")
    editing.set(f"{new}.wording", "Sing a song.")
    bear, by_hand = (
        pages_of(editing.kind).render("preview.html", **editing.screen(part).preview)
        for part in ("bears.0", new)
    )
    assert editing["bears.0.drop.name"] == "New way of dropping"
    assert card_text.bear_ability_text(editing.pack.bears[0].drop) in bear
    assert "Sing a song." in by_hand
