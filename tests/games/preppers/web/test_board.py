import json
import re

import pytest

import gamenight
from gamenight.games.preppers.pack.schema import MOST_CATEGORIES, MOST_SCENARIOS
from gamenight.games.preppers.web.layout import lay_out
from gamenight.server.pages.game_pages import pages_of
from tests.games.preppers.rules.test_rules import drill, finished, take
from tests.helpers import SMALL_PREPPERS, edited, play_on, played
from tests.pages import drawn, elements, labels, values_of

CARDS = ["weapons 7", "food 3", "food 3", "vehicles 5", "medicine 7", "weapons 5", "food 7"]
MARKUP = '<u x="1">'


def board(match, seat=0, **more):
    return drawn(match.game, match.view(seat), **more)


def pieces(match, seat=0):
    found = elements(board(match, seat))
    return {each["data-piece"]: each for each in found if "data-piece" in each}


def prepped(**options):
    match = drill(CARDS, **options)
    take(match, *CARDS)
    return match


def largest_pack(folder):
    categories = [f"{MARKUP} {number} ".ljust(60, "w") for number in range(MOST_CATEGORIES)]
    lines = ['game = "preppers"', 'name = "Everything"', "face_up = 20", "missing_penalty = 99"]
    lines += [f"categories = {json.dumps(categories)}", f"values = {[0, *[99] * 39]}"]
    for number in range(MOST_SCENARIOS):
        named = categories[number % MOST_CATEGORIES :][: 3 if number else MOST_CATEGORIES]
        multipliers = ", ".join(f"{json.dumps(name)} = {number}" for name in named)
        name = json.dumps(f"{MARKUP} {number} ".ljust(60, "m"))
        lines += ["[[scenarios]]", f"name = {name}", f"text = {name}"]
        lines += [f"multipliers = {{ {multipliers} }}"]
    path = folder / "largest.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_a_card_says_what_favours_it_and_whether_it_fills_an_empty_shelf():
    match = drill(CARDS)
    take(match, "weapons 7", "food 3")
    shown = pieces(match)
    assert shown["card food 7"]["aria-label"] == (
        "Take Food 7. It fills an empty shelf, which saves 5 points. "
        "It counts ×4 in Crop Blight and ×2 in Fever Season."
    )
    assert shown["card weapons 5"]["aria-label"] == (
        "Take Weapons 5. It counts ×3 in Zombie Apocalypse."
    )
    assert values_of(board(match), "data-tip").count("new") == 4


def test_a_card_lists_its_multipliers_and_marks_the_viewers_best_scenario():
    match = drill(CARDS)
    take(match, "food 3", "weapons 7")
    stacks = {stack.card.id: stack for stack in lay_out(match.view(0))["stacks"]}
    assert [(each.name, each.times, each.is_best) for each in stacks["food 7"].favours] == [
        ("Crop Blight", 4, True),
        ("Fever Season", 2, False),
    ]
    assert '<b class="best"><i>Crop Blight</i>×4</b><b><i>Fever Season</i>×2</b>' in board(match)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_the_pane_with_the_decision_is_asked_for_and_every_pane_has_a_tab(seat):
    for match, asked in ((drill(CARDS), "supplies"), (prepped(), "scenarios")):
        markup = board(match, seat)
        assert [each["data-pane"] for each in elements(markup) if "data-asked" in each] == [asked]
        assert sorted(values_of(markup, "data-tab")) == sorted(values_of(markup, "data-pane"))


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("seat", [0, None])
def test_every_piece_is_a_tab_stop(seat, is_open):
    match = prepped(open_stockpiles=is_open)
    match.play(1, "discard crop-blight")
    for position in (drill(CARDS, open_stockpiles=is_open), match):
        labelled = [each for each in elements(board(position, seat)) if "role" in each]
        assert {each.get("tabindex") for each in labelled} == {"0"}


def test_the_score_to_beat_is_the_best_rivals():
    game = gamenight.load("preppers", 4, cards=12, open_stockpiles=True)
    for poster in lay_out(played(game.start(1), "greedy", moves=12).view(0))["posters"]:
        assert poster.to_beat != 0
        assert poster.scores[poster.to_beat] == max(poster.scores[1:])


def test_without_a_penalty_no_card_is_marked_and_no_shelf_costs_anything(tmp_path):
    pack = edited(SMALL_PREPPERS, tmp_path, ("missing_penalty = 5", "missing_penalty = 0"))
    markup = board(gamenight.load("preppers", 2, pack).start(1))
    assert "new" not in values_of(markup, "data-tip")
    assert "\N{MINUS SIGN}" not in markup


def test_identical_cards_lie_in_one_stack_that_is_one_move():
    match = drill(CARDS)
    assert values_of(board(match), "data-move").count("take food 3") == 1
    assert "2 of these are face up" in pieces(match)["card food 3"]["aria-label"]
    assert "card food 3 1" in pieces(match)
    take(match, "food 3")
    assert {"card food 3", "card food 3 1"} & pieces(match).keys() == {"card food 3"}


def test_what_cannot_be_played_says_why():
    match = drill(CARDS)
    assert pieces(match, 1)["card weapons 7"]["aria-label"].endswith("it is not your turn.")
    assert pieces(match)["poster crop-blight"]["aria-label"].endswith("cards are taken first.")
    assert pieces(prepped())["poster crop-blight"]["aria-label"].endswith("it is not your turn.")
    assert values_of(board(match, None), "data-why") == []


def test_shelves_give_their_cards_or_their_penalty():
    match = drill(CARDS)
    take(match, "weapons 7", "food 3", "weapons 5")
    markup = board(match)
    assert {"Weapons: 5 and 7, 12 in all.", "Food: empty, which costs 5 points."} <= {
        *labels(markup)
    }
    assert "3 empty shelves: \N{MINUS SIGN}15" in markup


def test_a_poster_gives_your_score_and_with_open_stockpiles_everybodys():
    closed = pieces(prepped(), 1)["poster zombie-apocalypse"]
    assert closed["data-move"] == "discard zombie-apocalypse"
    assert closed["aria-label"] == (
        "Discard Zombie Apocalypse: Weapons ×3 and Vehicles ×3. "
        "If it stays, you score 28, your best."
    )
    opened = pieces(prepped(open_stockpiles=True), 1)["poster zombie-apocalypse"]
    assert opened["aria-label"].endswith("In seat order, the scores are 33 and 28.")


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_taken_card_comes_from_the_market_and_a_new_one_from_the_deck(seat, is_open):
    match = drill(CARDS, open_stockpiles=is_open)
    before = pieces(match, seat)
    take(match, "vehicles 5")
    after = pieces(match, seat)
    origins = {
        key: next(origin for origin in after[key]["data-from"].split("|") if origin in before)
        for key in after.keys() - before.keys()
    }
    on_the_rivals_tab = {} if seat == 0 else {"tab taken 0 1": "card vehicles 5"}
    assert origins == {"taken 0 1": "card vehicles 5", "card food 7": "deck"} | on_the_rivals_tab


def test_the_latest_discard_stays_on_show_and_cannot_be_played():
    match = prepped()
    match.play(1, "discard crop-blight")
    gone = pieces(match)["poster crop-blight"]
    assert gone["aria-label"] == "The latest discard: Crop Blight."
    assert "data-move" not in gone


@pytest.mark.parametrize("seat", [0, None])
def test_a_face_down_pile_forgets_all_but_its_latest_card(seat):
    boards = set()
    for forgotten in ("medicine 7", "vehicles 3"):
        match = drill([forgotten, *CARDS[:4], *CARDS[5:]])
        take(match, "weapons 7", forgotten, "food 3", "food 3", "weapons 5")
        boards.add(board(match, seat))
    (markup,) = boards
    assert "Bo has 2 cards face down. The latest is Food 3." in labels(markup)


def test_the_ending_turns_every_stockpile_up_and_shows_the_last_poster():
    match = finished(CARDS, "crop-blight")
    assert {"stockpile-0", "stockpile-1"} <= {*values_of(board(match), "id")}
    sheet = board(match, template="sheet.html")
    assert labels(sheet) == ["Crop Blight: Food ×4. Nothing grows this year, or next.", "Winner"]
    assert values_of(sheet, "class").count("lost") == 2
    assert pages_of(type(match.game)).look.standing(match.view(0), 0) == "49 pts"


def test_the_largest_pack_is_playable_and_its_text_stays_text(tmp_path):
    game = gamenight.load("preppers", 6, largest_pack(tmp_path), cards=30, open_stockpiles=True)
    for step, match in enumerate(play_on(game.start(1))):
        if step in (0, 12, 35):
            seat = match.waiting[0]
            markup = board(match, seat, names=[MARKUP] * 6)
            assert sorted(values_of(markup, "data-move")) == sorted(match.moves(seat))
            assert markup.count('class="latest"') == (6 if step else 0)
            assert "<u " not in markup.lower()
    assert "<u " not in board(match, template="sheet.html", names=[MARKUP] * 6).lower()


def test_the_style_sheet_can_light_every_category_that_a_pack_may_have():
    sheet = pages_of(type(drill(CARDS).game)).file("table.css").read_text(encoding="utf-8")
    assert all(f"(.c{n}:" in sheet and f") .f{n}" in sheet for n in range(MOST_CATEGORIES))


def test_a_filter_is_only_put_on_a_whole_picture():
    """Safari ignores a CSS filter on an element inside an SVG."""
    sheet = pages_of(type(drill(CARDS).game)).file("table.css").read_text(encoding="utf-8")
    selectors = re.findall(r"([^{}]+)\{[^{}]*\bfilter:", sheet)
    assert {selector.split()[-1] for selector in selectors} == {".picture"}


def test_a_full_table_is_small_enough_to_send_at_every_move():
    match = played(gamenight.load("preppers", 6).start(1), "greedy", moves=120)
    assert len(board(match).encode()) < 35_000
