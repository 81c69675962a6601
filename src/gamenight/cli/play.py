"""`gamenight play`"""

from __future__ import annotations

import os
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamenight.cli.arguments import AsJson, PackFile, Seed, Settings, options_from, print_json
from gamenight.common.errors import GamenightError
from gamenight.common.files import shown
from gamenight.common.text import counted, quoted

if TYPE_CHECKING:
    from gamenight.engine.match import Match
    from gamenight.engine.record import Record
    from gamenight.game import Game


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A game's id. Without one, a menu.")
    ] = None,
    seats: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="For each seat, `you` or a bot, as in you,you,strong."),
    ] = None,
    hints: Annotated[
        str | None,
        typer.Option(metavar="N,N", help="Which of several people may ask for hints, or `all`."),
    ] = None,
    ask: Annotated[
        str,
        typer.Option(metavar="N,N", help="Which people are asked routine questions too, or `all`."),
    ] = "none",
    pack: PackFile = None,
    settings: Settings = None,
    seed: Seed = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to save to after every move.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Carry on with a saved game.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play in the terminal, with any mix of people and bots."""
    from gamenight.bots.registry import PERFECT, usual_seats
    from gamenight.engine.record import read_record
    from gamenight.game import shipped_pack
    from gamenight.plugins.game_setup import load_game
    from gamenight.plugins.games import find_game
    from gamenight.plugins.pack_files import open_pack
    from gamenight.terminal import menus
    from gamenight.terminal.progress import solve_with_progress
    from gamenight.terminal.save_file import SaveFile
    from gamenight.terminal.save_folder import check_new, new_save
    from gamenight.terminal.screen import PlayerQuit, TerminalScreen, shared_view
    from gamenight.terminal.seat_flags import parse_seats, people_named, seats_with_hints
    from gamenight.terminal.session import TerminalSession

    screen = TerminalScreen(stderr=as_json)
    options = options_from(settings)
    if save and resume and os.path.realpath(save) == os.path.realpath(resume):
        save = None
    if save:
        check_new(save)
    if resume and (pack or options):
        raise GamenightError("a saved game keeps its own pack and options. Drop --pack and --set.")
    if game is None and pack:
        game = open_pack(pack).game
    if game is None and resume is None:
        try:
            chosen = menus.choose_game(screen, offer_saves=not options)
            if isinstance(chosen, Path):
                resume = chosen
            else:
                game, kind = chosen, find_game(chosen)
                seats = seats or ",".join(menus.choose_seats(screen, kind))
                players = len(parse_seats(seats, kind, people=True))
                options = options or menus.choose_options(screen, kind, players, shipped_pack(kind))
        except PlayerQuit:
            screen.show("No game was started.")
            if as_json:
                print_json({"record": None, "result": None})
            return

    with ExitStack() as locks:
        file: SaveFile | None = None
        if resume:
            record = read_record(resume)
            if record.result is None and save is None:
                file = SaveFile(resume, locks)
                record = read_record(resume)  # again, since it may have changed before the lock
            match, names = resumed_match(resume, record, game, seats, seed)
        else:
            kind = find_game(game)
            names = usual_seats(kind.usual_players)
            if seats is not None:
                names = parse_seats(seats, kind, people=True)
            match = load_game(kind.id, len(names), pack, options).start(seed)
        with_hints = seats_with_hints(hints, names)
        always_asked = people_named("--ask", ask, names)
        if PERFECT in names and not match.over:
            solve_with_progress(match.game)
        path = save or resume or new_save(match.game.id)
        if path != resume:  # the game begins in a new file
            file = SaveFile(path, locks)
            check_new(path)  # another terminal may have taken the name meanwhile
            if match.over:
                file.write(match.record())
        save_to = file if file and not match.over else path  # a finished game is not saved again
        session = TerminalSession(screen, match, names, with_hints, always_asked, save_to, seed)
        session.run()
    if as_json:
        print_json({"record": str(session.path), "result": shared_view(match, None)["result"]})


def resumed_match(
    path: Path, record: Record, game: str | None, seats: str | None, seed: int | None
) -> tuple[Match[Game], list[str]]:
    """The match that a record holds, with who has each seat: as `--seats` says, or as before."""
    from gamenight.bots.registry import names_a_class, usual_seats
    from gamenight.plugins.games import find_game
    from gamenight.plugins.records import open_replay
    from gamenight.terminal.seat_flags import check_seats, parse_seats

    replay = open_replay(path, record)
    kind, players = type(replay.game), replay.game.players
    if game is not None and find_game(game) is not kind:
        raise GamenightError(f"{shown(path)}: this is a game of {kind.id}. Name that, or no game.")
    saved = record.seats or usual_seats(players)
    if record.result is not None:  # nobody will play on, so no bot need be installed
        names = saved
    elif seats is None:
        if any(map(names_a_class, saved)):
            raise GamenightError(
                f"{shown(path)}: it seats the class {quoted(next(filter(names_a_class, saved)))}, "
                "and a file cannot choose what code is run. Name the players with --seats."
            )
        names = check_seats(saved, kind, shown(path), people=True)
    else:
        names = parse_seats(seats, kind, people=True)
    if len(names) != players:
        raise GamenightError(
            f"--seats: {len(names)} given, but {shown(path)} is a game for "
            f"{counted(players, 'player')}. Name that many, or drop --seats."
        )
    return replay.resume(seed), names
