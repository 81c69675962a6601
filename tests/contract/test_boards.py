"""What holds for every game's board in a browser."""

import re
from collections import Counter

import pytest

import gamenight
from gamenight.engine.wording import Wording
from gamenight.game import make_game, shipped_pack
from gamenight.server.pages.cache import DRAWINGS, KEY_SIZE, DrawingCache
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.tables.hosted_match import draft_of
from tests.contract.setups import KINDS, cases_for
from tests.helpers import GAMES, play_on, played
from tests.pages import drawn, elements, values_of

pytestmark = pytest.mark.slow

NAME_AS_MARKUP = '"><i x="'
GAMES_WITH_SCENES = ["drop-bears"]


def check_markup(markup):
    found = elements(markup)
    assert not [each for each in found if each["tag"] in ("script", "style") or "style" in each]
    assert not [each for each in found if each["tag"] == "i" and "x" in each]
    for attribute in ("id", "data-piece"):
        counts = Counter(each[attribute] for each in found if attribute in each)
        assert [value for value, count in counts.items() if count > 1] == []
    picks = {each["data-pick"] for each in found if "data-pick" in each}
    assert {each["data-when"] for each in found if "data-when" in each} <= {"", *picks}


@cases_for("pieces")
def test_the_pieces_offer_every_legal_move_and_no_other(case):
    game = case.game()
    for match in case.now_and_then(play_on(game.start(case.seed), "greedy", case.seed)):
        for seat in {None, 0, *match.waiting[:1]}:
            markup = drawn(game, match.view(seat), names=[NAME_AS_MARKUP] * game.players)
            check_markup(markup)
            offered = [touch.split("|") for touch in values_of(markup, "data-move")]
            assert {moves[0] for moves in offered} == set([] if seat is None else match.moves(seat))
            for moves in offered:
                draft = draft_of(match)
                for move in moves[:-1]:
                    draft.play(seat, move)
                assert moves[-1] in draft.moves(seat)
    if match.over:
        sheet = drawn(game, match.view(0), "sheet.html", [NAME_AS_MARKUP] * game.players)
        check_markup(sheet)
        check_totals(sheet, match)


def check_totals(sheet, match):
    """One row of the sheet, in its foot if it has one, holds exactly the scores in seat order."""
    scores = match.result.scores[:1] if match.game.cooperative else match.result.scores
    feet = re.findall(r"<tfoot.*?</tfoot>", sheet, re.DOTALL)
    rows = re.findall(r"<tr.*?</tr>", "".join(feet) or sheet, re.DOTALL)
    assert scores in [numbers_in_cells(row) for row in rows]


def numbers_in_cells(row):
    cells = " ".join(re.findall(r"<td.*?</td>", row, re.DOTALL))
    text = re.sub(r"<[^>]*>", " ", cells).replace("\N{MINUS SIGN}", "-")
    return [int(number) for number in re.findall(r"-?\d+", text)]


@pytest.mark.parametrize("fault", ["the seats are swapped", "the sign is lost", "no total"])
def test_a_sheet_with_wrong_totals_is_noticed(fault):
    match = played(gamenight.load("preppers", 2, cards=3).start(1))
    view, (first, second) = match.view(0), match.result.scores
    check_totals(drawn(match.game, view, "sheet.html"), match)
    view["result"]["scores"] = {
        "the seats are swapped": [second, first],
        "the sign is lost": [abs(first), abs(second)],
        "no total": [],
    }[fault]
    with pytest.raises(AssertionError):
        check_totals(drawn(match.game, view, "sheet.html"), match)


def test_the_games_with_scenes_are_those_that_ask_for_them():
    wordings = {name: type(gamenight.load(name).wording) for name in GAMES}
    asking = [name for name in GAMES if wordings[name].is_a_scene is not Wording.is_a_scene]
    assert asking == GAMES_WITH_SCENES


@pytest.mark.parametrize("name", GAMES_WITH_SCENES)
def test_every_scene_of_a_game_can_be_drawn(name):
    kind = KINDS[name]
    for players in {kind.player_counts[0], kind.player_counts[-1]}:
        game, scenes_drawn = make_game(kind, players, shipped_pack(kind), {}), 0
        for match in play_on(draft_of(game.start(players)), "greedy"):
            for scene in match.scenes:
                markup = drawn(game, match.scene_view(scene, 0, match.recent_log(0, 5)))
                check_markup(markup)
                assert values_of(markup, "data-move") == []
            scenes_drawn += len(match.scenes)
            match.scenes.clear()
        assert scenes_drawn > 0


@pytest.mark.parametrize("name", KINDS)
def test_a_board_made_of_cached_drawings_is_the_one_drawn_afresh(name, monkeypatch):
    kind = KINDS[name]
    game = make_game(kind, kind.usual_players, shipped_pack(kind), {})
    matches = [play_on(game.start(seed), "greedy", seed, 150) for seed in (1, 2)]
    views = [m.view(seat) for each in matches for m in each for seat in (None, game.players - 1)]
    cached = [drawn(game, view) for view in views]
    DRAWINGS.clear()
    monkeypatch.setattr(DRAWINGS, "_store", lambda key, markup: None)
    assert [drawn(game, view) for view in views] == cached


def test_the_oldest_drawings_make_room():
    drawn_afresh = []

    @DrawingCache(most_characters=2 * (3 + KEY_SIZE)).cached
    def draw(letters):
        drawn_afresh.append("".join(letters))
        return drawn_afresh[-1]

    too_large = "d" * 3 * KEY_SIZE
    for text in ("aaa", "bbb", "aaa", "cc", "bbb", "aaa", too_large, "cc"):
        assert draw(list(text)) == text
    assert drawn_afresh == ["aaa", "bbb", "cc", "aaa", too_large]


@pytest.mark.parametrize("name", sorted(KINDS.keys() - {"hush"}))
def test_every_option_is_offered_in_plain_words_and_every_choice_starts_a_game(name):
    kind, offered = KINDS[name], set()
    pack = shipped_pack(kind)
    for players in {kind.player_counts[0], kind.player_counts[-1]}:
        for setting in kind.look().settings(pack, players):
            offered.add(setting.name)
            for value in filter(None, setting.choices):
                assert make_game(kind, players, pack, {setting.name: value}).start(1).waiting
    assert offered == set(kind.options_form.model_fields)
    check_markup(pages_of(kind).render("rules.html", pack=pack, in_play=None))


@pytest.mark.parametrize("name", GAMES)
def test_every_move_has_a_headline(name):
    game = gamenight.load(name, **{"marina": "a"} if name == "draftosaurus" else {})
    headlines = [game.headline(move) for move in game.move_names]
    assert all(headline[0].isupper() for headline in headlines)
    assert not {"No-action discard 6", "Go sw", "Place trex differences"} & set(headlines)
