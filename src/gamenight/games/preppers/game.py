"""Preppers, put together from a pack and options."""

from __future__ import annotations

from functools import cached_property
from typing import cast

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted, slug
from gamenight.engine.encoding import Encoding
from gamenight.engine.pieces import pile_of
from gamenight.game import Game, Hooks, Preset
from gamenight.games.preppers.ai.heuristic import PreppersHeuristic
from gamenight.games.preppers.ai.rollout import PreppersGuide
from gamenight.games.preppers.ai.tensor import PreppersEncoding
from gamenight.games.preppers.pack.schema import PreppersOptions, PreppersPack
from gamenight.games.preppers.rules.components import Box
from gamenight.games.preppers.rules.state import PreppersState, unplayed
from gamenight.games.preppers.view.wording import PreppersWording
from gamenight.hooks.metrics import Metrics


class Preppers(Game):
    id = "preppers"
    title = "Preppers"
    summary = "Stock up for the end of the world, then steer which end it is."
    player_counts = range(2, 7)
    usual_players = 3
    has_perfect_information = True
    pack_form = PreppersPack
    pack_file = "pack/pack.toml"
    options_form = PreppersOptions
    presets = (
        Preset("Full", "Every stockpile card, as in the rulebook.", {}),
        Preset("Short", "Only 48 stockpile cards. This is a house rule.", {"cards": 48}),
    )
    hooks = Hooks(
        package="gamenight.games.preppers",
        look="web.look:PreppersLook",
        terminal="terminal:PreppersTerminal",
        editor="editor:PreppersEditor",
        printing="print:preppers_printables",
    )

    def __init__(self, players: int, pack: PreppersPack, options: PreppersOptions) -> None:
        super().__init__(players, pack, options)
        whole_deck = len(pack.categories) * len(pack.values)
        cards = options.cards or whole_deck
        if cards > whole_deck:
            raise GamenightError(
                f"{self.id} options: cards: {quoted(cards)} is more than the pack "
                f"{quoted(pack.name)} holds. Use {whole_deck} or less."
            )
        values = sorted(set(pack.values))
        kinds = [(category, value) for category in range(len(pack.categories)) for value in values]
        ids = [slug(category) for category in pack.categories]
        names = [f"{ids[category]} {value}" for category, value in kinds]
        box = Box(
            card_names=names,
            category_of=[category for category, _ in kinds],
            value_of=[value for _, value in kinds],
            multipliers=pack.multiplier_table(),
            face_up=pack.face_up,
            missing_penalty=pack.missing_penalty,
            players=players,
        )
        deck = pile_of(names, [pack.values.count(value) for _, value in kinds])
        self.unplayed = unplayed(box, deck, cards)
        self.name_moves(
            [f"take {name}" for name in names]
            + [f"discard {slug(scenario.name)}" for scenario in pack.scenarios]
        )
        self.heuristic = heuristic = PreppersHeuristic(box)
        self.guide = PreppersGuide(heuristic)
        self.wording = PreppersWording(pack, box, heuristic, options.open_stockpiles)
        self.longest_game = cards + len(pack.scenarios) - 1
        self.most_outcomes = len(names)
        self.seats_have_secrets = not options.open_stockpiles

    @cached_property
    def encoding(self) -> Encoding:
        return PreppersEncoding(cast(PreppersState, self.unplayed), not self.seats_have_secrets)

    def metrics(self) -> Metrics:
        from gamenight.games.preppers.metrics import PreppersMetrics

        return PreppersMetrics(cast(PreppersPack, self.pack), cast(PreppersState, self.unplayed))
