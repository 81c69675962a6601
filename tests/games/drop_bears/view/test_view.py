"""The view's data, and the sentences that are made from it."""

import re

import pytest
from markdown_it import MarkdownIt

import gamenight
from tests.games.drop_bears.positions import LINE, camper, label, moves, offered, play, position
from tests.helpers import SMALL_BEARS, edited, flat, on_screen
from tests.pages import drawn

HAZARDS = {"n": "terror", "s": "rocks", "s s": "moor", "ne": "nest"}
IN_REACH = {"kind": "in-reach", "bears": ["Brute"]}
IN_THE_RED = "Alpha will panic unless their Heart Rate comes down first."


@pytest.mark.parametrize(
    ("direction", "risks", "words"),
    [
        (
            "n",
            [
                {"kind": "hr", "amount": 3, "who": "Alpha"},
                {"kind": "panic", "who": "Alpha", "certainty": "unless-calmed"},
            ],
            "Run north to Terror. Alpha will gain 3 HR. " + IN_THE_RED,
        ),
        (
            "s",
            [{"kind": "wounds", "amount": 2, "who": "Alpha"}, IN_REACH],
            "Run south to Rocks. Alpha will take 2 wounds. Brute can reach that tile.",
        ),
        (
            "ne",
            [{"kind": "attack-dice", "amount": 2, "who": "Alpha"}],
            "Run north-east to Nest. Alpha will face 2 Attack dice.",
        ),
    ],
)
def test_a_step_carries_its_risks_and_its_label_says_them(direction, risks, words):
    match = play(position(tiles=HAZARDS, bears={"brute": "moor"}), "run")
    name = f"go {direction}"
    expected = {"name": name, "label": words, "verb": "go", "target": direction, "risks": risks}
    assert offered(match, name) == expected


def test_a_run_warns_of_the_panic_that_it_causes():
    assert label(position(camper(hr=3)), "run").endswith(f"Alpha will gain 1 HR. {IN_THE_RED}")


def test_a_new_tile_warns_of_a_bear_only_on_the_sides_that_it_can_reach():
    match = position(tiles=HAZARDS, bears={"brute": "moor"}, phase=9, chance="flat")
    play(match, "scout", "explore")
    assert offered(match, "place se")["risks"] == [IN_REACH]
    assert label(match, "place nw") == "Lay Flat to the north-west."


def test_a_log_line_says_who_and_where_as_data():
    match = position(
        camper("flat", name="echo"),
        camper("flat"),
        tiles=LINE,
        bears={"brute": "home"},
        phase=2,
        chance="blank blank",
    )
    lines = {line["kind"]: line for line in match.view(0)["log"]}
    assert (lines["targeted"]["bear"], lines["targeted"]["place"]) == ("Brute", "Flat")
    assert (lines["walked"]["actor"], lines["walked"]["place"]) == (None, "Flat")
    scouted = play(
        position(camper(name="echo"), tiles={"n": "bag"}, chance="snack"), "scout", "go n"
    )
    drew = scouted.view(0)["log"][-1]
    assert (drew["actor"], drew["place"], drew["card"]) == ("Echo", "Bag", "Snack")


def test_two_costs_that_are_alike_still_read_differently(tmp_path):
    escape = re.search(r"escape = \[.*?\]", SMALL_BEARS.read_text(encoding="utf-8"))[0]
    pack = edited(SMALL_BEARS, tmp_path, (escape, "escape = [{ sp = 1 }, { sp = 1 }]"))
    match = position(
        camper(sp=2), camper("flat"), tiles=LINE, bears={"brute": "home"}, phase=2, pack=pack
    )
    assert [label(match, move) for move in moves(match)] == [
        "Escape, and pay 1 SP. This is option 1.",
        "Escape, and pay 1 SP. This is option 2.",
        "Stay, and face the attack.",
    ]


def test_a_companions_death_is_named_as_the_cause_of_the_loss():
    match = position(
        camper(),
        camper("flat", wounds=2),
        solo=True,
        tiles=LINE,
        bears={"brute": "flat"},
        phase=2,
        chance="critical critical",
    )
    view = match.view(0)
    assert view["prompt"] == "You lose, because your Companion, Pup, has died."
    sheet = drawn(match.game, view, "sheet.html")
    assert "Pup (dead)" in sheet
    assert "a Companion's death always loses the game" in sheet
    assert "allowed" not in sheet
    assert "Pup is dead." in flat(on_screen(match.game, view))


def test_headlines_and_labels_keep_names_as_they_were_typed(tmp_path):
    pack = edited(SMALL_BEARS, tmp_path, ('"Snack"', '"BBQ T-bone of Doom"'))
    match = position(camper(cards="bbq-t-bone-of-doom"), pack=pack)
    assert match.game.headline("play bbq-t-bone-of-doom") == "Play BBQ T-bone of Doom"
    assert label(match, "play bbq-t-bone-of-doom").startswith("Play BBQ T-bone of Doom. ")


def test_the_rules_follow_the_pack_and_show_its_names_as_text(tmp_path):
    targets = re.search(r"targets = \[.*?\]", SMALL_BEARS.read_text(encoding="utf-8"))[0]
    changes = (targets, "targets = [21, 22, 23, 24]"), ('"Pup"', '"*Rex* <b>"')
    game = gamenight.load("drop-bears", pack=edited(SMALL_BEARS, tmp_path, *changes))
    page = MarkdownIt().render(game.rules_text(game.pack))
    assert "21 SP with 1 player, 22 SP with 2 players" in page
    assert "*Rex* &lt;b&gt;" in page
    assert not re.search("Bluey|Base Camp", page)


def test_the_rules_give_no_terminal_commands():
    game = gamenight.load("drop-bears")
    assert not re.search("`|--", game.rules_text(game.pack))


def test_the_rules_give_each_companions_limits_and_the_bears_arrivals(tmp_path):
    spawns = re.search(r"spawns = \[.*?\]", SMALL_BEARS.read_text(encoding="utf-8"))[0]
    pack = edited(SMALL_BEARS, tmp_path, (spawns, "spawns = [6, 2, 6]"))
    changed, shipped = gamenight.load("drop-bears", pack=pack), gamenight.load("drop-bears")
    assert "arrive: 1 at phase 2 and 2 at phase 6." in changed.rules_text(changed.pack)
    rules = shipped.rules_text(shipped.pack)
    for friend in shipped.pack.companions:
        limits = f"HR {friend.panic_at}, faints at HR {friend.faint_at}"
        assert f"{friend.name} panics at {limits} and dies at {friend.lethal_wounds} " in rules


def test_the_final_sheet_names_the_dead_whether_they_were_eaten_or_never_woke():
    match = position(
        camper("flat"),
        camper("flat"),
        tiles=LINE,
        sleepers=[camper("heath", name="alpha"), camper("flat", name="echo")],
        bears={"brute": "home"},
        phase=16,
        chance="blank blank",
    )
    view = play(match, "pass", "pass").view(0)  # neither Camper escapes
    assert view["dead"] == ["Echo", "Alpha"]
    sheet = flat(drawn(match.game, view, "sheet.html"))
    assert "Echo and Alpha died, so the Death Toll is 2. A Toll above 2 loses the game." in sheet


def test_a_card_that_is_given_up_does_not_read_as_if_it_were_played():
    match = play(position(camper(cards="snack"), camper()), "trade")
    assert label(match, "give snack") == "Give Snack, which says: Gain 1 Action Point."


def test_victims_who_will_suffer_differently_are_each_told_their_own_damage():
    match = position(
        camper("flat", name="alpha", cards="shield"),
        camper("flat", name="bravo", cards="shield"),
        tiles=LINE,
        bears={"brute": "flat"},
        phase=2,
        chance="critical wound",
    )
    play(match, "pass", "pass")  # neither Camper escapes
    assert match.view(0)["prompt"].count("Alpha and Bravo will each suffer 3 wounds. ") == 1
    prompt = play(match, "play shield").view(1)["prompt"]
    assert "Alpha will suffer 2 wounds. Bravo will suffer 3 wounds. " in prompt
