"""The `gamenight` command, and the one place where its errors become messages and exit codes."""

import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gamenight.cli import (
    balance,
    data,
    games,
    pack,
    play,
    printing,
    replay,
    review,
    rules,
    score,
    serve,
    simulate,
    solve,
    tune,
)
from gamenight.cli.arguments import is_compiled
from gamenight.common.errors import GamenightError
from gamenight.plugins.errors import catch_command_errors

BAD_INPUT = 2
INTERRUPTED = 130


class _Commands(TyperGroup):
    """Runs each command inside the boundary that reports a plugin game's exceptions.

    That cannot be in `main`, since Typer would first take an `EOFError` for the user's Ctrl-D.
    """

    def invoke(self, ctx: Any) -> object:  # noqa: ANN401 (Typer keeps the type private)
        with catch_command_errors(normal_exit=typer.Exit):
            return super().invoke(ctx)


# Plain help, because formatting it with Rich would double the time that it takes.
app = typer.Typer(
    cls=_Commands, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(games.games)
app.command()(rules.rules)
app.command()(replay.replay)
app.command()(review.review)
app.command()(score.score)
app.command()(simulate.simulate)
app.command()(solve.solve)
app.command()(balance.balance)
app.command()(tune.tune)
app.command("print")(printing.print_and_play)
app.add_typer(pack.app, name="pack")
app.add_typer(data.app, name="data")


@app.callback(invoke_without_command=True)
def gamenight(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version, and whether it is compiled.")
    ] = False,
) -> None:
    """Tabletop games with every rule enforced. With no command, opens the browser table."""
    if version:
        from importlib import metadata

        core = "compiled" if is_compiled() else "interpreted"
        print(f"gamenight {metadata.version('gamenight')} ({core})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


def main() -> None:
    """Run the command that `sys.argv` names, and exit."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a narrow encoding must not end a game
    try:
        app(prog_name="gamenight")
    except GamenightError as error:
        print(error, file=sys.stderr)
        if error.record:
            from gamenight.terminal.save_folder import save_failed_game

            print(save_failed_game(error.record), file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:  # a second one, while Typer answers the first
        sys.exit(INTERRUPTED)
