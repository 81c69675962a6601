"""Nights that the first release recorded, with random packs, are played again move for move."""

import gzip
import json
from pathlib import Path

import pytest

from gamenight.plugins.records import open_replay

NIGHTS = Path(__file__).parents[3] / "fixtures" / "released" / "first-nights.jsonl.gz"
ON_THE_TABLE = ("phase", "toll", "points", "ending", "expert", "sleepers", "discards", "deck")
OF_A_CAMPER = ("name", "tile", "wounds", "hr", "sp", "cards")


def table_of(view):
    campers = [[camper.get(key) for key in OF_A_CAMPER] for camper in view["campers"]]
    bears = [bear["tile"] for bear in view["bears"]]
    tiles = [[tile[key] for key in ("name", "hex", "icons", "values")] for tile in view["map"]]
    return [campers, bears, tiles, *(view[key] for key in ON_THE_TABLE)]


def check_night(night, folder):
    path = folder / "night.json"
    path.write_text(json.dumps(night["record"]))
    legal = []
    for match in open_replay(path).steps():
        if match.waiting:
            legal.append("|".join(match.moves(match.waiting[0])))
            assert legal[-1] == night["legal"][len(legal) - 1], len(legal)
    assert legal == night["legal"]
    assert table_of(match.view(0)) == table_of(night["view"])


def nights():
    with gzip.open(NIGHTS, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_legal_moves_and_the_last_table_are_the_same(players, tmp_path):
    chosen = [night for night in nights() if night["record"]["players"] == players]
    assert len(chosen) >= 10
    for night in chosen:
        check_night(night, tmp_path)
