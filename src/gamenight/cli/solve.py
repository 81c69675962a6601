"""`gamenight solve`"""

from gamenight.cli.arguments import AsJson, GameId, PackFile, Settings, options_from, print_json
from gamenight.common.errors import GamenightError
from gamenight.common.percents import percent
from gamenight.common.text import one_of


def solve(
    game: GameId, pack: PackFile = None, settings: Settings = None, as_json: AsJson = False
) -> None:
    """Work out the exact win chance under perfect play."""
    from gamenight.plugins.game_setup import load_game
    from gamenight.plugins.games import find_game, installed_games
    from gamenight.terminal.progress import solve_with_progress
    from gamenight.terminal.screen import plain_console
    from gamenight.terminal.simulation import options_in_words

    kind = find_game(game)
    if not kind.hooks.solver:
        solvable = one_of(other.id for other in installed_games() if other.hooks.solver)
        raise GamenightError(
            f"{kind.title} has no exact solution. Simulate it, or solve {solvable}."
        )
    loaded = load_game(kind.id, None, pack, options_from(settings))
    solve_with_progress(loaded)
    solved = loaded.solver.report()
    if as_json:
        print_json({"game": kind.id, "pack": loaded.pack.name, "options": loaded.options, **solved})
        return
    console = plain_console()
    console.print(f"{kind.title}: {loaded.pack.name}", style="bold")
    console.print(", ".join(options_in_words(loaded.options)))
    console.print(
        f"\nWith perfect play, the win chance is {percent(solved['win_chance'], 3)}.\n",
        style="bold",
    )
    console.print(loaded.solver.draw(solved))
