"""What the other zoos mean for a seat's own pens, so that a player need not go and count."""

from collections import Counter

from gamenight.games.draftosaurus.pack.species import Species
from gamenight.games.draftosaurus.view.types import DraftosaurusView, ZooView

Tallies = dict[str, dict[Species, str]]  # by a pen's id, a few words for each species


def tallies_in(view: DraftosaurusView, seat: int) -> Tallies:
    """The counts that decide each pen whose points depend on other zoos.

    They are for the dinosaur that stands there, or else for each that could be put there now.
    """
    counts = [census(zoo) for zoo in view["zoos"]]
    mine, rivals = counts[seat], counts[:seat] + counts[seat + 1 :]
    tallies: Tallies = {}
    for key, pen in view["board"]["pens"].items():
        if pen["rule"] not in ("king", "lookout"):
            continue
        standing = [each for each in view["zoos"][seat]["pens"][key]["dinosaurs"] if each]
        offered = [
            each["species"]
            for each in view["placements"]
            if view["moves"] and (each["part"], each["place"]) == ("pens", key)
        ]
        tallies[key] = {}
        for species in standing or offered:
            if pen["rule"] == "lookout":
                words = f"{counts[seat - 1][species]} on your right"
            else:
                is_new = not standing and view["stage"] != "quarantine"
                most = max(rival[species] for rival in rivals)
                words = f"{mine[species] + is_new} here, top rival {most}"
            tallies[key][species] = words
    return tallies


def census(zoo: ZooView) -> Counter[Species]:
    """The dinosaurs in a zoo's pens and river."""
    in_pens = (each for pen in zoo["pens"].values() for each in pen["dinosaurs"] if each)
    return Counter([*in_pens, *zoo["river"]["dinosaurs"]])
