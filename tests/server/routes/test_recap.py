import re

from tests.server.clients import elements, eventually


def lines(reply):
    return re.findall(r"<li[^>]*>(.*?)</li>", reply.raise_for_status().text)


def test_a_recap_is_the_end_of_the_seats_own_log(browser):
    host = browser()
    table = host.new_table("draftosaurus", ["me", "greedy", "greedy"])
    with host.socket(table) as socket:
        for decision in range(3):
            page = ""
            while f'data-turn="0-{decision};"' not in page:
                page = socket.recv(timeout=60)
            if decision < 2:
                host.move(table, page).raise_for_status()
    recap, log = (lines(host.get(f"{table}/{part}?seat=0")) for part in ("recap", "log"))
    assert 0 < len(recap) < len(log) / 2 + 1
    assert recap == log[-len(recap) :]


def test_there_is_no_recap_of_nothing_but_ones_own_move(browser):
    host = browser()
    table = host.new_table("draftosaurus", ["me", "friend", "friend"])
    host.move(table).raise_for_status()
    assert host.get(f"{table}/recap?seat=0").raise_for_status().text == ""


def test_nobody_reads_another_seats_recap(browser):
    host = browser()
    table = host.new_table("draftosaurus", ["me", "greedy"])
    assert host.get(f"{table}/recap?seat=1").status_code == 403
    assert browser().get(f"{table}/recap?seat=0").status_code == 403
    assert host.get(f"{table}/recap?seat=9").status_code == 404


def test_a_shared_device_gets_a_recap_only_for_the_seat_that_is_uncovered(browser):
    host = browser()
    table = host.new_table("draftosaurus", ["me", "me"])

    def looks():
        found = elements(host.get(table).text)
        return [each["data-uncover"] for each in found if "data-uncover" in each]

    old = looks()
    for seat in (0, 1):
        with host.socket(table, f"?look={looks()[seat]}") as socket:
            host.move(table, socket.recv(timeout=60)).raise_for_status()
    for look in ("", old[0], looks()[1]):
        assert host.get(f"{table}/recap?seat=0&look={look}").text == ""
    assert lines(host.get(f"{table}/recap?seat=0&look={looks()[0]}"))


def test_moves_that_a_bot_made_for_somebody_are_among_what_they_missed(browser):
    host, guest = browser(), browser()
    table = host.new_table("draftosaurus", ["me", "friend"])
    guest.post(f"{table}/seats/1/sit")
    guest.move(table).raise_for_status()
    host.move(table).raise_for_status()
    first = lines(guest.get(f"{table}/recap?seat=1"))
    host.post(f"{table}/seats/1/bot", bot="random").raise_for_status()
    for _ in range(2):
        eventually(lambda: "data-move=" in host.get(table).text)
        host.move(table).raise_for_status()
    later = lines(guest.get(f"{table}/recap?seat=1"))
    assert len(later) > len(first) > 0
    assert later[: len(first)] == first
