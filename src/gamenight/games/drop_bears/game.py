"""Drop Bears, put together from a pack and options."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, cast

from gamenight.engine.encoding import Encoding
from gamenight.engine.facts import Facts
from gamenight.engine.game import Game, Preset
from gamenight.engine.guide import Guide
from gamenight.engine.look import Look
from gamenight.engine.network import Network
from gamenight.engine.schema import Pack
from gamenight.engine.view import View
from gamenight.engine.workshop import Workshop
from gamenight.games.drop_bears.bot.guide import DropBearsGuide
from gamenight.games.drop_bears.bot.heuristic import DropBearsHeuristic
from gamenight.games.drop_bears.boxing import make_box
from gamenight.games.drop_bears.encoding import DropBearsEncoding
from gamenight.games.drop_bears.names import DIRECTION_NAMES, DIRECTIONS, Names
from gamenight.games.drop_bears.rules.night import Night, unplayed
from gamenight.games.drop_bears.schema import MOST_PLAYERS, DropBearsOptions, DropBearsPack
from gamenight.games.drop_bears.wording.log import PARAGRAPHS
from gamenight.games.drop_bears.wording.view import DropBearsWording

if TYPE_CHECKING:
    from rich.console import RenderableType


class DropBears(Game):
    id = "drop-bears"
    title = "Drop Bears"
    summary = "Last the night in the bush together, and mind the trees."
    player_counts = range(1, MOST_PLAYERS + 1)
    usual_players = 3
    cooperative = True
    has_perfect_information = True
    pack_form = DropBearsPack
    options_form = DropBearsOptions
    log_paragraphs = PARAGRAPHS

    def __init__(self, players: int, pack: DropBearsPack, options: DropBearsOptions) -> None:
        super().__init__(players, pack, options)
        box, names = make_box(pack, players, options), Names(pack)
        self.unplayed = unplayed(box)
        self.name_moves(names.moves())
        self.heuristic = DropBearsHeuristic()
        self.wording = DropBearsWording(pack, box, names)
        # The guard on free actions ends every night. A usual one takes a few hundred moves.
        self.longest_game = 50_000
        self.most_outcomes = max(len(pile.names) for pile in box.piles())
        self.seats_have_secrets = False

    @cached_property
    def guide(self) -> Guide:
        return DropBearsGuide(self.heuristic, Network(self.fitted("network.json")))

    @cached_property
    def encoding(self) -> Encoding:
        return DropBearsEncoding(cast(Night, self.unplayed))

    @classmethod
    def presets_for(cls, players: int, pack: Pack) -> tuple[Preset, ...]:
        printed = cast(DropBearsPack, pack)
        gentlest = f"Start with the gentlest Bear, {printed.bears[0].name}."
        ways = [
            Preset("First game", gentlest, {"first_game": True}),
            Preset("Any Bear", "Start with a random Bear.", {}),
        ]
        if players > 1:
            return tuple(ways)
        return tuple(
            Preset(f"{friend.name}, {name.lower()}", label, options | {"companion": friend.name})
            for name, label, options in ways
            for friend in printed.companions
        )

    def spelt_out(self, name: str) -> list[str]:
        verb, _, direction = name.partition(" ")
        if verb in ("go", "place"):
            way = DIRECTION_NAMES[DIRECTIONS.index(direction)]
            words = (direction, way, way.replace("-", ""))
            return [phrase for word in words for phrase in (word, f"{verb} {word}")]
        return []

    def facts(self) -> Facts:
        from gamenight.games.drop_bears.facts import DropBearsFacts

        return DropBearsFacts(cast(DropBearsPack, self.pack), self.players)

    @classmethod
    def look(cls) -> Look:
        from gamenight.games.drop_bears.browser.look import DropBearsLook

        return DropBearsLook()

    @classmethod
    def workshop(cls) -> Workshop:
        from gamenight.games.drop_bears.workshop.bench import DropBearsWorkshop

        return DropBearsWorkshop()

    def draw_table(self, view: View) -> RenderableType:
        from gamenight.games.drop_bears.drawing.table import draw_table

        return draw_table(view)

    def draw_components(self, view: View) -> RenderableType:
        from gamenight.games.drop_bears.drawing.table import draw_everything

        return draw_everything(view)
