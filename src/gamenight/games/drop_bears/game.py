"""Drop Bears, put together from a pack and options."""

from functools import cached_property
from typing import cast

from gamenight.engine.encoding import Encoding
from gamenight.game import Game, Hooks, Preset, PresetMenu
from gamenight.games.drop_bears.ai.heuristic import DropBearsHeuristic
from gamenight.games.drop_bears.ai.tensor import DropBearsEncoding
from gamenight.games.drop_bears.pack.board import DIFFICULTY_HELP, MOST_PLAYERS
from gamenight.games.drop_bears.pack.compile import compile_pack
from gamenight.games.drop_bears.pack.schema import DropBearsOptions, DropBearsPack
from gamenight.games.drop_bears.rules.rulings import NEWEST_VERSION
from gamenight.games.drop_bears.rules.state import Night, unplayed
from gamenight.games.drop_bears.view.log import PARAGRAPHS
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.rules_text import rules_for, rules_of_a_game
from gamenight.games.drop_bears.view.wording import DropBearsWording
from gamenight.packs.schema import Pack


class DropBears(Game):
    """Drop Bears, by Matthew Aslin, from Platypus Industries."""

    id = "drop-bears"
    title = "Drop Bears"
    summary = "Last the night in the bush together, and mind the trees."
    player_counts = range(1, MOST_PLAYERS + 1)
    usual_players = 3
    rules_version = NEWEST_VERSION
    cooperative = True
    has_perfect_information = True
    pack_form = DropBearsPack
    pack_file = "pack/pack.toml"
    options_form = DropBearsOptions
    log_paragraphs = PARAGRAPHS
    hooks = Hooks(
        package="gamenight.games.drop_bears",
        look="web.look:DropBearsLook",
        terminal="terminal.table:DropBearsTerminal",
        editor="editor.hooks:DropBearsEditor",
        printing="print.pieces:drop_bears_printables",
        metrics="metrics:DropBearsMetrics",
        guide="ai.rollout:make_guide",
        box="pack.box:CONTENTS",
    )

    def __init__(self, players: int, pack: DropBearsPack, options: DropBearsOptions) -> None:
        super().__init__(players, pack, options)
        box = compile_pack(pack, players, options, self.rules_version)
        self._names = DropBearsNames(pack)
        self.unplayed = unplayed(box)
        self.name_moves(self._names.moves)
        self.heuristic = DropBearsHeuristic()
        self.wording = DropBearsWording(pack, box, self._names)
        # The guard on free actions ends every night. A usual one takes a few hundred moves.
        self.longest_game = 50_000
        self.most_outcomes = max(len(pile.names) for pile in box.piles())
        self.seats_have_secrets = False

    @cached_property
    def encoding(self) -> Encoding:
        return DropBearsEncoding(cast(Night, self.unplayed))

    @classmethod
    def presets_for(cls, players: int, pack: Pack) -> tuple[Preset, ...]:
        printed = cast(DropBearsPack, pack)
        levels = printed.difficulties_for(players)
        gentlest = f"{levels[0].title()}, starting with the gentlest Bear, {printed.bears[0].name}."
        return (
            Preset("First game", gentlest, {"first_game": True, "difficulty": levels[0]}),
            *(Preset(each.title(), DIFFICULTY_HELP[each], {"difficulty": each}) for each in levels),
        )

    @classmethod
    def menus_for(cls, players: int, pack: Pack) -> tuple[PresetMenu, ...]:
        friends = tuple(
            Preset(friend.name, friend.text or "", {"companion": friend.name})
            for friend in cast(DropBearsPack, pack).companions
        )
        has_a_choice = players == 1 and len(friends) > 1
        first = [PresetMenu("Which Companion?", friends)] if has_a_choice else []
        return (*first, *super().menus_for(players, pack))

    @classmethod
    def rules_text(cls, pack: Pack) -> str:
        return rules_for(super().rules_text(pack), cast(DropBearsPack, pack))

    def rules_in_play(self) -> str:
        pack, box = cast(DropBearsPack, self.pack), cast(Night, self.unplayed).box
        level, version = self.options["difficulty"], self.rules_version
        return rules_of_a_game(self.shipped("rules.md"), pack, box, level, version)

    def spelt_out(self, name: str) -> list[str]:
        return self._names.spelt_out(self.move_numbers[name])

    def headline(self, name: str) -> str:
        return self._names.headline(self.move_numbers[name])
