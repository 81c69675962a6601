"""Preppers as a `Game`: this puts its pack, rules, wording and hooks together."""

from functools import cached_property
from typing import cast

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted
from gamenight.engine.encoding import Encoding
from gamenight.game import Game, Hooks, Preset
from gamenight.games.preppers.ai.heuristic import PreppersHeuristic
from gamenight.games.preppers.ai.tensor import PreppersEncoding
from gamenight.games.preppers.pack.compile import compile_components, full_deck, move_names
from gamenight.games.preppers.pack.schema import PreppersOptions, PreppersPack
from gamenight.games.preppers.rules.state import PreppersState, unplayed_state
from gamenight.games.preppers.view.rules_text import rules_for_pack
from gamenight.games.preppers.view.wording import PreppersWording
from gamenight.packs.schema import Pack

SHORT_GAME = 48  # cards


class Preppers(Game):
    """Players take cards for their stockpiles, and then discard scenarios until one is left."""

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
        Preset(
            "Short",
            f"Only {SHORT_GAME} stockpile cards. This is a house rule.",
            {"cards": SHORT_GAME},
        ),
    )
    hooks = Hooks(
        package="gamenight.games.preppers",
        look="web.look:PreppersLook",
        terminal="terminal.hooks:PreppersTerminal",
        editor="editor:PreppersEditor",
        printing="print:preppers_printables",
        metrics="metrics:PreppersMetrics",
        guide="ai.rollout:PreppersGuide",
        box="pack.box:CONTENTS",
    )

    pack: PreppersPack
    unplayed: PreppersState
    wording: PreppersWording

    def __init__(self, players: int, pack: PreppersPack, options: PreppersOptions) -> None:
        super().__init__(players, pack, options)
        cards_in_play = options.cards or pack.deck_size()
        if cards_in_play > pack.deck_size():
            raise GamenightError(
                f"{self.id} options: cards: {quoted(cards_in_play)} is more than the pack "
                f"{quoted(pack.name)} holds. Use {pack.deck_size()} or less."
            )
        components = compile_components(pack, players)
        heuristic = PreppersHeuristic(components)
        self.unplayed = unplayed_state(components, full_deck(pack, components), cards_in_play)
        self.name_moves(move_names(pack, components))
        self.heuristic = heuristic
        self.wording = PreppersWording(pack, components, heuristic, options.open_stockpiles)
        self.longest_game = cards_in_play + len(pack.scenarios) - 1
        self.most_outcomes = components.distinct_cards
        self.seats_have_secrets = not options.open_stockpiles

    @classmethod
    def presets_for(cls, players: int, pack: Pack) -> tuple[Preset, ...]:
        """Offer the short game only if the pack has more cards than that."""
        full, short = cls.presets
        return (full, short) if cast(PreppersPack, pack).deck_size() > SHORT_GAME else (full,)

    @classmethod
    def rules_text(cls, pack: Pack) -> str:
        return rules_for_pack(cls.shipped("rules.md"), cast(PreppersPack, pack))

    def headline(self, name: str) -> str:
        return self.wording.headline(self.move_numbers[name])

    @cached_property
    def encoding(self) -> Encoding:
        return PreppersEncoding(self.unplayed, open_stockpiles=not self.seats_have_secrets)
