"""The ways to start a table in a browser: a quick game, the form, or an uploaded record."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, UploadFile
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.bots.registry import USUAL_BOT
from gamenight.common.errors import GamenightError
from gamenight.common.text import counted
from gamenight.engine.match import Match
from gamenight.game import Game, player_range, shipped_pack
from gamenight.packs.loading import is_zipped, parse_pack
from gamenight.packs.pictures import picture_names
from gamenight.packs.schema import Pack
from gamenight.plugins.games import game_if_it_loads
from gamenight.plugins.pack_files import pack_from
from gamenight.server.errors import NotFound
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.rooms import dealing, games
from gamenight.server.rooms.games import NextGame
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.rooms.room import Setup
from gamenight.server.routes.dependencies import TheGame, own_room
from gamenight.server.routes.error_replies import note_the_game
from gamenight.server.routes.pack_uploads import name_of, uploaded_pictures, uploaded_text
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.storage.picture_store import NO_PICTURES, PictureSet
from gamenight.server.tables import opening
from gamenight.server.tables.seating import ME, Pace, Seating

router = APIRouter()
_OPTION = "option-"  # the form's field for an option has this before the option's name


@router.post("/quick/{game_id}")
async def quick_play(visitor: TheVisitor, kind: TheGame, start: Annotated[int, Form()]) -> Response:
    """Start one of the game's one-click games."""
    starts = kind.look().quick_starts
    if not 0 <= start < len(starts):
        raise NotFound(f"{kind.title} has no such quick game.")
    _, players, options = starts[start]
    visitor.services.tables.creation_limit.spend(visitor.client)
    match = await asyncio.to_thread(opening.new_match, kind, players, options)
    return await play_against_bots(visitor, match)


@router.get("/new/{game_id}")
async def new_table_form(visitor: TheVisitor, kind: TheGame, library: str = "") -> Response:
    """`library` is the id of a pack in the library, which the form then starts with."""
    pages, (pack, _) = pages_of(kind), await chosen_pack(visitor, kind, None, library)
    form = pages.render(
        "new.html",
        settings=pages.settings(pack, kind.usual_players),
        chosen={},
        pack=pack,
        packs=await visitor.services.library.offered_to(visitor.key, kind),
        library=library,
        key=visitor.key,
        usual_bot=USUAL_BOT,
        players=kind.usual_players,
        pace="normal",
    )
    return visitor.with_cookie(HTMLResponse(form))


@router.post("/new/{game_id}/settings")
async def settings_for(
    request: Request,
    visitor: TheVisitor,
    kind: TheGame,
    players: Annotated[int, Form()],
    pack: UploadFile | None = None,
    library: Annotated[str, Form()] = "",
) -> Response:
    """Draw the form's options again, since they depend on the pack and the number of players."""
    if players not in kind.player_counts:
        raise GamenightError(f"{kind.title} is for {player_range(kind)}.")
    if pack and pack.filename:  # reading one is most of the work of a new table
        visitor.services.tables.creation_limit.spend(visitor.client)
    components, _ = await chosen_pack(visitor, kind, pack, library)
    pages, chosen = pages_of(kind), await _options(request)
    settings = pages.settings(components, players)
    # The page sends this from now on, since the pictures beside it may take minutes to upload.
    text = await asyncio.to_thread(uploaded_text, pack) if pack and is_zipped(name_of(pack)) else ""
    return HTMLResponse(
        pages.render("settings.html", settings=settings, chosen=chosen, pack=components, text=text)
    )


@router.post("/new/{game_id}")
async def new_table(
    request: Request,
    visitor: TheVisitor,
    kind: TheGame,
    players: Annotated[int, Form(ge=1)],
    seat: Annotated[list[str], Form()],
    name: Annotated[list[str] | None, Form()] = None,
    pace: Annotated[Pace, Form()] = "normal",
    pack: UploadFile | None = None,
    library: Annotated[str, Form()] = "",
    room: Annotated[str, Form()] = "",
    instead_of: Annotated[str, Form()] = "",
) -> Response:
    """Start the table that the New game form describes, by itself or as a room's next game."""
    if len(seat) < players:
        raise GamenightError(f"Say who sits in each of the {counted(players, 'seat')}.")
    live = await own_room(visitor, room) if room else None
    if live:
        live.room.require_host(visitor.key)
    visitor.services.tables.creation_limit.spend(visitor.client)
    components, pictures = await chosen_pack(visitor, kind, pack, library)
    options = await _options(request)
    match = await asyncio.to_thread(opening.new_match, kind, players, options, components)

    async def start(pictures: PictureSet) -> Response:
        if live is None:
            seating = Seating.arranged(visitor.key, kind.id, seat[:players], name or [], pace)
            return await _go_to_a_new_table(visitor, match, seating, pictures)
        seats = dealing.as_chosen(live.room, kind.id, seat[:players])
        bot = next((who for who in seats if isinstance(who, str)), None)
        setup = Setup(options=options, library=library, bot=bot, pace=pace)
        game = NextGame(match, seats, pictures, pace, setup, instead_of)
        return await go_to_the_next_game(visitor, live, game)

    if pack and pack.filename:
        async with uploaded_pictures(visitor, pack, picture_names(components)) as pictures:
            return await start(pictures)
    return await start(pictures)


@router.post("/records")
async def open_record(request: Request, visitor: TheVisitor, record: UploadFile) -> Response:
    """Start a table from an uploaded record."""
    visitor.services.tables.creation_limit.spend(visitor.client)
    content, name = await record.read(), record.filename or "the record"
    uploaded = await asyncio.to_thread(opening.uploaded_record, content, name)
    note_the_game(request, await asyncio.to_thread(game_if_it_loads, uploaded.game))
    match, seating = await asyncio.to_thread(opening.resumed_table, uploaded, name, visitor.key)
    pictures = await visitor.services.library.pictures_for(match.game.pack, visitor.key)
    return await _go_to_a_new_table(visitor, match, seating, pictures)


async def play_against_bots(
    visitor: Visitor,
    match: Match[Game],
    pictures: PictureSet = NO_PICTURES,
    editor: str | None = None,
) -> Response:
    """Make a table with the visitor in the first seat and bots in the rest, and go to it."""
    seats = [ME] + [USUAL_BOT] * (match.game.players - 1)
    seating = Seating.arranged(visitor.key, match.game.id, seats, [], "normal")
    seating.editor = editor
    return await _go_to_a_new_table(visitor, match, seating, pictures)


async def _go_to_a_new_table(
    visitor: Visitor, match: Match[Game], seating: Seating, pictures: PictureSet
) -> Response:
    table = await visitor.services.tables.create(match, seating, visitor.change.new_id, pictures)
    return RedirectResponse(f"/t/{table.id}", HTTPStatus.SEE_OTHER)


async def go_to_the_next_game(visitor: Visitor, live: LiveRoom, game: NextGame) -> Response:
    await games.start(visitor.services.tables, live, visitor.key, visitor.change, game)
    return RedirectResponse(f"/t/{visitor.change.new_id}", HTTPStatus.SEE_OTHER)


async def _options(request: Request) -> dict[str, str]:
    """The game's options in the form. One that is left blank keeps its default."""
    fields = (await request.form()).items()
    return {
        field.removeprefix(_OPTION): value
        for field, value in fields
        if field.startswith(_OPTION) and isinstance(value, str) and value
    }


async def chosen_pack(
    visitor: Visitor, kind: type[Game], file: UploadFile | None, library: str
) -> tuple[Pack, PictureSet]:
    """The uploaded pack, or the library's with its stored pictures, or else the shipped one."""
    if file and file.filename:  # a form with no file chosen sends one with no name
        if library:
            raise GamenightError("Choose a pack from the library or a file, and not both.")
        return await asyncio.to_thread(_uploaded_pack, kind, file), NO_PICTURES
    if not library:
        return shipped_pack(kind), NO_PICTURES
    opened = await visitor.services.library.open(library, visitor.key)
    if opened.kind is not kind:
        raise GamenightError(f"That pack is for {opened.kind.title}, and not {kind.title}.")
    return opened.pack(), PictureSet(opened.pictures)


def _uploaded_pack(kind: type[Game], file: UploadFile) -> Pack:
    return pack_from(parse_pack(uploaded_text(file), name_of(file)), name_of(file), kind)
