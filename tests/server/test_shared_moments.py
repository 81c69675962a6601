"""The work that a moment's pages share changes none of them."""

import random
from types import SimpleNamespace

import pytest

import gamenight
from gamenight.hooks.onlookers import alike, sharing
from gamenight.plugins.games import find_game
from gamenight.server.pages.screen import Screen
from gamenight.server.pages.shared_moments import SharedMoment, shared
from gamenight.server.tables import moves
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.live_table import LiveTable, Moment
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Seating, TableSeat
from tests.helpers import GAMES


def full_table(game_id):
    players = find_game(game_id).player_counts[-1]
    places = [TableSeat(name=f"Guest {seat}", holders=[f"key{seat}"]) for seat in range(players)]
    match = draft_of(gamenight.load(game_id, players).start(1))
    position = Position(match, Seating(hosts=["key0"], places=places, room="room"))
    return LiveTable("table", position, {}, None, None)


def pages_of_a_game(game_id):
    """Every page that each seat and a spectator are sent, in some random moves."""
    table, rng, pages = full_table(game_id), random.Random(1), []
    keys = [place.holders[0] for place in table.position.seating.places]
    screens = [Screen(table, SimpleNamespace(key=key)) for key in (*keys, "a spectator")]
    for _ in range(40):
        draft = table.position.draft()
        if draft.match.over:
            break
        seat = rng.choice(draft.match.waiting)
        moves.play(draft, seat, [rng.choice(draft.match.moves(seat))])
        table.position = draft
        for moment in [Moment(draft, scene) for scene in (*draft.match.scenes, None)]:
            pages += [screen.render(moment) for screen in rng.sample(screens, len(screens))]
    return pages


@pytest.mark.parametrize("game_id", GAMES)
def test_pages_that_share_their_work_are_those_drawn_alone(game_id, monkeypatch):
    together = pages_of_a_game(game_id)
    monkeypatch.setattr(SharedMoment, "table_for", lambda *_: None)
    monkeypatch.setattr(SharedMoment, "parts_for", lambda *_: None)
    assert together == pages_of_a_game(game_id)


@pytest.mark.parametrize(
    ("game_id", "offered", "is_shared"),
    [("drop-bears", [], True), ("drop-bears", ["end"], False), ("preppers", [], False)],
)
def test_only_onlookers_at_a_game_with_no_secrets_share_a_boards_parts(game_id, offered, is_shared):
    moment, parts = Moment(full_table(game_id).position), []
    for _ in range(2):
        with sharing(shared(moment).parts_for({"moves": offered})):
            parts.append(alike("part", caller=object))
    assert (parts[0] is parts[1]) == is_shared
