import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from types import SimpleNamespace

import pytest

from gamenight.server import audience as module
from gamenight.server import limits
from gamenight.server.audience import Audience, Page, audience_of
from gamenight.server.errors import NotFound, Unavailable


def in_a_loop(test):
    """It gets a thread of its own, since a browser's tests may have a loop running in this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


@pytest.fixture
def seen_over(monkeypatch):
    """Winds the clock on by halves of a second. Gives each status that Ann has had, in order."""
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(limits, "HEARTBEAT_SECONDS", 0)

    async def wind(audience, seconds):
        seen = []
        for _ in range(int(seconds * 2)):
            clock.now += 0.5
            for _ in range(3):
                await asyncio.sleep(0)
            seen.append(audience.status(["ann"]))
        return list(dict.fromkeys(seen))

    return wind


def page_of(key, table="table"):
    return Page(key, table, asyncio.Event())


@in_a_loop
async def test_a_reload_or_the_next_game_does_not_flicker(seen_over):
    audience, old = Audience("room"), page_of("ann")
    with audience.joined_by(old, is_looked_at=True):
        audience.hear(old, is_looked_at=False)  # a page is hidden just before it closes
    assert await seen_over(audience, 4) == ["here"]
    with audience.joined_by(page_of("ann", "next table"), is_looked_at=True):
        assert await seen_over(audience, 4) == ["here"]
        assert (audience.keys_at("table"), audience.keys_at("next table")) == (set(), {"ann"})


@in_a_loop
async def test_somebody_who_closes_the_page_goes_straight_from_here_to_offline(seen_over):
    audience, page = Audience("room"), page_of("ann")
    with audience.joined_by(page, is_looked_at=True):
        audience.hear(page, is_looked_at=False)
    assert await seen_over(audience, 6) == ["here", "offline"]


@in_a_loop
async def test_a_silent_page_is_offline_until_it_speaks_again(seen_over):
    audience, page = Audience("room"), page_of("ann")
    with audience.joined_by(page, is_looked_at=True):
        assert await seen_over(audience, 8) == ["here", "offline"]
        audience.hear(page, is_looked_at=False)
        assert audience.status(["ann"]) == "away"


@in_a_loop
async def test_somebody_is_away_only_when_none_of_their_pages_is_looked_at(seen_over):
    audience, first, second = Audience("room"), page_of("ann"), page_of("ann")
    with audience.joined_by(first, is_looked_at=False), audience.joined_by(second, True):
        assert await seen_over(audience, 3) == ["here"]
        audience.hear(second, is_looked_at=False)
        assert await seen_over(audience, 3) == ["here", "away"]
        with audience.joined_by(page_of("her phone"), is_looked_at=True):
            assert audience.status(["ann", "her phone"]) == "here"


@in_a_loop
async def test_a_program_is_here_while_it_keeps_asking(seen_over):
    audience = Audience("table")
    audience.hear_a_program("ann", "table")
    assert await seen_over(audience, 60) == ["here"]
    assert await seen_over(audience, 40) == ["here", "offline"]


@in_a_loop
async def test_a_notice_goes_only_to_those_who_are_admitted_and_have_something_to_hear():
    audience, pages = Audience("room"), [page_of(key) for key in ("ann", "ben", "cy")]
    audience.pages.update(pages)
    audience.admit_only({"ann", "ben"})
    audience.tell("news", lambda key: None if key == "ben" else key)
    heard = [[json.loads(each) for each in page.notices] for page in pages]
    assert heard == [[{"kind": "news", "data": "ann"}], [], []]
    with pytest.raises(NotFound):
        audience.require_in_touch(pages[2])


@in_a_loop
async def test_a_page_that_falls_far_behind_must_reconnect():
    page = page_of("ann")
    for number in range(1000):
        page.tell("news", number)
    assert len(page.notices) < 1000
    with pytest.raises(Unavailable):
        Audience("room").require_in_touch(page)


def test_a_room_and_its_tables_get_the_same_audience():
    assert audience_of("room") is audience_of("room") is not audience_of("another")
