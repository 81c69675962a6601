"""A bot that plays at a Gamenight server through its JSON API, with only the standard library.

python examples/remote_bot.py http://127.0.0.1:8642/t/TABLE     takes an open seat there
python examples/remote_bot.py http://127.0.0.1:8642 preppers    starts a game against greedy

If the server has a house password, put it in the environment variable GAMENIGHT_PASSWORD.
"""

import json
import os
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener

Json = dict[str, Any]
opener = build_opener(HTTPCookieProcessor())  # it keeps the cookie that the house password earns


def choose(view: Json) -> str:
    """Put your own judgement here."""
    return str(random.choice(view["moves"])["name"])


def call(url: str, body: Json | None = None, token: str = "") -> Any:  # noqa: ANN401
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    data = None if body is None else json.dumps(body).encode()
    with opener.open(Request(url, data, headers)) as reply:
        return json.load(reply)


def sit_down(server: str, table: str, game: str) -> Json:
    if table:
        seats = call(f"{server}/api/tables/{table}")["seats"]
        seat = next((number for number, each in enumerate(seats) if each["open"]), 0)
        return dict(call(f"{server}/api/tables/{table}/seats/{seat}", {"name": "Remote bot"}))
    fewest = {each["id"]: each["players"][0] for each in call(f"{server}/api/games")}.get(game, 1)
    seats = ["me"] + ["greedy"] * (fewest - 1)
    return dict(call(f"{server}/api/tables", {"game": game, "seats": seats, "pace": "instant"}))


def play(link: str, game: str = "") -> None:
    server, _, table = link.rstrip("/").partition("/t/")
    if password := os.environ.get("GAMENIGHT_PASSWORD"):
        opener.open(f"{server}/sign-in", urlencode({"password": password}).encode()).close()
    place = sit_down(server, table, game)
    seat, token = f"{server}/api/tables/{place['table']}/seats/{place['seats'][0]}", place["token"]
    print("Watch at", place["invitation"], flush=True)
    while not (state := call(f"{seat}?wait=30", token=token))["view"]["over"]:
        if state["view"]["moves"]:
            move = {"decision": state["decision"], "move": choose(state["view"])}
            try:
                call(f"{seat}/moves", move, token)
            except HTTPError as refusal:
                if refusal.code != 409:  # which says that the table moved on, so look again
                    raise
    print(state["view"]["prompt"])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        play(*sys.argv[1:])
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])
    except URLError as error:
        sys.exit(f"No server answered: {error.reason}")
