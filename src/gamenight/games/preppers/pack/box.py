"""What the rulebook says is in a box of Preppers."""

from gamenight.hooks.box import BoxContents, BoxLine

CONTENTS = BoxContents(
    [
        BoxLine(
            "Scenario cards",
            ("scenarios",),
            in_the_box=20,
            note="The rulebook gives one of them as an example.",
            empty=[{"name": "Zombie Apocalypse", "multipliers": {"weapons": 3, "vehicles": 3}}],
        ),
        BoxLine("Stockpile categories", ("categories",), "set", 13),
        BoxLine(
            "Stockpile cards in each category",
            ("values",),
            "set",
            10,
            "With 13 categories, that makes a deck of 130.",
        ),
    ]
)
