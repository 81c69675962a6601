"""What the rulebooks say is in the boxes of Draftosaurus, Marina and Aerial Show."""

from gamenight.hooks.box import BoxContents, BoxLine

_ALIKE = "The box has 5 boards. Enter the two faces of one."

CONTENTS = BoxContents(
    [
        BoxLine("Marina board, face A", ("marina", "a"), "one", None, _ALIKE, {"segments": []}),
        BoxLine("Marina board, face B", ("marina", "b"), "one", empty={"segments": []}),
        BoxLine("Aviary board, face A", ("aviary", "a"), "one", None, _ALIKE, {"mountains": []}),
        BoxLine("Aviary board, face B", ("aviary", "b"), "one", empty={"mountains": []}),
        BoxLine("Zoo board, summer", ("summer",), "one"),
        BoxLine("Zoo board, winter", ("winter",), "one"),
    ],
    "There is nothing to enter for the 10 Plesiosaurs, the 10 Pterodactyls, the other dinosaurs, "
    "the bag or the die.",
)
