import html
import re
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import gamenight
from tests.contract.setups import twins
from tests.helpers import FIXTURES, SMALL_PARK, SMALL_PREPPERS, edited, played
from tests.pages import values_of
from tests.served import SEEDED
from tests.server.clients import api_table, refusal

pytestmark = pytest.mark.slow


def hint(person, table, seat=0, decision=0):
    return person.get(f"{table}/hint", params={"seat": seat, "decision": decision})


def review(person, table, **query):
    while "data-awaits" in (
        page := person.get(f"{table}/review", params=query | {"wait": 10}).text
    ):
        pass
    return page


def workers(served):
    children = psutil.Process(served.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def short_preppers(seed=1):
    return played(gamenight.load("preppers", 2, SMALL_PREPPERS, cards=6).start(seed))


def test_somebody_alone_with_bots_has_hints_that_can_be_played(browser):
    host = browser()
    table = host.new_table("preppers", ["me", "strong"])
    assert 'id="hint"' in host.get(table).text
    page = hint(host, table).text
    assert "Estimated" in page
    move = values_of(page, "data-plays")[0]
    host.post(f"{table}/move", seat=0, decision=0, move=move).raise_for_status()
    assert hint(host, table).status_code == 409


def test_among_several_people_the_host_turns_hints_on_seat_by_seat(browser):
    host, child = browser(), browser()
    table = host.new_table("draftosaurus", ["me", "friend"])
    child.post(f"{table}/seats/1/sit")
    assert 'id="hint"' not in child.get(table).text
    assert refusal(hint(child, table, 1))[1].startswith("Hints are off for this seat")
    assert child.post(f"{table}/seats/1/hints", on=True).status_code == 403
    host.post(f"{table}/seats/1/hints", on=True).raise_for_status()
    assert 'id="hint"' in child.get(table).text
    assert "has hints" in host.get(table).text
    assert hint(child, table, 1).status_code == 200
    assert [hint(who, table, seat).status_code for who, seat in ((host, 0), (host, 1))] == [403] * 2
    assert hint(browser(), table, 1).status_code == 403
    host.post(f"{table}/seats/1/hints", on=False)
    assert hint(child, table, 1).status_code == 403


def test_covering_for_somebody_does_not_make_a_table_a_game_alone(browser):
    host, guest = browser(), browser()
    table = host.new_table("preppers", ["me", "friend"])
    guest.post(f"{table}/seats/1/sit")
    host.post(f"{table}/seats/1/bot")
    assert hint(host, table).status_code == 403


def test_two_worlds_get_the_same_hint(browser):
    person, game = browser(), gamenight.load("draftosaurus")
    match, twin, seat = next(each for each in twins(game, 1, iter) if each[2] in each[0].waiting)
    tables = [person.upload(each, ["you"] * 4) for each in (match, twin)]
    for table in tables:
        person.post(f"{table}/seats/{seat}/hints", on=True)
    pages = {
        hint(person, table, seat).raise_for_status().text.replace(table, "") for table in tables
    }
    assert len(pages) == 1


def test_strong_stands_in_until_a_new_pack_is_solved(browser, tmp_path):
    pack, person = edited(SMALL_PARK, tmp_path, ("tyrannosaurus", "velociraptor")), browser()
    table = person.upload(gamenight.load("survival-park", pack=pack).start(1))
    assert "This pack is being solved" in hint(person, table).text
    for _ in range(300):
        if "Exact:" in hint(person, table).text:
            return
        time.sleep(0.2)
    raise AssertionError("the pack was never solved")


def test_a_review_waits_for_the_end_and_links_its_mistakes_into_the_replay(browser):
    person, match = browser(), gamenight.load("survival-park", pack=SMALL_PARK, health=6).start(1)
    assert person.get(f"{person.upload(match)}/review").status_code == 409
    table = person.upload(played(match, "random", 1))
    page = review(person, table)
    assert "Luck and skill" in page
    links = [link for link in values_of(page, "href") if "/replay?" in link]
    assert len(links) == page.count("After move") // 2 + 2 * page.count("See move")
    seen = re.findall(r'href="([^"]*)">(?:(?!</a>).)*See move (\d+) in', page, re.DOTALL)
    assert seen
    for link, move in seen:
        replay = person.get(html.unescape(link)).text
        assert f'data-step="{int(move) - 1}"' in replay
        assert f">Move {move} cost " in replay
        offered = {each.partition("|")[0] for each in values_of(replay, "data-move")}
        played_move, better = (each.partition("|")[0] for each in values_of(replay, "data-lights"))
        assert {played_move, better} <= offered
        after = person.get(f"{table}/replay?step={move}&reviewed=1").text
        assert "See the better move" in after or 'class="mistake"' in after
    assert person.get(f"{table}/review?seat=1").status_code == 404


def test_names_stay_text_in_a_review(browser):
    person = browser()
    table = person.upload(short_preppers(), ["you", "you"], names=["", "<i>x</i>"])
    for seat in (0, 1):
        assert "&lt;i&gt;x&lt;/i&gt;" in review(person, table, seat=seat)


def test_solving_is_queued_and_bounded_and_holds_up_nothing(own_server, browser):
    served, client = own_server(SOLVES_QUEUED=1, REVIEWS_QUEUED=2)
    person = browser(served)
    parks = [gamenight.load("survival-park", health=health) for health in (11, 10)]
    first, second = (person.upload(played(park.start(1))) for park in parks)
    assert "data-awaits" in person.get(f"{first}/review").text
    assert "too many packs to solve" in refusal(person.get(f"{second}/review?wait=10"))[1]
    api_table(client, "draftosaurus", bots=2)[0].finish()
    assert "The deal" in review(person, person.upload(short_preppers()))
    assert "Exact:" in hint(person, person.new_table("survival-park", ["me"])).text
    assert "data-awaits" in person.get(f"{first}/review").text
    person.get(f"{person.upload(played(parks[0].start(2)))}/review").raise_for_status()
    assert refusal(person.get(f"{second}/review")) == (
        429,
        "The server has too many reviews waiting. Try again in a moment.",
    )
    busy = workers(served)
    served.process.terminate()
    served.process.wait(20)
    assert psutil.wait_procs(busy, 20)[1] == [] or all(p.status() == "zombie" for p in busy)


def test_too_many_hints_at_once_are_refused(own_server, browser):
    served, _ = own_server(before=SEEDED, HINTS_QUEUED=1)
    person = browser(served)
    tables = [person.new_table("drop-bears", ["me"]) for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        replies = threads.map(lambda table: hint(person, table).status_code, tables)
    assert set(replies) == {200, 429}


def test_the_coach_carries_on_when_its_workers_die(own_server, browser):
    served, _ = own_server()
    person = browser(served)
    table = person.new_table("survival-park", ["me"])
    first = hint(person, table).text
    review(person, person.upload(short_preppers()))
    assert len(workers(served)) == 2
    for worker in workers(served):
        worker.kill()
    assert hint(person, table).text == first
    assert "The deal" in review(person, person.upload(short_preppers(2)))


def test_a_record_sets_no_bots_budget(browser, client):
    table = browser().upload(short_preppers(), ["strong:ms=60000", "casual"])
    seats = client.get(table.replace("/t/", "/api/tables/")).json()["seats"]
    assert [(seat["bot"], seat["name"]) for seat in seats] == [
        ("strong", "Hard bot 1"),
        ("casual", "Easy bot 2"),
    ]
    asked = {"game": "preppers", "seats": ["me", "strong:ms=60000"]}
    assert "a bot takes no budget" in refusal(client.post("/api/tables", json=asked))[1]


def test_a_pack_whose_tables_cannot_be_kept_is_solved_once_and_says_so(own_server, browser):
    served, _ = own_server()
    (served.folder / "cache").write_text("in the way", encoding="utf-8")
    person, game = browser(served), gamenight.load("survival-park", pack=SMALL_PARK, health=2)
    assert "could not be solved and kept" in review(person, person.upload(played(game.start(1))))
    assert "could not be solved and kept" in hint(person, person.upload(game.start(1))).text
    assert served.log().count("could not be solved") == 1


def test_one_table_cannot_fill_the_queue_of_reviews(own_server, browser):
    person = browser(own_server(REVIEWS_QUEUED=2)[0])
    table = person.upload(played(gamenight.load("preppers", 6).start(1)))
    assert {person.get(f"{table}/review?seat={seat}").status_code for seat in range(6)} == {200}
    assert person.get(f"{person.upload(short_preppers())}/review").status_code == 200


def test_a_hint_reckons_with_the_bots_that_are_at_the_table_now(browser):
    host = browser()
    position = FIXTURES / "positions" / "preppers-won-only-against-perfect-rivals.json"
    table = host.upload(gamenight.resume(position), ["you", "greedy", "greedy"])

    def ready_hint():
        while "data-awaits" in (page := hint(host, table).text):
            pass
        return page

    against_greedy = ready_hint()
    assert "against the bots at this table" in against_greedy
    assert "100%" not in against_greedy
    host.post(f"{table}/seats/1/bot", bot="random")
    assert ready_hint() != against_greedy
