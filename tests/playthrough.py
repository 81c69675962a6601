"""One readable game of each kind, so that any change in behaviour shows as a diff."""

import gamenight
from tests.helpers import FIXTURES, GAMES, play_on

SEED = 4


def path_of(name):
    return FIXTURES / "playthroughs" / f"{name}.txt"


def playthrough(name):
    game = gamenight.load(name)
    lines = [f"{game.title}: {game.pack.name}. Seed {SEED}, greedy in every seat."]
    for match in play_on(game.start(SEED), "greedy", SEED):
        view = match.view(None)
        if view["step"]:
            lines.append(f"  => {match.steps[-1].move}")
        lines += [entry["text"] for entry in view["log"] if entry["step"] == view["step"]]
        for seat in match.waiting[:1]:
            view = match.view(seat)
            lines += ["", f"Move {view['step'] + 1}, seat {seat}. {view['prompt']}"]
            lines += [f"  {move['name']}: {move['label']}" for move in view["moves"]]
    return "\n".join([*lines, "", view["prompt"], str(match.result), ""])


if __name__ == "__main__":
    for name in GAMES:
        path_of(name).write_text(playthrough(name), encoding="utf-8", newline="\n")
