"""The summary of the rules that is printed with the boards."""

from gamenight.common.text import counted
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack, ZooSide
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.view.rules_text import whole_pen_rule
from gamenight.hooks.printing import Line, Section


def rules_summary(pack: DraftosaurusPack) -> list[Section]:
    """All that players need beside the boards and the card for the die."""
    return [
        _section(
            "Setting up",
            "For two to five players. Each takes a zoo board of the same season. Into a bag go 6 "
            "dinosaurs of each of the six land species for three players, 8 for two or four, and "
            "10 for five. You also need an ordinary die, which you read from its card.",
        ),
        _section(
            "A turn",
            "There are two rounds. To begin each, everybody draws six dinosaurs in secret.",
            "One player rolls the die. Everybody picks a dinosaur, and all place them at once. "
            "Then the hands and the die pass to the left.",
            "The die binds everybody but its roller. The river is not a pen, and takes any "
            "dinosaur whatever the die says.",
            "Two players play four rounds. After each placement they discard one dinosaur out of "
            "the game, and swap hands.",
        ),
        _pens("Summer", pack.summer),
        _pens("Winter", pack.winter),
        _section(
            "Scoring",
            f"Add up the pens, and {counted(RIVER_POINTS, 'point')} for each dinosaur in the "
            "river. Each pen with a T-Rex scores 1 more. The river counts whenever a pen asks how "
            "many of a species a zoo has.",
            "The highest score wins. A tie goes to the fewest T-Rex, and is then shared. For a "
            "full year, play summer and then winter, and add the scores.",
        ),
        _section(
            "Aerial Show",
            "All use the same face, above their zoos. Each draws two dinosaurs, and lays them face "
            "down on the Eggs. Then add two Pterodactyls for each player to the bag.",
            "A Pterodactyl ignores the die. It goes into the river, or onto a free space of an "
            "open mountain. Mountain 1 is open, and a Pterodactyl opens the mountains that are "
            "bridged to its own.",
            "When an Egg hatches, place its dinosaur at once, whatever the die says. An unhatched "
            "Egg counts for nothing.",
        ),
        _section(
            "Marina",
            "All use the same face, below their zoos. After any Eggs are drawn, add two "
            "Plesiosaurs for each player to the bag. Hands are of seven. Two players use eight "
            "Plesiosaurs, and hands of 8, 8, 6 and 6.",
            "A Plesiosaur goes only into the river. When you place any species that a bridge "
            "shows, the Plesiosaurs just upstream of it may swim under. Each passes one bridge at "
            "most, and at the end scores what its segment shows.",
        ),
    ]


def _section(heading: str, *paragraphs: str) -> Section:
    return Section(heading, [Line(plain=text) for text in paragraphs])


def _pens(heading: str, side: ZooSide) -> Section:
    """The board shows a wording in place of our line, so only this is sure to give the points."""
    lines = [Line(pen.name, whole_pen_rule(pen), pen.wording or "") for pen in side.pens]
    return Section(heading, lines)
