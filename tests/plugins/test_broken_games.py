"""A mistake in a plugin game is named by every command, request and worker.

In a Python program, only a mistake that our checks find is a `GamenightError`.
"""

import json
import time
from pathlib import Path

import pytest

import gamenight
from gamenight.adapters.pettingzoo import raw_env
from gamenight.engine.record import read_record, write_record
from tests.helpers import flat, python, refused, run
from tests.served import UNHURRIED, Served
from tests.server.clients import Browser, api_table

pytestmark = pytest.mark.slow

GAME = """
import os
from beachcombers.game import Beachcombers
from beachcombers.rules import Beach
from gamenight.kit import Look, QuickStart

class Sand(Beach):
    def copy(self):
        twin = super().copy()
        twin.__class__ = Sand
        return twin

class Slip(Beachcombers):
    id = "slip"
    shipped = Beachcombers.shipped

    def __init__(self, players, pack, options):
        super().__init__(players, pack, options)
        self.unplayed = Sand(pack, players, 1)
        for change in CHANGES:
            change(self)

CHANGES = []
"""
LATER = "lambda self, *given: {1} if self.turns else Beach.{0}(self, *given)"
IN_THE_RULES = {
    "Sand.waiting = " + LATER.format("waiting", "1 / 0"): "ZeroDivisionError",
    "Sand.waiting = " + LATER.format("waiting", "[1]"): "waiting() must give an int",
    "Sand.waiting = " + LATER.format("waiting", "8"): "waiting() must give an int",
    "Sand.add_legal_moves = " + LATER.format("add_legal_moves", "1 / 0"): "ZeroDivisionError",
    "Sand.add_legal_moves = " + LATER.format("add_legal_moves", "None"): "has no legal move",
    "Sand.add_legal_moves = " + LATER.format("add_legal_moves", "given[1].add(2)"): "not name",
    "Sand.apply = lambda *given: __import__('pickle').loads(b'')": "EOFError",
    "Sand.winners = lambda self: {0}": "winners() must give an int",
    "Sand.score = lambda self, seat: 1.5": "score() must give an int",
    "Slip.cooperative, Sand.winners = True, lambda self: 1": "every seat or none",
}
AS_IT_IS_DECLARED = {
    "Slip.title = None": "its title is no str",
    "Slip.summary = ('Comb.',)": "its summary is no str",
    "Slip.player_counts = [2, 3]": "its player_counts is no range",
    "Slip.player_counts = range(4)": "player_counts must be above 0",
    "Slip.pack_form = dict": "AttributeError",
    "Slip.shipped = staticmethod(lambda file: '')": '"game" is missing',
    "Slip.encoding = property(lambda self: 1 / 0)": "ZeroDivisionError",
    "CHANGES.append(lambda game: 1 / 0)": "ZeroDivisionError",
    "CHANGES.append(lambda game: setattr(game, 'longest_game', 1e4))": "longest_game is no int",
    "Sand.set_up = lambda self, chance: 1 / 0": "ZeroDivisionError",
    "import gamenight; gamenight.bot('gredy')": 'unknown bot "gredy"',
    "import pickle; pickle.loads(b'')": "EOFError",
}
NAMED = 'game "slip" is broken'
IN_OPENSPIEL = """
import pyspiel, gamenight.adapters.openspiel
try:
    state = pyspiel.load_game("gamenight_slip").new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
except Exception as error:
    print(type(error).__name__, error)
"""


@pytest.fixture
def slip(example, install):
    return lambda code: install({"gamenight.games": {"slip": "slip:Slip"}}, slip=GAME + code)


def play_in_pettingzoo():
    env = raw_env("slip")
    env.reset(seed=1)
    for _ in env.agent_iter():
        env.step(env.last()[0]["action_mask"].nonzero()[0][-1])


@pytest.mark.parametrize(("code", "told"), IN_THE_RULES.items())
def test_a_slip_in_the_rules_stops_the_game_before_the_move(code, told, slip):
    slip(code)
    seats = ["--seats", "greedy,random,random", "--seed", 1]
    for words in (["play", "--save", "game.json"], ["simulate", "--workers", 1]):
        ran = run(words[0], "slip", *words[1:], *seats)
        assert (ran.code, NAMED in ran.err, told in ran.err) == (2, True, True), ran.err
        assert "--resume" in ran.out + ran.err
    assert read_record("game.json").result is None
    own_exception = {"ZeroDivisionError": ZeroDivisionError, "EOFError": EOFError}.get(told)
    with pytest.raises(own_exception or gamenight.GamenightError) as raised:
        play_in_pettingzoo()
    if own_exception:
        assert raised.traceback[-1].path.name == "slip.py"
    else:
        assert NAMED in str(raised.value)


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("Sand.winners = lambda self: {0}", f"BrokenGame the {NAMED}"),
        (
            "Sand.apply = lambda self, seat, move, chance: chance.draw(self.hand)",
            "IndexError a draw from an empty pile",
        ),
    ],
)
def test_a_slip_in_the_rules_is_raised_in_openspiel(code, told, slip):
    slip(code)
    assert python("-c", IN_OPENSPIEL).startswith(told)


ONLY_IN_SHORT_GAMES = "CHANGES.append(lambda game: 1 / (game.options['rounds'] - 1))"
ONLY_WITH_MY_PACK = """
class Box(Slip.pack_form):
    def model_post_init(self, context):
        1 / (self.name != "Mine")
Slip.pack_form = Box"""
NO_MOVE_WORKS = "Sand.apply = lambda *given: 1 / 0"
SHORT = "slip --set rounds=1"
IN_EACH_COMMAND = [
    (f"play {SHORT}", ONLY_IN_SHORT_GAMES),
    (f"simulate {SHORT} --workers 1", ONLY_IN_SHORT_GAMES),
    (f"balance {SHORT} --workers 1", ONLY_IN_SHORT_GAMES),
    (f"tune {SHORT} --vary waves=4..5 --target moves=20 --out x --workers 1", ONLY_IN_SHORT_GAMES),
    (f"solve {SHORT}", f"{ONLY_IN_SHORT_GAMES}; Slip.hooks = Slip.hooks._replace(solver='x')"),
    ("replay game.json", ONLY_IN_SHORT_GAMES),
    ("replay game.json", NO_MOVE_WORKS),
    ("review game.json", NO_MOVE_WORKS),
    ("play --resume game.json", NO_MOVE_WORKS),
    ("print slip", "Slip.printing = classmethod(lambda kind: 1 / 0)"),
    ("score slip game.json", "Slip.score_pad = classmethod(lambda kind: 1 / 0)"),
    ("rules slip --pack mine.toml", ONLY_WITH_MY_PACK),
    ("pack check mine.toml", ONLY_WITH_MY_PACK),
    (
        "pack schema slip",
        "Slip.pack_form = type('Box', (Slip.pack_form,), {})\n"
        "Slip.pack_form.model_json_schema = lambda: 1 / 0",
    ),
]


@pytest.mark.parametrize(
    ("words", "code"), IN_EACH_COMMAND, ids=[words for words, _ in IN_EACH_COMMAND]
)
def test_every_command_names_the_game_and_the_line_of_an_exception(words, code, slip):
    slip(code)
    match = gamenight.load("beachcombers", rounds=1).start(1)
    match.play(0, "comb")
    match.save("game.json")
    record = json.loads(Path("game.json").read_text(encoding="utf-8")) | {"game": "slip"}
    Path("game.json").write_text(json.dumps(record), encoding="utf-8")
    pack = match.game.shipped_pack_text().replace('"beachcombers"', '"slip"')
    Path("mine.toml").write_text(pack.replace(match.game.pack.name, "Mine"), encoding="utf-8")
    line = next(n for n, text in enumerate((GAME + code).splitlines(), 1) if "1 / " in text)
    assert refused(*words.split()) == (
        f"the {NAMED}: ZeroDivisionError: division by zero (slip.py, line {line}). "
        "Mend or uninstall its package, slip."
    )


def test_a_record_is_not_called_damaged_when_its_game_fails_a_check(slip):
    slip("Sand.waiting = " + LATER.format("waiting", "8"))
    match = gamenight.load("beachcombers", rounds=1).start(1)
    match.play(0, "comb")
    match.play(0, match.moves(0)[-1])
    record = match.record().model_copy(update={"game": "slip"})
    write_record("game.json", record)
    assert refused("replay", "game.json") == (
        f"the {NAMED}: waiting() must give an int with a bit for each seat, 1 << seat. "
        "Mend or uninstall its package, slip."
    )


def test_a_game_that_exits_or_gives_a_bad_value_is_named_by_a_command(slip):
    slip(
        "Slip.printing = classmethod(lambda kind: __import__('sys').exit(0))\n"
        "CHANGES.append(lambda game: setattr(game.heuristic, 'rate', lambda *given: None))"
    )
    assert f"{NAMED}: SystemExit: 0 (slip.py, line" in refused("print", "slip")
    ran = run("play", "slip", "--seats", "greedy,greedy", "--seed", 1)
    assert (ran.code, f"{NAMED}: TypeError" in ran.err) == (2, True)


def test_a_fault_in_a_command_is_not_put_down_to_its_game(slip, monkeypatch):
    slip("")
    monkeypatch.setattr("gamenight.cli.rules.print_json", lambda value: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("rules", "slip", "--json")


def test_a_fault_in_one_of_our_games_keeps_its_traceback_beside_a_plugin(slip, monkeypatch):
    slip("")
    kind = type(gamenight.load("preppers"))
    monkeypatch.setattr(kind, "presets_for", classmethod(lambda *given: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        run("play", "--seats", "you,greedy", typed="preppers\n")  # the menu loads every game


def test_a_game_that_openspiel_refuses_leaves_it_the_others(slip):
    slip("class Rich(Slip.options_form):\n  purse: int = 10**10\nSlip.options_form = Rich")
    code = f"""
import pyspiel, pytest
with pytest.warns(match={NAMED!r}):
    import gamenight.adapters.openspiel
print(pyspiel.load_game("gamenight_survival_park").num_players())"""
    assert python("-c", code).strip() == "1"


def test_what_a_game_prints_stays_out_of_json(slip):
    slip("print('Hello')\nSand.apply = lambda *given: print('Hello') or Beach.apply(*given)")
    assert "slip" in [game["id"] for game in json.loads(run("games", "--json").out)]
    ran = run("simulate", "slip", "--games", 2, "--workers", 1, "--json")
    assert (json.loads(ran.out)["games"], "Hello" in ran.err) == (2, True)


def test_an_exception_in_a_tensor_keeps_its_traceback(slip):
    slip("CHANGES.append(lambda game: setattr(game.encoding, 'write', lambda *given: [][0]))")
    with pytest.raises(IndexError) as raised:
        play_in_pettingzoo()
    assert raised.traceback[-1].path.name == "slip.py"


@pytest.mark.parametrize(
    ("table", "told"), [("{'bag': {1}}", "not JSON"), ("{'moves': 3}", "leave moves to the engine")]
)
def test_a_slip_in_a_view_is_named(table, told, slip):
    slip(f"CHANGES.append(lambda game: setattr(game.wording, 'table', lambda *_: {table}))")
    with pytest.raises(gamenight.GamenightError, match=f"{NAMED}.*{told}"):
        gamenight.load("slip").start().view(0)


@pytest.mark.parametrize(("code", "told"), AS_IT_IS_DECLARED.items())
def test_a_game_that_cannot_be_set_up_is_listed_as_broken(code, told, slip):
    slip(code)
    ran = run("games")
    assert (ran.code, "Preppers" in ran.out, "slip" in ran.out) == (0, True, False)
    assert NAMED in flat(ran.err)
    assert told in flat(ran.err)


def test_a_slip_in_a_look_leaves_the_home_page(slip, tmp_path):
    slip("class Own(Look):\n  quick_starts = QuickStart('Go', 2, {})\nSlip.look = Own")
    with Served(tmp_path) as served, served.client() as client:
        assert "must be a tuple of QuickStart" in client.get("/").raise_for_status().text


def test_a_table_names_the_game_and_not_the_bot_that_met_its_slip(slip, tmp_path):
    slip("Sand.sample = lambda self, seat, chance: 1 / 0")
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        host = Browser(client)
        table = host.new_table("slip", ["greedy", "me"])
        deadline = time.monotonic() + 60
        while "has failed" not in (page := host.get(table).text):
            assert time.monotonic() < deadline
        assert "The game &#34;slip&#34; has failed" in page


def test_a_slip_in_a_hint_or_a_review_is_named(slip, tmp_path):
    slip("Sand.sample = lambda self, seat, chance: {}['my secret']")
    match = gamenight.load("slip", 2).start(1)
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        host = Browser(client)
        match.play(0, "comb")
        table = host.upload(match, ["you", "you"])
        host.post(f"{table}/seats/0/hints", on="true").raise_for_status()
        pages = [host.get(f"{table}/hint?seat=0&decision=0").text]
        while not match.over:
            match.play(match.waiting[0], match.moves(match.waiting[0])[-1])
        pages.append(host.get(f"{host.upload(match, ['you', 'you'])}/review?wait=10").text)
        assert all("has failed" in page and "my secret" not in page for page in pages), pages
        assert served.log().count("my secret") == 2
    match.save("game.json")
    assert NAMED in refused("review", "game.json", "--player", 1)


def test_a_game_that_hangs_its_bots_holds_up_no_other(slip, tmp_path):
    slip("Sand.sample = lambda *given: __import__('time').sleep(1000)")
    hasty = UNHURRIED + "limits.SECONDS_FOR_A_PLUGIN_MOVE = 1\n"
    with Served(tmp_path, before=hasty) as served, served.client() as client:
        host = Browser(client)
        table = host.new_table("slip", ["greedy", "greedy", "greedy", "me"])
        assert api_table(client, "preppers", bots=1)[0].finish()
        deadline = time.monotonic() + 60
        while "The game &#34;slip&#34; has failed" not in host.get(table).text:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert f"{NAMED}: it crashed, or took over 1 seconds" in served.log()


@pytest.mark.parametrize("command", ["simulate", "balance"])
def test_a_game_that_kills_its_worker_is_named(command, slip):
    slip("Sand.apply = lambda *given: os._exit(1)")
    assert 'It was running the game "slip"' in refused(command, "slip", "--workers", 2)
