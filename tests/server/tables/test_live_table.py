import asyncio
from contextlib import closing

import pytest

import gamenight
from gamenight.server.services import Services
from gamenight.server.storage.database import Database
from gamenight.server.tables import moves, seat_changes
from gamenight.server.tables.seating import Seating


def undo(draft):
    moves.take_back(draft, 0)
    moves.play(draft, 0, draft.match.moves(0)[:1])


@pytest.mark.parametrize(
    ("meanwhile", "asked", "steps"),
    [(undo, 2, 3), (lambda draft: seat_changes.hand_to_people(draft.seating, "key", 1), 1, 2)],
    ids=["an undo", "a seat taken back"],
)
def test_a_bots_move_is_dropped_if_its_question_has_gone(tmp_path, meanwhile, asked, steps):
    questions = []

    async def scenario(services):
        thinking, may_answer = asyncio.Event(), asyncio.Event()

        async def choose(table_id, bot, recipe, history, seat):
            questions.append(seat)
            thinking.set()
            await may_answer.wait()
            return table.position.match.moves(seat)[0]

        services.bot_pool.choose = choose
        match = gamenight.load("preppers", 2, cards=5).start(1)
        table = await services.tables.create(
            match, Seating.arranged("key", match.game.id, ["me", "greedy"], [], "instant"), "id"
        )
        async with table.changing() as draft:
            moves.play(draft, 0, draft.match.moves(0)[:1])
        await asyncio.wait_for(thinking.wait(), 30)
        async with table.changing() as draft:
            meanwhile(draft)
        may_answer.set()
        await table.bot_task
        assert (len(questions), len(table.position.match.steps)) == (asked, steps)

    with closing(Database(tmp_path)) as store, closing(Services(store)) as services:
        asyncio.run(scenario(services))


@pytest.mark.slow
def test_a_night_whose_set_up_once_killed_the_companion_opens_at_a_decision(own_server, browser):
    served, _ = own_server(before="import secrets\nsecrets.randbits = lambda bits: 136\n")
    person = browser(served)
    page = person.get(person.new_table("drop-bears", ["me"])).text
    assert 'id="ending"' not in page
    assert "my-turn" in page
