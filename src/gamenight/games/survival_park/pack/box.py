"""What the rulebook says is in a box of Survival Park."""

from gamenight.hooks.box import BoxContents, BoxLine

CONTENTS = BoxContents(
    [
        BoxLine("Sector cards", ("cards",), in_the_box=8, note="Each is an action card too."),
        BoxLine(
            "Areas of the map",
            ("areas",),
            "set",
            note="The map is on the status card. Enter the start first.",
        ),
        BoxLine("The dinosaurs' damage", ("damage",), "one"),
        BoxLine("What the items give", ("items",), "one"),
        BoxLine("The supplies at the start", ("supplies",), "one"),
    ],
    "There is nothing to enter for the meeple, the 2 tokens or the 3 dice.",
)
