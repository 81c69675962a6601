"""What holds for every game's board in a browser."""

from collections import Counter

import pytest

import gamenight
from gamenight.game import make_game, shipped_pack
from gamenight.server.pages.cache import DRAWINGS, KEY_SIZE, DrawingCache
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.tables.hosted_match import draft_of
from tests.contract.setups import KINDS, cases_for
from tests.helpers import GAMES, play_on
from tests.pages import drawn, elements, values_of

pytestmark = pytest.mark.slow

NAME_AS_MARKUP = '"><i x="'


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
        assert all(str(abs(score)) in sheet for score in match.result.scores)


@pytest.mark.parametrize("name", KINDS)
def test_every_scene_of_a_game_can_be_drawn(name):
    kind = KINDS[name]
    for players in {kind.player_counts[0], kind.player_counts[-1]}:
        game = make_game(kind, players, shipped_pack(kind), {})
        for match in play_on(draft_of(game.start(players)), "greedy"):
            for scene in match.scenes:
                markup = drawn(game, match.scene_view(scene, 0, 5))
                check_markup(markup)
                assert values_of(markup, "data-move") == []
            match.scenes.clear()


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
    check_markup(pages_of(kind).render("rules.html"))


@pytest.mark.parametrize("name", GAMES)
def test_every_move_has_a_headline(name):
    game = gamenight.load(name, **{"marina": "a"} if name == "draftosaurus" else {})
    headlines = [game.headline(move) for move in game.move_names]
    assert all(headline[0].isupper() for headline in headlines)
    assert not {"No-action discard 6", "Go sw", "Place trex differences"} & set(headlines)
