import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import gamenight
from tests.helpers import IN_FULL, ROOT, SMALL_PREPPERS, python
from tests.server.clients import api_table, refusal

GAMES = [("survival-park", 0), ("preppers", 1), ("draftosaurus", 2), ("drop-bears", 1)]


def test_the_description_covers_the_api_and_nothing_else(client):
    described = client.get("/api/openapi.json").json()
    assert all(path.startswith("/api/") for path in described["paths"])
    moving = described["paths"]["/api/tables/{table_id}/seats/{seat}/moves"]["post"]
    assert moving["security"] == [{"HTTPBearer": []}]
    assert set(moving["responses"]) == {"200", "4XX", "503"}
    assert {game["id"] for game in client.get("/api/games").json()} == dict(GAMES).keys()


@pytest.mark.parametrize(("game", "bots"), GAMES)
@pytest.mark.slow
def test_a_program_plays_to_the_end_and_gets_a_record_that_agrees(client, tmp_path, game, bots):
    (seat,) = api_table(client, game, bots=bots)
    assert client.get(f"{seat.table}/record").status_code == 409
    view = seat.finish()["view"]
    (tmp_path / "game.json").write_bytes(client.get(f"{seat.table}/record").content)
    assert gamenight.resume(tmp_path / "game.json").view(0) | {"can_undo": False} == view


def test_the_example_bot_starts_a_game_or_joins_one(server, client):
    bot = ROOT / "examples" / "remote_bot.py"
    assert " win" in python(bot, server.url, "draftosaurus", no_proxy="*")
    asked = {"game": "preppers", "seats": ["greedy", "friend"], "pace": "instant"}
    table = client.post("/api/tables", json=asked | {"options": {"cards": 8}}).json()
    assert " win" in python(bot, table["invitation"], no_proxy="*")
    assert client.get(f"/api/tables/{table['table']}").json()["seats"][1]["name"] == "Remote bot"


def test_a_pack_is_sent_as_text(client):
    pack = "\ufeff" + SMALL_PREPPERS.read_text(encoding="utf-8").replace("\n", "\r\n")
    (seat,) = api_table(client, "preppers", bots=1, pack=pack)
    assert seat.finish()["view"]["pack"] == "Weekend drill"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"game": "preper"}, 'Did you mean "preppers"?'),
        ({"seats": ["me"]}, "Preppers is for 2 to 6 players, not 1."),
        ({"seats": ["me", "strong:sims=999999999"]}, "takes no budget"),
        ({"seats": ["me"] * 500}, "at most 20 items"),
        ({"options": {"cards": 999}}, "Use 130 or less."),
        ({"options": {"pack": str(SMALL_PREPPERS)}}, 'unknown option "pack"'),
        ({"pack": str(SMALL_PREPPERS)}, "not valid TOML"),
        ({"pack": 'game = "drop-bears"'}, "this pack is for drop-bears"),
        ({"pack": "#" * (2**20 + 1)}, "over the limit of 1 MB"),
        ({"name": "n" * 25}, "at most 24 characters"),
        ({"name": "a" + "\u0315" * 150_000 + "\u0316" * 150_000}, "at most 24 characters"),
        ({str(key): 0 for key in range(200)}, "the limit is 100"),
        ({"game": "\ud800"}, "game"),
        ({"options": {"\ud800": "\ud800"}}, "option"),
        ({"seed": 1}, "seed"),
        ({"pace": 0}, "pace"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_table_that_cannot_be_made_is_refused_with_the_cause(client, asked, cause):
    body = json.dumps({"game": "preppers", "seats": ["me", "greedy"]} | asked)
    reply = client.post("/api/tables", content=body, headers={"content-type": "application/json"})
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_a_stale_repeated_or_malformed_move_changes_nothing(client):
    first, second = api_table(client, "preppers", people=2)
    move = first.first_move()
    first.post("moves", **move).raise_for_status()
    before, good = [first.read(), second.read()], second.first_move()
    attempts = [
        (first, move, 409, "The table has moved on"),
        (first, good | {"decision": 1}, 422, "has no move to make"),
        (second, good | {"decision": 7}, 409, "this seat is at 0"),
        (second, good | {"move": "discard pandemic"}, 422, "scenarios stay until"),
        (second, good | {"move": "fly"}, 422, 'unknown move "fly"'),
        (second, good | {"move": 3}, 422, "move"),
        (second, good | {"decision": False}, 422, "decision"),
        (second, {"move": good["move"]}, 422, "decision"),
    ]
    for seat, body, status, cause in attempts:
        reply = seat.post("moves", **body)
        assert reply.status_code == status
        assert cause in reply.json()["detail"]
    for junk in (b"{", b"\xff", b"[" * 9000, b'{"decision": 1%s}' % (b"0" * 9000), b""):
        headers = second.headers | {"content-type": "application/json"}
        assert client.post(f"{second.url}/moves", content=junk, headers=headers).is_client_error
    assert [first.read(), second.read()] == before


def test_all_seats_post_at_once_and_twice_and_each_move_lands_once(client):
    rounds = 0
    with ThreadPoolExecutor(10) as pool:
        while rounds < (200 if IN_FULL else 36):
            seats = api_table(client, "draftosaurus", people=5)
            for turn in range(1, 13):
                posts = [(seat, seat.first_move()) for seat in seats] * 2
                replies = list(pool.map(lambda post: post[0].post("moves", **post[1]), posts))
                for twice in zip(replies[:5], replies[5:], strict=True):
                    assert sorted(reply.status_code for reply in twice) == [200, 409]
                assert seats[0].read()["view"]["step"] == 5 * turn
                rounds += 1


def test_a_hundred_tables_are_dealt_differently(client):
    views = (api_table(client, "drop-bears")[0].read()["view"] for _ in range(100))
    assert len({json.dumps(view) for view in views}) == 100


def test_a_secret_pick_can_be_changed_until_the_reveal(client):
    first, second, third = api_table(client, "draftosaurus", people=3)
    late = third.first_move()
    first.move()
    picked = second.move()
    assert first.read()["view"]["can_undo"]
    again = first.post("undo", decision=1).json()
    assert (again["view"]["pick"], again["view"]["waiting"]) == (None, [0, 2])
    assert second.read()["view"]["pick"] == picked["view"]["pick"]
    other = again["view"]["moves"][-1]["name"]
    assert (
        first.post("moves", decision=again["decision"], move=other).json()["view"]["pick"] == other
    )
    assert third.post("moves", **late).status_code == 200
    assert len(first.read()["view"]["zoos"][0]["river"]["dinosaurs"]) == 1
    assert "cannot be undone" in refusal(first.post("undo", decision=3))[1]


def test_an_undo_makes_the_next_players_move_stale(client):
    first, second = api_table(client, "preppers", people=2, options={"cards": 4})
    first.move()
    outdated = second.first_move()
    first.post("undo", decision=1).raise_for_status()
    first.move()
    assert second.post("moves", **outdated).status_code == 409


def test_a_waiting_request_is_answered_when_the_turn_comes(client):
    first, second = api_table(client, "preppers", people=2)
    assert second.read(wait=0.01)["view"]["moves"] == []
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(second.read, wait=30)
        first.move()
        assert waiting.result()["view"]["moves"]
    assert client.get(second.url, headers=second.headers, params={"wait": 31}).status_code == 422
