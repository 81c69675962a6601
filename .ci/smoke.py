"""Uses each part of an installed Gamenight once, with all its extras. Run it in an empty folder."""

import json
import pickle
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import gymnasium
import numpy as np
import pyspiel
import websockets.sync.client
from distributed import LocalCluster

import gamenight
import gamenight.adapters.gymnasium  # noqa: F401
import gamenight.adapters.openspiel
import gamenight.adapters.pettingzoo
from gamenight.plugins.games import game_ids

COMMAND = [sys.executable, "-m", "gamenight"]
PATIENCE = 120  # seconds


def run(words: str, typed: str = "") -> str:
    command = [*COMMAND, *words.split()]
    return subprocess.check_output(command, input=typed, encoding="utf-8", timeout=PATIENCE)


def play() -> None:
    assert "simulate" in run("--help")
    for game in game_ids():
        assert ": the end" in run(f"play {game} --seed 1 --save {game}.json", "1\n" * 500)
        assert gamenight.resume(f"{game}.json").over
    assert "Luck and skill" in run("review survival-park.json")
    assert "Preppers" in run("rules preppers")


def serve() -> None:
    command = [*COMMAND, "serve", "--no-browser", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            visit(re.search(r"http://[^/\s]+", server.stdout.readline())[0])
        finally:
            server.terminate()


def visit(url: str) -> None:
    cookies = HTTPCookieProcessor()
    browser = build_opener(ProxyHandler({}), cookies)

    def page(path: str, **form: object) -> str:
        body = urlencode(form).encode() if form else None
        return browser.open(url + path, body, PATIENCE).read().decode()

    def api(path: str, body: object = None, token: str = "") -> Any:  # noqa: ANN401
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        data = None if body is None else json.dumps(body).encode()
        return json.load(browser.open(Request(f"{url}/api{path}", data, headers), None, PATIENCE))

    assert "Preppers" in page("/")
    assert "/api/tables" in api("/openapi.json")["paths"]
    for game in game_ids():
        assert f"/games/{game}/art.svg#" in page(f"/quick/{game}", start=0)
        assert "<h2" in page(f"/games/{game}/rules")
    assert "Ready to play" in page("/packs/new/preppers", name="")

    place = api("/tables", {"game": "preppers", "seats": ["me", "friend"]})
    seat, token = f"/tables/{place['table']}/seats/0", place["token"]
    live = f"{url.replace('http', 'ws', 1)}/t/{place['table']}/live"
    with websockets.sync.client.connect(live, origin=url, proxy=None) as socket:
        socket.recv(PATIENCE)
        before = api(seat, token=token)
        move = {"decision": before["decision"], "move": before["view"]["moves"][0]["name"]}
        api(f"{seat}/moves", move, token)
        told = api(f"/tables/{place['table']}")["view"]["log"][-1]["text"].removeprefix("Player 1")
        while told not in socket.recv(PATIENCE):
            pass


def print_and_study() -> None:
    run("print preppers --out preppers.pdf")
    assert Path("preppers.pdf").read_bytes().startswith(b"%PDF")
    study = "balance preppers --games 10 --players 2 --set cards=12 --seed 1"
    run(f"{study} --workers 2 --out here.html")
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        run(f"{study} --cluster {cluster.scheduler_address} --out there.html")
    assert all(
        "fair share" in Path(name).read_text("utf-8") for name in ("here.html", "there.html")
    )
    aim = "--vary gate_cost=5..6 --target win-rate=50%"
    run(f"tune survival-park {aim} --games 10 --workers 1 --out tuned.toml")
    assert gamenight.load("survival-park", pack="tuned.toml").pack.gate_cost in (5, 6)


def export_and_import() -> None:
    for game in game_ids():
        run(f"pack export {game} --out {game}.xlsx")
        assert "Nothing changes" in run(f"pack import {game}.xlsx --game {game} --out {game}.zip")
        assert gamenight.load(game, pack=f"{game}.zip").pack == gamenight.load(game).pack


def step_the_adapters() -> None:
    for game in game_ids():
        aec = gamenight.adapters.pettingzoo.env(game)
        aec.reset(seed=1)
        aec = pickle.loads(pickle.dumps(aec))
        aec.step(aec.last()[0]["action_mask"].argmax())
        assert aec.unwrapped.match.view(None)["step"] == 1

        solo = gymnasium.make(f"gamenight/{game}-v{1 if game == 'drop-bears' else 0}")
        mask = solo.reset(seed=1)[1]["action_mask"]
        assert solo.step(np.flatnonzero(mask)[:1])[0] in solo.observation_space

        state = pyspiel.load_game(f"gamenight_{game.replace('-', '_')}").new_initial_state()
        while state.is_chance_node():
            state.apply_action(state.legal_actions()[0])
        assert gamenight.adapters.openspiel.bot("greedy").step(state) in state.legal_actions()


if __name__ == "__main__":
    for part in (play, serve, print_and_study, export_and_import, step_the_adapters):
        began = time.monotonic()
        part()
        print(f"{part.__name__}: passed in {time.monotonic() - began:.0f} s", flush=True)
