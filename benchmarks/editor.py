"""Measure how soon the editor answers an edit to the Drop Bears pack, and makes its PDF."""

import html
import io
import random
import re
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path
from statistics import median

import httpx
from PIL import Image

from reporting import verdict

EDIT_MS, PDF_SECONDS = 200, 10
EDITS, PRINTS = 300, 5
PARTS = {"campers": 10, "companions": 2, "bears": 5, "cards": 26, "tiles": 40}
COMMAND = [sys.executable, "-m", "gamenight"]
_REVISION = re.compile(r'data-revision="(\d+)"')
_FIELD = r'data-target="([^"]*)" data-value="([^"]*)"'
_MENU = re.compile(rf"<select [^>]*{_FIELD}[^>]*>(.*?)</select>")


def report(what: str, times: list[float], unit: str, target: float) -> None:
    print(
        f"{what}: median {median(times):.1f} {unit}, at most {max(times):.1f} of {len(times)}; "
        f"target {target} {verdict(max(times) < target)}"
    )


def edit_at_random(client: httpx.Client, pack: str, rng: random.Random) -> float:
    """Change a name or a menu. Returns the milliseconds until the redrawn editor has arrived."""
    key = rng.choice(list(PARTS))
    at = f"{key}.{rng.randrange(PARTS[key])}"
    page = client.get(pack, params={"at": at}).text
    revision, menus = _REVISION.findall(page)[0], _MENU.findall(page)
    target, value = f"{at}.name", f"Name {rng.random():.6f}"
    was = html.unescape(dict(re.findall(_FIELD, page))[target])
    if menus and rng.random() < 0.5:
        target, was, options = rng.choice(menus)
        value = rng.choice(re.findall('value="([^"]*)"', options))
    edit = {"verb": "set", "target": target, "value": value, "was": was}
    edit |= {"at": at, "seen": revision, "tab": "benchmark"}
    headers = {"idempotency-key": uuid.uuid4().hex}
    began = time.perf_counter()
    client.post(f"{pack}/edits", data=edit, headers=headers).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def give_every_component_a_picture(client: httpx.Client, pack: str) -> None:
    """The pictures are small, since an edit never reads one. photos.py measures large ones."""
    slots = client.post(f"{pack}/photos/plan").raise_for_status().json()["slots"]
    for number, slot in enumerate(slots):
        file = io.BytesIO()
        Image.new("RGB", (40 + number, 30)).save(file, "JPEG")
        fields = {"target": slot["target"], "tab": "benchmark", "run": "batch"}
        files = {"file": (f"{number}.jpg", file.getvalue())}
        client.post(f"{pack}/photos", data=fields, files=files).raise_for_status()


def print_in_the_editor(client: httpx.Client, pack: str) -> float:
    began = time.perf_counter()
    client.post(f"{pack}/pdf", data={"backs": True, "rules": True}).raise_for_status()
    return time.perf_counter() - began


def print_by_command(folder: str) -> float:
    began, out = time.perf_counter(), Path(folder, "print.pdf")
    subprocess.run([*COMMAND, "print", "drop-bears", "--out", out], check=True, capture_output=True)
    return time.perf_counter() - began


def measure(url: str, folder: str) -> None:
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        client.get("/")
        edited, pictured, printed = (
            client.post("/packs/new/drop-bears").headers["location"] for _ in range(3)
        )
        rng = random.Random(1)
        edits = [edit_at_random(client, edited, rng) for _ in range(EDITS)]
        report("An edit", edits, "ms", EDIT_MS)
        give_every_component_a_picture(client, pictured)
        edits = [edit_at_random(client, pictured, rng) for _ in range(EDITS)]
        report("An edit, with a picture on every component", edits, "ms", EDIT_MS)
        prints = [print_in_the_editor(client, printed) for _ in range(PRINTS)]
        report("The PDF, from the editor", prints, "s", PDF_SECONDS)
    report(
        "The PDF, by `print`", [print_by_command(folder) for _ in range(PRINTS)], "s", PDF_SECONDS
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        serve = [*COMMAND, "serve", "--no-browser", "--port", "0", "--data", data]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8") as server:
            assert server.stdout
            try:
                measure(server.stdout.readline().split()[-1], data)
            finally:
                server.terminate()
