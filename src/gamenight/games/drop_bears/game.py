"""Drop Bears, put together from a pack and options."""

from __future__ import annotations

from functools import cached_property
from typing import cast

from gamenight.common.text import titled
from gamenight.engine.encoding import Encoding
from gamenight.game import Game, Hooks, Preset
from gamenight.games.drop_bears.bot.guide import DropBearsGuide
from gamenight.games.drop_bears.bot.heuristic import DropBearsHeuristic
from gamenight.games.drop_bears.boxing import make_box
from gamenight.games.drop_bears.encoding import DropBearsEncoding
from gamenight.games.drop_bears.names import DIRECTION_NAMES, DIRECTIONS, Names
from gamenight.games.drop_bears.rules.night import Night, unplayed
from gamenight.games.drop_bears.schema import MOST_PLAYERS, DropBearsOptions, DropBearsPack
from gamenight.games.drop_bears.wording.log import PARAGRAPHS
from gamenight.games.drop_bears.wording.view import DropBearsWording
from gamenight.hooks.metrics import Metrics
from gamenight.hooks.neural_network import Network
from gamenight.hooks.rollout import Guide
from gamenight.packs.schema import Pack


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
    hooks = Hooks(
        package="gamenight.games.drop_bears",
        look="browser.look:DropBearsLook",
        terminal="drawing.table:DropBearsTerminal",
        editor="workshop.bench:DropBearsEditor",
        printing="workshop.pieces:drop_bears_printables",
    )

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

    def metrics(self) -> Metrics:
        from gamenight.games.drop_bears.facts import DropBearsMetrics

        return DropBearsMetrics(cast(DropBearsPack, self.pack), self.players)

    def headline(self, move: str) -> str:
        verb, _, rest = move.partition(" ")
        if verb in ("go", "place"):
            way = DIRECTION_NAMES[DIRECTIONS.index(rest)]
            return f"Go {way}" if verb == "go" else f"Lay it to the {way}"
        return f"{verb.title()} {titled(rest)}".strip()
