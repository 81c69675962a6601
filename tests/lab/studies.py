"""Small studies, and packs whose components are alike by construction."""

import json
import re

from gamenight.lab.runs.journal import Journal
from gamenight.plugins.games import find_game
from tests.helpers import SMALL_PARK, SMALL_PREPPERS, run

QUICK = ["preppers", "--pack", SMALL_PREPPERS, "--players", "2,3", "--games", 240]


def studied(*words, command="balance", seed=1, machines=("--workers", 1)):
    ran = run(command, *words, *(["--seed", seed] if seed else []), *machines, "--json")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def rows(report, table, variant=None):
    [found] = [each for each in report["tables"] if each["id"] == table]
    return {row["row"]: row for row in found["rows"] if variant in (None, row["variant"])}


def standing_out(report, table):
    return [name for name, row in rows(report, table).items() if row["stands_out"]]


def said(sentences, table):
    return " ".join(each["text"] for each in sentences if each["table"] == table)


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def shipped(game):
    return find_game(game).shipped_pack_text()


def even_preppers(count=12, planted="", names=None):
    """Each scenario triples one category of its own."""
    categories = [f"kind {n}" for n in range(count)]
    text = f'game = "preppers"\nname = "Even"\ncategories = {categories}\nvalues = [2, 5, 7]\n'
    for name, category in zip(names or [f"End {n}" for n in range(count)], categories, strict=True):
        text += f'[[scenarios]]\nname = {json.dumps(name)}\nmultipliers = {{ "{category}" = 3 }}\n'
    if planted:
        every = ", ".join(f'"{category}" = 4' for category in categories)
        text += f'[[scenarios]]\nname = "{planted}"\nmultipliers = {{ {every} }}\n'
    return text


def even_bears(planted_points=0):
    """Cards, Campers and Bears that differ only in their names, and the cards in their copies."""
    heal = '[{ do = "adjust", track = "wounds", amount = -1 }]'
    text = shipped("drop-bears")
    start, end = text[: text.index("[[campers]]")], text[text.index("[[tiles]]\n") :]
    companions = text[text.index("[[companions]]") : text.index("[[bears]]")]
    campers = "".join(
        f'[[campers]]\nname = "Camper {n}"\nability = {{ name = "Mend", effects = {heal} }}\n'
        for n in range(10)
    )
    bears = "".join(
        f'[[bears]]\nname = "Bear {n}"\npriorities = ["most-wounds", "most-hr", "most-sp"]\n'
        "escape = [{ discard = 3 }]\ndice = 3\nabilities = []\n"
        for n in range(5)
    )
    gain = f'[{{ do = "adjust", track = "sp", amount = {planted_points} }}]\ndiscard = false'
    cards = "".join(
        f'[[cards]]\nname = "Card {n}"\ntype = "medicine"\ncopies = {1 + n % 3}\n'
        f"effects = {gain if planted_points and n == 7 else heal}\n"
        for n in range(20)
    )
    return start + campers + companions + bears + cards + end


def endless_park(folder, escapes=6):
    """Nothing hurts, so `greedy` circles for ever in some games. With 10 Escapes, in all."""
    text = SMALL_PARK.read_text(encoding="utf-8").replace("name =", "exhaustion_damage = 0\nname =")
    text = re.sub('action = "[a-z-]+"', 'action = "escape"', text, count=escapes)
    text = re.sub('dinosaur = "[a-z]+"', 'dinosaur = "compsognathus"', text)
    return written(folder / "endless.toml", text)


def after_some_batches(monkeypatch, batches, act=lambda: None):
    """Returns a list, which gets an entry for each batch as it comes in."""
    kept, keep = [], Journal.keep

    def keeping(journal, series, sums):
        keep(journal, series, sums)
        kept.append(series)
        if len(kept) == batches:
            act()

    monkeypatch.setattr(Journal, "keep", keeping)
    return kept


def ctrl_c():
    raise KeyboardInterrupt
