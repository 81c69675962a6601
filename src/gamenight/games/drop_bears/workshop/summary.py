"""How to play a printed pack of Drop Bears."""

from collections.abc import Sequence

from gamenight.engine.printables import Line, Section
from gamenight.engine.text import listed
from gamenight.games.drop_bears.browser.tiles import ICON_HELP
from gamenight.games.drop_bears.rules_text import FACE_NAMES, ICON_NAMES
from gamenight.games.drop_bears.schema import DropBearsPack

_HARM = {"blank": "nothing", "hr": "HR +1", "wound": "one wound", "critical": "two wounds"}
_D6 = 6

_THE_NIGHT = [
    Line(
        "You win together",
        "if your unspent Survival Points (SP) reach the board's target after phase 16. You lose "
        "as soon as the Death Toll is above the number of players.",
    ),
    Line(
        "In a Campers' phase,",
        "each Camper gains any SP shown. Take turns from the Expert, and then pass that role on.",
    ),
    Line(
        "In a Bears' phase,",
        "add any Bear shown to the trees, up to one for each player. Each then acts in turn.",
    ),
]
_A_TURN = [
    Line(plain="Spend two Action Points (AP) on different actions. Never step onto a Bear."),
    Line(
        "Scout:", "step to the next tile, or draw one, lay it beside you and step on.", "", "scout"
    ),
    Line("Run:", "HR +1, and two such steps.", symbol="run"),
    Line("Rest:", "HR -1.", symbol="rest"),
    Line("Search:", "on this icon, draw a card. You hold five at most.", symbol="search"),
    Line(
        "Endeavour:",
        "roll a D6, and cover the highest value that it meets. The last one pays the reward to "
        "every Camper there.",
        symbol="endeavour",
    ),
    Line("Heal,", "for both AP: Wounds -1.", symbol="heal"),
    Line(plain="With a Bear on your tile, you can only Scout or Run."),
    Line(
        "For no AP,",
        "play or combine cards, trade with a Camper on your tile, or pay for your ability. A "
        "played card is discarded, unless it is kept or works while held. For 1 SP, re-roll any "
        "die that affects you, once each.",
    ),
]
_HARMS = [
    Line(
        "Panic.",
        "With Heart Rate (HR) 4 or more after an action or an attack, roll a D6 and bolt two "
        "tiles the way of that guide, meeting all that is there. Your HR becomes 3, and your turn "
        "is over.",
        symbol="hr",
    ),
    Line(
        "At HR 6",
        "you fall unconscious. Another Camper can wake you with an Endeavour of 3 or more, and "
        "gains 1 SP and your cards. If a Bear enters first, or dawn comes, you count as dead.",
        symbol="asleep",
    ),
    Line("At six wounds", "you die, and the Death Toll rises by 1.", symbol="grave"),
    Line(
        plain="Either way you lose your SP. Draw a new Camper and four cards, start at the first "
        "tile or a campfire, and scatter as at dusk."
    ),
]
_THE_BEARS = [
    Line("1.", "If it shares a tile with a Camper, it attacks."),
    Line(
        "2.",
        "Otherwise, on the map, it walks to a Camper within one tile, or two when Late, and "
        "attacks. With nobody in reach it goes back to the trees.",
    ),
    Line("3.", "From the trees it drops on a Camper anywhere, and attacks."),
    Line(plain="It never picks a Camper who is with a Bear. Among several, follow its Hunts line."),
    Line(
        "An attack.",
        "Each Camper there may pay the Escape cost, and step to a tile with no Bear. If all do, "
        "it goes back to the trees. Otherwise roll its dice once, and every Camper left suffers "
        "the whole total. When it is Late, it uses its abilities too.",
        symbol="claw",
    ),
]
_ALONE = [
    Line(
        plain="Take a Camper and a Companion, against one Bear. Before the Companion's turn, fix "
        "the order of up to five steps: actions worth both AP, and any of its abilities A, B and "
        "C, which it pays for. It cannot re-roll, and leaves its cards with you. Both characters' "
        "SP count. You lose if it dies, or is unconscious at dawn."
    )
]


def summary(pack: DropBearsPack) -> list[Section]:
    setting_up = [
        Line(
            "You need",
            "a pawn for each Camper and each Bear, some dice, and about 60 small coins or cubes "
            "for the tracks, SP, and icons that are used up.",
        ),
        Line(
            "Lay",
            f"{pack.tiles[0].name} in the middle, and shuffle the other tiles into a stack. "
            "Always lay a tile with its guide 1 facing the same way.",
        ),
        Line(
            "Deal",
            "each player a Camper and four Utility cards, face up. Whoever last went camping is "
            f"the Expert. Put the Campers on the tile with a random Bear, or {pack.bears[0].name} "
            "in a first game.",
        ),
        Line(
            "Scatter at dusk.",
            "Each Camper rolls a D6 and moves one tile the way of that guide, drawing the tile if "
            "it is not there yet, and meets its icons.",
        ),
    ]
    icons = [Line(f"{ICON_NAMES[i]}:", f"{text}.", symbol=i) for i, text in ICON_HELP.items()]
    return [
        Section("Setting up", setting_up),
        Section("The night", _THE_NIGHT),
        Section("Your turn", _A_TURN),
        Section("Tiles", icons),
        Section("Panic, fainting and death", _HARMS),
        Section("A Bear's turn", _THE_BEARS),
        Section("The Attack die", _attack_die(pack.attack_die)),
        Section("Playing alone", _ALONE),
    ]


def _attack_die(faces: Sequence[str]) -> list[Line]:
    how = "Roll a D6 for each." if len(faces) == _D6 else f"Draw lots from 1 to {len(faces)}."
    lines = [Line(plain=how)]
    for face in dict.fromkeys(faces):
        numbers = listed((n for n, each in enumerate(faces, 1) if each == face), "or")
        name = FACE_NAMES[face]
        lines.append(Line(f"{numbers}:", f"{name}, for {_HARM[face]}.", symbol=f"face-{name}"))
    return lines
