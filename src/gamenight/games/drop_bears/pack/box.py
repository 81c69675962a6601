"""What the rulebook says is in a box of Drop Bears."""

from gamenight.games.drop_bears.pack.warnings import IN_THE_BOX
from gamenight.hooks.box import BoxContents, BoxLine

CONTENTS = BoxContents(
    [
        BoxLine(
            "Utility cards",
            ("cards",),
            in_the_box=IN_THE_BOX["cards"],
            copies="copies",
            note="Every copy counts.",
        ),
        BoxLine(
            "Combinations",
            ("combinations",),
            note="What some Utility cards do when they are played together.",
            is_optional=True,
            comes_with=("cards",),
        ),
        BoxLine("Campers", ("campers",), in_the_box=IN_THE_BOX["campers"]),
        BoxLine("Drop Bears", ("bears",), in_the_box=IN_THE_BOX["bears"]),
        BoxLine(
            "Location tiles",
            ("tiles",),
            in_the_box=IN_THE_BOX["tiles"],
            note="The first is Base Camp. The rulebook names it, but does not give its icons.",
            empty=[{"name": "Base Camp"}],
        ),
        BoxLine("Companions", ("companions",), in_the_box=IN_THE_BOX["companions"]),
        BoxLine(
            "Attack die",
            ("attack_die",),
            "one",
            note="The box has four. Enter the faces of one.",
            empty=[],
        ),
        BoxLine(
            "Dusk Till Dawn board",
            ("board",),
            "one",
            note="The rulebook gives only the targets for one and two players.",
            empty={"income": ["", "", "", ""], "spawns": [], "targets": [5, 8, "", ""]},
        ),
        BoxLine(
            "Easy and Hard",
            ("difficulties",),
            "set",
            note="These are Gamenight's own idea, and are not in the box.",
            is_optional=True,
        ),
    ],
    "There is nothing to enter for the 5 miniatures, the 4 ordinary dice, the 4 Unconscious "
    "cards, the 8 clips, the tree that holds the tiles, or any of the tokens.",
)
