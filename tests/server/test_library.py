import json
import re

import pypdfium2
import pytest

from tests.editor.drafts import EVERY_PACK, pack_in, place_of
from tests.helpers import FIXTURES
from tests.pages import elements
from tests.server.clients import Browser, refusal
from tests.server.test_storage import database

MARKUP = '"><i x="'


class Tab:
    """One open editor, with no script."""

    def __init__(self, browser, address, at=""):
        self.browser, self.address, self.id = browser, address, address.rpartition("/")[2]
        self._read(browser.get(address, params={"at": at}).raise_for_status())

    def _read(self, reply):
        self.markup = reply.text
        self.state = next(each for each in elements(reply.text) if each.get("id") == "editor")

    def send(self, verb, place="", value=""):
        at = self.state["data-at"]
        if verb == "undo":
            fields = {"seen": self.state["data-seen-whole"], "at": at}
        else:
            fields = {"seen": self.state["data-seen"], "at": at, "verb": verb, "value": value}
            fields["place"] = json.dumps(place_of(place))
        reply = self.browser.post(
            f"{self.address}/{'undo' if verb == 'undo' else 'edits'}", **fields
        )
        if reply.is_success:
            self._read(reply)
        return reply

    def set(self, place, value):
        return self.send("set", place, value)

    @property
    def pack(self):
        return pack_in(self.browser.get(f"{self.address}/toml").raise_for_status().text)


def new_pack(browser, game, at=""):
    return Tab(browser, browser.post(f"/packs/new/{game}").headers["location"], at)


def imported(browser, content):
    return browser.client.post("/packs/import", files={"pack": ("mine.toml", content)})


@pytest.mark.parametrize("name", EVERY_PACK)
def test_a_pack_comes_out_as_the_text_that_went_in(browser, name):
    owner = browser()
    address = imported(owner, "\ufeff" + EVERY_PACK[name].replace("\n", "\r\n")).headers["location"]
    assert "Ready to play" in owner.get(address).text
    assert owner.get(f"{address}/toml").text == EVERY_PACK[name]


@pytest.mark.slow
def test_a_draft_with_faults_survives_a_restart_and_cannot_be_played(own_server, browser):
    served, _ = own_server()
    owner = browser(served)
    tab = new_pack(owner, "drop-bears", "bears.0")
    tab.set("bears.0.dice", "many")
    served.restart()
    assert 'data-value="many"' in Tab(owner, tab.address, "bears.0").markup
    for reply in (
        owner.post(f"{tab.address}/try"),
        owner.post("/new/drop-bears", players=1, seat="me", library=tab.id),
        owner.post(f"{tab.address}/pdf"),
        owner.get(f"{tab.address}/balance"),
    ):
        assert refusal(reply) == (
            409,
            "“My Drop Bears” cannot be used until its faults are mended.",
        )
    assert tab.id not in browser(served).get("/new/drop-bears").text
    tab.set("bears.0.dice", "3")
    assert owner.post(f"{tab.address}/try").status_code == 303


@pytest.mark.slow
def test_editing_or_deleting_a_pack_never_changes_a_game_in_progress(own_server, browser):
    served, _ = own_server()
    owner = browser(served)
    tab = new_pack(owner, "preppers", "scenarios.1")
    tab.set("scenarios.1.name", "First Name")
    table = owner.new_table("preppers", ["me", "me"], library=tab.id)
    tab.set("scenarios.1.name", "Second Name")
    owner.post(f"{tab.address}/delete")
    served.restart()
    shown = owner.get(table).text
    assert ("First Name" in shown, "Second Name" in shown) == (True, False)


def test_only_its_owner_changes_shares_or_deletes_a_pack(browser):
    owner, guest = browser(), browser()
    tab = new_pack(owner, "preppers")
    tab.set("face_up", "6")
    theirs = Tab(guest, tab.address)
    for reply in (
        theirs.set("face_up", "7"),
        theirs.send("undo"),
        guest.post(f"{tab.address}/sharing", shared=False),
        guest.post(f"{tab.address}/delete"),
    ):
        assert refusal(reply)[0] == 403
    assert tab.id in guest.get("/new/preppers").text
    assert tab.id not in guest.get("/new/drop-bears").text
    Tab(guest, guest.post(f"{tab.address}/copy").headers["location"]).set(
        "face_up", "7"
    ).raise_for_status()
    assert tab.pack.face_up == 6

    owner.post(f"{tab.address}/sharing", shared=False)
    assert tab.id not in guest.get("/packs").text + guest.get("/new/preppers").text
    for path in ("", "/toml", "/balance", "/report", "/print"):
        assert guest.get(tab.address + path).status_code == 404
    assert (
        guest.post("/new/preppers", players=2, seat=["me"] * 2, library=tab.id).status_code == 404
    )
    copy = owner.post(f"{tab.address}/copy").headers["location"]
    assert guest.get(copy).status_code == 404


def test_two_tabs_never_overwrite_each_other(browser):
    owner = browser()
    first = new_pack(owner, "drop-bears", "cards.0")
    same_card, next_card, a_bear = (
        Tab(owner, first.address, at) for at in ("cards.0", "cards.1", "bears.0")
    )
    first.set("cards.0.copies", "4")
    for stale in (
        same_card.set("cards.0.copies", "5"),
        same_card.send("remove", "cards.0"),
        same_card.send("undo"),
    ):
        assert refusal(stale) == (
            409,
            "The pack has changed in another tab, so your last change here was not saved.",
        )
    assert a_bear.set("bears.0.dice", "3").is_success
    assert (first.pack.cards[0].copies, first.pack.bears[0].dice) == (4, 3)
    first.send("remove", "cards.0")
    assert next_card.set("cards.1.name", "Another card by now").status_code == 409


def test_passing_through_a_menus_choices_drops_nothing(browser):
    tab = new_pack(browser(), "draftosaurus", "summer.pens.0")
    for rule in ("king", "bank", "quarantine", "different"):
        tab.set("summer.pens.0.rule", rule)
    pen = tab.pack.summer.pens[0]
    assert (pen.rule, pen.points) == ("different", [2, 4, 8, 12, 18, 24])


def test_new_packs_and_copies_get_names_of_their_own(browser):
    owner = browser()
    first, second = new_pack(owner, "preppers"), new_pack(owner, "preppers")
    copy = Tab(owner, owner.post(f"{first.address}/copy").headers["location"])
    assert len({tab.pack.name for tab in (first, second, copy)}) == 3


def test_an_edit_whose_reply_was_lost_can_be_sent_again(browser):
    owner = browser()
    tab = new_pack(owner, "preppers")
    Tab(owner, tab.address).set("face_up", "6")
    assert tab.set("face_up", "6").is_success


def test_undo_takes_back_a_removal_and_a_whole_run_of_typing(browser):
    tab = new_pack(browser(), "drop-bears", "cards.2")
    before = tab.pack
    for typed in ("P", "Pa", "Pav"):
        tab.set("cards.2.name", typed)
    tab.send("remove", "cards.2")
    tab.send("undo")
    assert (tab.state["data-at"], tab.pack.cards[2].name) == ("cards.2", "Pav")
    tab.send("undo")
    assert tab.pack == before
    assert refusal(tab.send("undo")) == (422, "There is nothing more to undo.")


@pytest.mark.parametrize(
    ("verb", "place"),
    [
        ("set", "game"),
        ("set", "nothing"),
        ("remove", "name"),
        ("add", "name"),
        ("copy", ""),
        ("set", "name.0"),
        ("remove", ""),
    ],
)
def test_an_edit_that_no_form_offers_changes_nothing(browser, verb, place):
    tab = new_pack(browser(), "preppers")
    before = tab.pack
    assert tab.send(verb, place, "x").status_code in (409, 422)
    assert tab.pack == before


@pytest.mark.parametrize(
    ("game", "at", "key"),
    [
        *(("drop-bears", f"{key}.1", "name") for key in ("cards", "campers", "bears", "tiles")),
        ("preppers", "scenarios.1", "name"),
        ("preppers", "categories", "0"),
        ("survival-park", "areas.1", "id"),
        ("draftosaurus", "marina.a", "segments.0.name"),
        ("draftosaurus", "", "name"),
    ],
)
@pytest.mark.slow
def test_a_packs_text_stays_text(browser, game, at, key):
    owner = browser()
    tab = new_pack(owner, game, at)
    tab.set(f"{at}.{key}", f"A {MARKUP}")
    pages = [
        tab.markup,
        *(owner.get(path).text for path in (tab.address, "/packs", f"/new/{game}")),
    ]
    assert f"A {MARKUP}" in [each.get("data-value") for each in elements(tab.markup)]
    assert [
        each for page in pages for each in elements(page) if each["tag"] == "i" and "x" in each
    ] == []


@pytest.mark.slow
def test_the_limits_of_size_and_number_are_stated(own_server, browser):
    served, _ = own_server(PACKS=3, PACKS_FOR_AN_OWNER=2, NEW_PACKS_A_SECOND=1000, PACK_KILOBYTES=5)
    first, second = browser(served), browser(served)
    assert refusal(imported(first, EVERY_PACK["preppers"] + "#" * 5000))[0] == 413
    tab = new_pack(first, "preppers", "scenarios.0")
    replies = [tab.send("copy", tab.state["data-at"]) for _ in range(20)]
    assert refusal(replies[-1]) == (413, "That is over the library's limit of 5 kB for a pack.")
    new_pack(first, "preppers")
    assert "your limit of 2 packs" in refusal(first.post("/packs/new/preppers"))[1]
    new_pack(second, "preppers")
    assert "its limit of 3 packs" in refusal(second.post("/packs/new/preppers"))[1]
    first.post(f"{tab.address}/delete")
    new_pack(second, "preppers")


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"\xff\xfe", "not UTF-8"), (b"game = ", "not valid TOML"), (b"", '"game" is missing')],
)
def test_a_file_that_is_no_pack_is_refused(browser, content, message):
    assert message in refusal(imported(browser(), content))[1]


@pytest.mark.slow
def test_a_damaged_pack_harms_no_other_and_can_be_deleted(own_server, browser):
    served, _ = own_server()
    owner = browser(served)
    damaged, sound = new_pack(owner, "preppers"), new_pack(owner, "preppers")
    with database(served.data) as db:
        db.execute("UPDATE packs SET draft = '{' WHERE id = ?", [damaged.id])
    assert "cannot be opened" in refusal(owner.get(damaged.address))[1]
    assert sound.set("face_up", "6").is_success
    owner.post(f"{damaged.address}/delete")
    assert damaged.id not in owner.get("/packs").text


@pytest.mark.parametrize("version", [2])
def test_the_library_of_each_version_of_the_database_opens_whole(own_server, tmp_path, version):
    """Its one pack belongs to the browser whose token is 43 of the letter a."""
    (tmp_path / "data").mkdir()
    with database(tmp_path / "data") as db:
        db.executescript((FIXTURES / f"databases/v{version}.sql").read_text(encoding="utf-8"))
    _, client = own_server()
    client.headers["cookie"] = f"gamenight={'a' * 43}"
    tab = Tab(Browser(client), "/packs/small")
    assert "99 is too large" in tab.markup
    tab.set("face_up", "4")
    assert (tab.pack.face_up, tab.pack.scenarios) == (
        4,
        pack_in(EVERY_PACK["preppers-small"]).scenarios,
    )


@pytest.mark.parametrize(
    ("game", "at", "in_sight"),
    [
        ("drop-bears", "cards.19", 'data-piece="hand:[^"]*:firelighters:'),
        ("drop-bears", "bears.4", "<h3><span>Widowmaker"),
        ("drop-bears", "campers.9", "<h3><span>Drover"),
        ("drop-bears", "companions.1", "<h3><span>Lost Child"),
        ("drop-bears", "tiles.39", 'data-piece="tile:claypan"'),
        ("draftosaurus", "marina.b", "Trench"),
        ("draftosaurus", "winter.pens.0", "Well-Ordered Wood"),
        ("survival-park", "cards.6", "A Tyrannosaurus is in your way"),
    ],
)
def test_try_it_deals_a_game_with_the_open_part_in_sight(browser, game, at, in_sight):
    owner = browser()
    table = owner.post(f"{new_pack(owner, game).address}/try", at=at).headers["location"]
    assert re.search(in_sight, owner.get(table).text)


@pytest.mark.slow
def test_a_balance_check_is_queued_and_says_what_an_edit_did(own_server, browser):
    served, _ = own_server(CHECKS_QUEUED=2)
    owner = browser(served)
    harder, same, third = (new_pack(owner, "survival-park", "damage") for _ in range(3))
    harder.set("damage.triceratops", "4")
    owner.get(f"{harder.address}/balance")
    assert "after 1 other check" in owner.get(f"{same.address}/balance").text
    assert "too many balance checks" in refusal(owner.get(f"{third.address}/balance"))[1]
    while "data-awaits" in (unchanged := owner.get(f"{same.address}/balance?wait=10").text):
        pass
    assert "no change" in unchanged
    assert re.search(
        r"win rate is .*down .* more than noise", owner.get(f"{harder.address}/balance").text
    )
    assert "damage.triceratops: 1 to 4" in owner.get(f"{harder.address}/report").text


@pytest.mark.slow
def test_the_editor_prints_a_pack_or_only_its_changes(browser):
    owner = browser()
    tab = new_pack(owner, "preppers", "scenarios.1")
    assert (
        "Nothing that is printed differs"
        in refusal(owner.post(f"{tab.address}/pdf", only_changes=True))[1]
    )
    tab.set("scenarios.1.name", "Hail")
    made = owner.post(f"{tab.address}/pdf", only_changes=True, paper="letter", backs=True).content
    pdf = pypdfium2.PdfDocument(made)
    assert (len(pdf), pdf[0].get_size()) == (3, (612, 792))
    assert "Hail" in pdf[0].get_textpage().get_text_range()
