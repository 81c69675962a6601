import re

import pypdfium2
import pytest

from gamenight.common.text import slug
from tests.editor.drafts import EVERY_PACK, pack_in
from tests.helpers import FIXTURES
from tests.pages import elements
from tests.server.clients import Browser, refusal
from tests.server.released import database
from tests.server.routes.test_finished_games import seat_of
from tests.server.tabs import Tab, imported, new_pack

MARKUP = '"><i x="'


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
    tab.share()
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
            "“My Drop Bears” cannot be used yet. The editor shows what is left to enter or mend.",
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
    tab.share()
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
        ("preppers", "categories.0", "name"),
        ("survival-park", "areas.1", "id"),
        ("draftosaurus", "marina.a", "segments.0.name"),
        ("draftosaurus", "", "name"),
    ],
)
@pytest.mark.slow
def test_a_packs_text_stays_text(browser, game, at, key):
    owner = browser()
    tab = new_pack(owner, game, at)
    tab.set(f"{at}.{key}".lstrip("."), f"A {MARKUP}")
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


DAMAGE = [
    "draft = '{'",
    "draft = '[\"SECRET\"]'",
    """draft = '{"name": ["SECRET"], "scenarios": 7}'""",
    """draft = '{"SECRET": 1}'""",
    """draft = '{"name": "SECRET \\ud800"}'""",
    """draft = replace(hex(zeroblob(50000)), '0', '[')""",
    "draft = X'ff534543524554'",
    "draft = 7",
    "game = 'SECRET'",
    "game = CAST(X'ff534543524554' AS TEXT)",
    "name = X'ff534543524554'",
    "updated = 'SECRET'",
    "updated = 1e999",
    "is_shared = 'SECRET'",
]


@pytest.mark.slow
def test_a_damaged_pack_harms_no_other_page_shows_nothing_stored_and_can_go(own_server, browser):
    served, _ = own_server()
    owner, guest = browser(served), browser(served)
    sound = new_pack(owner, "preppers")
    for damage in DAMAGE:
        damaged = new_pack(owner, "preppers")
        damaged.share()
        with database(served.data) as db:
            db.execute(f"UPDATE packs SET {damage} WHERE id = ?", [damaged.id])
        assert "cannot be opened" in refusal(owner.get(damaged.address))[1], damage
        for who in (owner, guest):
            pages = [who.get(path) for path in ("/", "/packs", "/new/preppers")]
            uses = [who.get(damaged.address + path) for path in ("", "/toml", "/balance")]
            uses.append(who.get("/new/preppers", params={"library": damaged.id}))
            assert {reply.status_code for reply in pages} == {200}, damage
            assert {reply.status_code for reply in uses} <= {404, 422}, damage
            assert not any("SECRET" in reply.text for reply in pages + uses), damage
        assert f"{damaged.address}/delete" in owner.get("/packs").text
        owner.post(f"{damaged.address}/delete")
        assert damaged.id not in owner.get("/packs").text
    assert sound.set("face_up", "6").is_success


@pytest.mark.parametrize(
    "damage",
    [
        "packs SET original = 'SECRET = ['",
        "packs SET original = X'ff'",
        "packs SET name = CAST(X'41ff' AS TEXT)",
        "pack_notes SET notes = '{'",
        """pack_notes SET notes = '{"keys": 7}'""",
        "pack_steps SET step = X'ff'",
        "pack_steps SET snapshot = 'SECRET'",
    ],
)
def test_damage_beside_a_packs_values_costs_none_of_them(server, browser, damage):
    tab = new_pack(browser(), "preppers")
    tab.set("face_up", "6")
    with database(server.data) as db:
        db.execute(
            f"UPDATE {damage} WHERE {'id' if 'packs' in damage else 'pack_id'} = ?", [tab.id]
        )
    tab.reload()
    assert tab.pack.face_up == 6
    assert "SECRET" not in tab.send("undo").text
    assert tab.set("face_up", "7").is_success
    assert tab.pack.face_up == 7


def test_a_new_imported_or_copied_pack_is_private_until_it_is_shared(browser):
    owner, guest = browser(), browser()
    made = new_pack(owner, "preppers")
    made.share()
    assert "Shared with everybody" in made.reload().markup
    downloaded = owner.get(f"{made.address}/toml").text
    for who, other, reply in (
        (owner, guest, owner.post("/packs/new/preppers")),
        (owner, guest, imported(owner, downloaded)),
        (owner, guest, owner.post(f"{made.address}/copy")),
        (guest, owner, guest.post(f"{made.address}/copy")),
    ):
        tab = Tab(who, reply.headers["location"])
        assert " Private</p>" in tab.markup
        assert other.get(tab.address).status_code == 404
        assert tab.id not in other.get("/packs").text + other.get("/new/preppers").text
        tab.share()
        assert tab.id in other.get("/new/preppers").text


def test_making_sharing_and_deleting_are_applied_once(browser):
    owner = browser()

    def post(change, address, **more):
        return owner.client.post(address, headers={"idempotency-key": change}, **more)

    def twice(change, address, **more):
        first, second = (post(change, address, **more).headers["location"] for _ in "ab")
        assert first == second
        return first

    made = twice("new", "/packs/new/preppers")
    twice("copy", f"{made}/copy")
    twice("import", "/packs/import", files={"pack": ("mine.toml", EVERY_PACK["preppers"])})
    assert owner.get("/packs").text.count(">Edit</a>") == 3
    for change, shared in (("share", True), ("hide", False), ("share", True)):
        assert post(change, f"{made}/sharing", data={"shared": shared}).status_code == 204
    assert browser().get(made).status_code == 404
    assert [post("delete", f"{made}/delete").status_code for _ in "ab"] == [204, 204]
    post("new", "/packs/new/preppers")
    assert owner.get(made).status_code == 404


@pytest.mark.slow
def test_a_thousand_packs_of_others_are_paged_and_can_be_found(own_server, browser):
    served, _ = own_server()
    first, newcomer = new_pack(browser(served), "preppers"), browser(served)
    with database(served.data) as db:
        db.executemany(
            "INSERT INTO packs SELECT ?1, game, ?1, 'Box ' || ?2, 1, 1, ?2, draft, original "
            "FROM packs WHERE id = ?3",
            [(f"other{number}", number, first.id) for number in range(1, 1000)],
        )

    def listed(**query):
        markup = newcomer.get("/packs", params=query).text
        return [int(number) for number in re.findall(r'id="pack-other(\d+)"', markup)]

    assert listed() == list(range(999, 979, -1))
    assert listed(shared=50) == list(range(19, 0, -1))
    assert listed(find="box 12") == [*range(129, 119, -1), 12]
    form = newcomer.get("/new/preppers", params={"library": "other12"}).text
    assert re.findall(r'<option value="other(\d+)"', form) == [*map(str, listed()), "12"]
    assert "978 more shared packs" in form
    assert refusal(newcomer.post("/packs/new/preppers")) == (
        429,
        "This server is at its limit of 1,000 packs. Whoever runs it can make room with "
        "`gamenight data prune --packs`.",
    )


def test_ones_own_packs_are_paged_too(browser):
    owner = browser()
    for _ in range(21):
        owner.post("/packs/new/survival-park")
    pages = (owner.get("/packs", params={"own": number}).text for number in (1, 2))
    assert [page.count(">Edit</a>") for page in pages] == [20, 1]


@pytest.mark.slow
def test_the_released_versions_packs_keep_their_sharing_and_their_addresses(own_server, tmp_path):
    (tmp_path / "data").mkdir()
    with database(tmp_path / "data") as db:
        db.executescript((FIXTURES / "databases/v2-every-game.sql").read_text(encoding="utf-8"))
        stored = db.execute("SELECT game, id, is_shared FROM packs").fetchall()
    served, client = own_server()
    with served.client() as guest:
        visible = [guest.get(f"/packs/{id}").is_success for _, id, _ in stored]
    assert visible == [bool(is_shared) for *_, is_shared in stored]
    assert set(visible) == {True, False}
    client.headers["cookie"] = f"gamenight={'a' * 43}"
    address = next(f"/packs/{id}" for game, id, _ in stored if game == "drop-bears")
    tab = Tab(Browser(client), address, "cards.3")
    name = tab.pack.cards[3].name
    tab.send("remove", "cards.0")
    assert Tab(tab.browser, address, "cards.3").shown["cards.3.name"] == name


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


_OUR_CARDS = [card.name for card in pack_in(EVERY_PACK["drop-bears"]).cards]


@pytest.mark.parametrize(
    ("game", "at", "in_sight"),
    [
        (
            "drop-bears",
            f"cards.{_OUR_CARDS.index('Firelighters')}",
            'data-piece="hand:[^"]*:firelighters:',
        ),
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


def test_try_it_from_an_area_starts_there_and_leads_back_to_it(browser):
    owner = browser()
    tab = new_pack(owner, "survival-park", "areas.3")
    table = owner.post(f"{tab.address}/try", at=tab.at).headers["location"]
    view = seat_of(owner, table, 0).read()["view"]
    assert view["area"] == view["map"][0]["id"] == slug(tab.pack.areas[3].id)
    back = f'href="{tab.address}?at=areas.3"'
    assert (back in owner.get(table).text, back in browser().get(table).text) == (True, False)


def test_the_editors_warnings_have_no_toml(browser):
    owner = browser()
    no_gate = EVERY_PACK["survival-park"].replace(', gate = "phone"', "")
    page = owner.get(imported(owner, no_gate).headers["location"]).text
    assert ("give one of its roads that gate" in page, "gate = " in page) == (True, False)


@pytest.mark.slow
def test_a_balance_check_is_queued_and_says_what_an_edit_did(own_server, browser):
    served, _ = own_server(CHECKS_QUEUED=2)
    owner = browser(served)
    harder, same, third = (new_pack(owner, "survival-park", "damage") for _ in range(3))
    harder.set("damage.triceratops", "4")
    owner.get(f"{harder.address}/balance")
    assert "must finish 1 other check" in owner.get(f"{same.address}/balance").text
    assert "too many balance checks" in refusal(owner.get(f"{third.address}/balance"))[1]
    while "data-awaits" in (unchanged := owner.get(f"{same.address}/balance?wait=10").text):
        pass
    assert re.search(r"a change of 0\.0 ± [\d.]+ points, which is within noise", unchanged)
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
