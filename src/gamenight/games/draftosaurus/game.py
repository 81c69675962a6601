"""Draftosaurus, put together from a pack and options."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from gamenight.engine.encoding import Encoding
from gamenight.game import Game, Hooks, Preset
from gamenight.games.draftosaurus.ai.heuristic import DraftosaurusHeuristic
from gamenight.games.draftosaurus.ai.rollout import DraftosaurusGuide
from gamenight.games.draftosaurus.ai.rollout_policy import Instinct
from gamenight.games.draftosaurus.ai.tensor import DraftosaurusEncoding
from gamenight.games.draftosaurus.pack.compile import Faces
from gamenight.games.draftosaurus.pack.schema import DraftosaurusOptions, DraftosaurusPack
from gamenight.games.draftosaurus.pack.species import WORDS
from gamenight.games.draftosaurus.rules.components import FEWEST_PLAYERS, MOST_PLAYERS, Box
from gamenight.games.draftosaurus.rules.pens import NO_PEN
from gamenight.games.draftosaurus.rules.state import unplayed
from gamenight.games.draftosaurus.view.move_names import MoveNames
from gamenight.games.draftosaurus.view.wording import DraftosaurusWording
from gamenight.hooks.metrics import Metrics
from gamenight.hooks.rollout import Guide


class Draftosaurus(Game):
    id = "draftosaurus"
    title = "Draftosaurus"
    summary = "Pass handfuls of dinosaurs round, and pen the best zoo."
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    usual_players = 4
    pack_form = DraftosaurusPack
    pack_file = "pack/pack.toml"
    options_form = DraftosaurusOptions
    presets = (
        Preset("Summer", "The base game. Start here.", {}),
        Preset("Winter", "The base game, with trickier pens.", {"side": "winter"}),
        Preset("Full year", "Summer and then winter, with the scores added.", {"side": "year"}),
        Preset("Marina", "Summer, with Plesiosaurs that swim under bridges.", {"marina": "a"}),
        Preset("Aerial Show", "Summer, with Pterodactyls, mountains and Eggs.", {"aviary": "a"}),
        Preset("Both", "Summer, with both expansions.", {"marina": "a", "aviary": "a"}),
    )
    hooks = Hooks(
        package="gamenight.games.draftosaurus",
        look="browser.look:DraftosaurusLook",
        terminal="terminal.table:DraftosaurusTerminal",
        editor="editor:DraftosaurusEditor",
        score_pad="score_pad.pad:DraftosaurusPad",
    )

    def __init__(self, players: int, pack: DraftosaurusPack, options: DraftosaurusOptions) -> None:
        super().__init__(players, pack, options)
        self._faces = faces = Faces(pack, options)
        self._box = box = faces.box(players, options.open_eggs)
        self._names = names = MoveNames(faces, box)
        self.unplayed = unplayed(box)
        self.name_moves([names.name(move) for move in box.moves.every])
        self.heuristic = DraftosaurusHeuristic()
        self.wording = DraftosaurusWording(faces, box, names)
        self.longest_game = players * _most_decisions(box)
        self.most_outcomes = max(len(box.bag.names), len(box.die.names))
        self.seats_have_secrets = True

    @cached_property
    def guide(self) -> Guide:
        weights = [hundredths / 100 for row in self.fitted("ai/weights.json") for hundredths in row]
        return DraftosaurusGuide(self.heuristic, Instinct(unplayed(self._box), weights))

    @cached_property
    def encoding(self) -> Encoding:
        return DraftosaurusEncoding(self._box)

    def spelt_out(self, name: str) -> list[str]:
        return self._names.spelt_out(self.move_numbers[name])

    def metrics(self) -> Metrics:
        from gamenight.games.draftosaurus.metrics import DraftosaurusMetrics

        return DraftosaurusMetrics(self._faces)

    def headline(self, move: str) -> str:
        verb, species, *_ = [*move.split(), ""]
        if species in WORDS:
            return f"{verb.title()} the {WORDS[species].name}"
        return super().headline(move)


def _most_decisions(box: Box) -> int:
    """Of one seat, in a whole game."""
    bridges = Counter(segment.bridge_species for segment in box.marina.segments[1:])
    discards = box.turns - len(box.hand_sizes) if box.with_discards else 0
    season = box.turns * (1 + max(bridges.values(), default=0)) + discards + len(box.aviary.eggs)
    return sum(season + (board.quarantine != NO_PEN) for board in box.boards)
