import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

import gamenight
from gamenight.plugins.games import find_game
from tests.helpers import FIXTURES, GAMES, SMALL_PARK, edited, flat, python, refused, run


def test_help_imports_nothing_heavy():
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
        "sys.argv[1:] = ['--help']; from gamenight.cli.main import main; main()"
    )
    out = python("-c", script)
    assert "\n  tune " in out
    assert not {"rich", "pydantic", "gamenight.game"} & set(out.splitlines()[-1].split())


def test_the_version_says_which_core_runs():
    assert re.fullmatch(r"gamenight [\d.]+ \((compiled|interpreted)\)\n", run("--version").out)


def test_games_lists_each_game_with_its_options():
    out = run("games").out
    assert "preppers  Preppers, for 2 to 6 players" in out
    assert "--set difficulty=easy|normal|hard (default normal)" in out
    assert "--set health=1..12 (default 12)" in out
    listed = {game["id"]: game for game in json.loads(run("games", "--json").out)}
    assert listed["preppers"]["players"] == [2, 3, 4, 5, 6]
    assert list(listed["survival-park"]["options"]) == ["difficulty", "health"]


@pytest.mark.parametrize("name", GAMES)
def test_rules_give_our_rulings_the_stand_ins_and_every_option(name):
    out = run("rules", name).out
    assert "Our rulings" in out
    assert "own stand-ins" in flat(out)
    assert all(f"{option}=" in out for option in find_game(name).options_form.model_fields)
    assert "\N{HORIZONTAL ELLIPSIS}" not in out


def test_the_rules_follow_the_pack_in_the_command_and_in_a_game(monkeypatch):
    quoting = classmethod(lambda kind, pack: f"These are the rules of {pack.name}.")
    monkeypatch.setattr(find_game("survival-park"), "rules_text", quoting)
    expected = (
        f"These are the rules of {gamenight.load('survival-park', pack=SMALL_PARK).pack.name}."
    )
    words = ("survival-park", "--pack", SMALL_PARK)
    assert json.loads(run("rules", *words, "--json").out)["markdown"] == expected
    for shown in (run("rules", *words).out, run("play", *words, typed="rules\n").out):
        assert expected in shown
        assert "--set health=1..12 (default 12)" in shown


@pytest.mark.parametrize("name", GAMES)
def test_an_exported_pack_is_the_shipped_game_and_its_comments_name_every_key(name, tmp_path):
    path = tmp_path / "mine.toml"
    assert run("pack", "export", name, "--out", path).code == 0
    text = path.read_text(encoding="utf-8")
    assert text == run("pack", "export", name).out
    assert gamenight.load(name, pack=path).pack == gamenight.load(name).pack
    assert json.loads(run("pack", "check", path, "--json").out)["warnings"] == []
    comments = " ".join(line for line in text.splitlines() if "#" in line)
    tables = json.loads(run("pack", "schema", name).out)["$defs"]
    if name == "drop-bears":  # its effects have too many keys for a comment, and so a reference
        reference = "docs/games/drop-bears-packs.md"
        assert reference in comments
        assert (Path(__file__).parents[2] / reference).is_file()
        in_an_effect = ("Selection", "Formula", "When")
        tables = {
            title: table
            for title, table in tables.items()
            if "do" not in table.get("properties", ["do"]) and title not in in_an_effect
        }
        assert {"UtilityCard", "BearCard", "Difficulty", "Price"} <= tables.keys()
    for table in tables.values():
        assert [key for key in table["properties"] if key not in comments] == []


def test_the_score_pad_gives_each_right_to_left_name_its_own_direction(tmp_path):
    names = ["\u05d3\u05df 2", "\u0639\u0644\u064a?"]
    table = {"side": "summer", "zoos": [{"name": name, "river": ["red"]} for name in names]}
    (tmp_path / "table.json").write_text(json.dumps(table), encoding="utf-8")
    out = run("score", "draftosaurus", tmp_path / "table.json").out
    for name in names:
        isolated = f"\u2068{name}\u2069"
        assert out.count(isolated) == out.count(name) == 2  # its column, and the verdict


def test_the_example_in_the_help_of_score_is_a_table_that_it_scores(tmp_path):
    path = tmp_path / "table.json"
    path.write_text(re.search(r'{".*}', run("score", "--help").out, re.DOTALL)[0], encoding="utf-8")
    assert json.loads(run("score", "draftosaurus", path, "--json").out)["winners"] == [1]


def test_export_never_overwrites(tmp_path):
    path = edited(SMALL_PARK, tmp_path)
    assert "already exists" in refused("pack", "export", "preppers", "--out", path)
    assert path.read_bytes() == SMALL_PARK.read_bytes()


@pytest.mark.parametrize("name", GAMES)
def test_the_schema_accepts_good_packs_and_refuses_bad_ones(name):
    schema = json.loads(run("pack", "schema", name).out)
    validator = jsonschema.Draft202012Validator(schema)
    validator.check_schema(schema)
    small = tomllib.loads((FIXTURES / "packs" / f"{name}-small.toml").read_text(encoding="utf-8"))
    assert validator.is_valid(small)
    assert validator.is_valid(tomllib.loads(run("pack", "export", name).out))
    assert not validator.is_valid(small | {"colour": "green"})
    assert not validator.is_valid(small | {"name": "x" * 61})
    assert not re.search('"(ge|le|max_length)"', json.dumps(schema))


def test_check_lists_the_faults_as_json_too(tmp_path):
    ran = run("pack", "check", edited(SMALL_PARK, tmp_path, ('"run"', '"jog"')), "--json")
    assert ran.code == 2
    result = json.loads(ran.out)
    assert (result["ok"], result["faults"], result["warnings"]) == (False, [ran.err.strip()], [])


def test_simulate_prints_the_promised_json():
    words = ("preppers", "--seats", "random,greedy", "--games", 40, "--workers", 1, "--rotate")
    ran = run("simulate", *words, "--set", "cards=30", "--seed", 1, "--json")
    figures = json.loads(ran.out)
    assert (figures["games"], figures["decisions"], ran.err) == (40, 40 * 49, "")
    assert figures["seconds"] > 0
    assert [seat["bot"] for seat in figures["seats"]] == ["random", "greedy"]
    assert sum(seat["win_rate"] for seat in figures["seats"]) == pytest.approx(1)
    table = run("simulate", *words, "--set", "cards=30", "--seed", 1).out
    assert all(f"{seat['mean_score']:.2f}" in table for seat in figures["seats"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            "play chess",
            'unknown game "chess". Use "draftosaurus", "drop-bears", "preppers" or',
        ),
        ("rules survivalpark", 'unknown game "survivalpark". Did you mean "survival-park"?'),
        ("play preppers --seats you", "--seats: 1 seat given, but Preppers is for 2 to 6 players."),
        ("play preppers --seats ,", "--seats: 1 seat given"),
        ("play preppers --seats you,,greedy", '--seats: seat 2: unknown player "".'),
        ("play preppers --set cards=8 --set cards=9", '--set gives "cards" two values.'),
        (
            "play preppers --seats you,gredy",
            '--seats: seat 2: unknown player "gredy". Did you mean',
        ),
        (
            "simulate preppers --seats you,greedy",
            '--seats: seat 1: unknown bot "you". Use "random"',
        ),
        ("play preppers --set cards", '--set "cards" has no value. Write --set name=value'),
        ("play preppers --set cards=lots", 'cards: must be a whole number, not "lots".'),
        ("play preppers --set pack=x", 'preppers options: unknown option "pack". Use "cards" or'),
        ("play survival-park --set difficulty=hrad", 'difficulty "hrad". Did you mean "hard"?'),
        ("play preppers --pack nowhere.toml", "nowhere.toml: cannot read it: No such file"),
        ("play preppers --save no/where.json", "no/where.json: cannot write it: No such file"),
        ("play --resume nowhere.json", "nowhere.json: cannot read it: No such file"),
        ("score preppers table.json", 'Preppers has no score pad. Use "draftosaurus".'),
        ("score draftosaurus nowhere.json", "nowhere.json: cannot read it: No such file"),
        ("simulate preppers --games 0", "--games"),
        ("simulate preppers --workers 0", "--workers"),
        ("simulate preppers --seed x", "--seed"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(words, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message in refused(*words.split())
    assert list(tmp_path.iterdir()) == []


def test_a_bare_gamenight_serves_on_loopback_and_opens_the_browser(monkeypatch):
    calls = []
    monkeypatch.setattr(
        "gamenight.server.running.serve", lambda *given, browse: calls.append((*given, browse))
    )
    assert run().code == 0
    assert calls == [("127.0.0.1", 8642, None, None, (), None, True)]
