"""The numbers in the rules that `modify` can change, and how a card prints a change to each."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from gamenight.games.drop_bears.pack.words import plural


class Number(NamedTuple):
    """One such number. `Modify` fills the blanks of its phrase."""

    label: str
    phrase: str
    noun: str  # that its `{amount}` counts
    use: str = ""  # one of the occasions on which it is used, if the phrase names them

    @property
    def less(self) -> str:
        return "less" if plural(self.noun) == self.noun else "fewer"

    def uses_text(self, uses: int, whose: str, every: str) -> str:
        """The occasions that a change is for: `each Heal`, or `your next Heal`."""
        if uses > 1:
            many = f"{self.use}es" if self.use.endswith("ch") else plural(self.use)
            return f"each of {whose} next {uses} {many}"
        return f"{whose} next {self.use}" if uses else f"{every} {self.use}"


_HR, _SP, _AP, _DIE = "Heart Rate", "Survival Point", "Action Point", "Attack die"
NUMBERS = {
    "endeavour": Number(
        "Endeavour rolls", "{who} get{s} {signed} on {use}", "point", "Endeavour roll"
    ),
    "rest": Number("Heart Rate lost by a Rest", "{who} lose{s} {amount} with {use}", _HR, "Rest"),
    "heal": Number(
        "Wounds removed by a Heal", "{who} remove{s} {amount} with {use}", "wound", "Heal"
    ),
    "dice": Number(
        "Dice that Bears roll against a Camper",
        "a Bear rolls {amount} in {the_use} on {anybody}",
        _DIE,
        "attack",
    ),
    "action-points": Number(
        "Action Points in a turn", "{who} start{s} {use} with {amount}", _AP, "turn"
    ),
    "carrying-limit": Number("Carrying limit", "{who} may carry {amount}", "card"),
    "income": Number("Income", "{who} get{s} {amount} from {use}", _SP, "income"),
    "reward": Number(
        "Points for an Endeavour", "{who} get{s} {amount} for {use}", _SP, "finished Endeavour"
    ),
    "trade-range": Number("Range of a trade", "{who} can trade across {amount}", "tile"),
    "scout-steps": Number("Steps in a Scout", "{who} take{s} {amount} in {use}", "step", "Scout"),
    "run-steps": Number("Steps in a Run", "{who} take{s} {amount} in {use}", "step", "Run"),
    "panic-steps": Number("Steps in a panic", "{who} take{s} {amount} in {use}", "step", "panic"),
    "run-hr": Number("Heart Rate gained by a Run", "{who} gain{s} {amount} from {use}", _HR, "Run"),
    "search-draws": Number(
        "Cards from a Search", "{who} draw{s} {amount} in {use}", "card", "Search"
    ),
    "backpack-draws": Number(
        "Cards from a Backpack", "{who} draw{s} {amount} from {use}", "card", "Backpack"
    ),
    "reprieve": Number(
        "Heart Rate lost by a Reprieve", "{who} lose{s} {amount} with {use}", _HR, "Reprieve"
    ),
    "heal-cost": Number("Cost of a Heal", "{who} pay{s} {amount} for {use}", _AP, "Heal"),
    "ability-cost": Number(
        "Cost of an ability", "{who} pay{s} {amount} for {use} of an ability", _SP, "use"
    ),
    "escape-cost": Number("Cost of an Escape", "{who} pay{s} {amount} for {use}", _SP, "Escape"),
    "reroll-cost": Number("Cost of a re-roll", "{who} pay{s} {amount} for {use}", _SP, "re-roll"),
    "terrain-wounds": Number(
        "Wounds from Dangerous Terrain", "{who} take{s} {amount} from Dangerous Terrain", "wound"
    ),
    "hostile-dice": Number(
        "Dice in a Hostile Environment",
        "{who} face{s} {amount} in {use}",
        _DIE,
        "Hostile Environment",
    ),
    "heart-face": Number("Harm from a heart", "{who} gain{s} {amount} from each heart", _HR),
    "wound-face": Number(
        "Harm from a wound face", "{who} take{s} {amount} from each wound face", "wound"
    ),
    "critical-face": Number(
        "Harm from a critical", "{who} take{s} {amount} from each critical", "wound"
    ),
    "wounds-taken": Number(
        "Wounds taken at a time", "{who} take{s} {amount} when wounded", "wound"
    ),
    "hr-taken": Number("Heart Rate gained at a time", "{who} gain{s} {amount} when it rises", _HR),
    "bear-dice": Number("A Bear's dice", "{bear} rolls {amount} in {use}", _DIE, "attack"),
    "reach": Number("How far a Bear walks", "{bear} can walk {amount}", "tile"),
}
if TYPE_CHECKING:
    NumberName = str
else:
    NumberName = Literal[tuple(NUMBERS)]
