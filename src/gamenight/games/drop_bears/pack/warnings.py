"""What `pack check` mentions about a pack that can be played all the same."""

from collections.abc import Iterator, Mapping

from gamenight.packs.schema import Fault

IN_THE_BOX = {"campers": 10, "bears": 5, "tiles": 40, "cards": 48, "companions": 2}


def counts_unlike_the_box(counts: Mapping[str, int]) -> Iterator[Fault]:
    """A warning for each kind of component of which a pack has more or fewer than the real box."""
    for key, in_the_box in IN_THE_BOX.items():
        if counts[key] != in_the_box:
            yield Fault(
                (key,), f"{counts[key]} in all, where the box has {in_the_box}.", "unlike-the-box"
            )
