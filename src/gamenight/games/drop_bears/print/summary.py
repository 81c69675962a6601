"""How to play a printed pack of Drop Bears."""

from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.pack.words import FACE_NAMES, ICON_NAMES
from gamenight.games.drop_bears.web.tiles import ICON_HELP
from gamenight.hooks.printing import Line, Section

_HARM = {"blank": "nothing", "hr": "HR +1", "wound": "one wound", "critical": "two wounds"}

_THE_NIGHT = [
    Line(
        "You win together",
        "if your unspent Survival Points (SP) reach the board's target after phase 16. You lose "
        "as soon as the Death Toll is above the number of players.",
    ),
    Line(
        "In a Campers' phase,",
        "each Camper gains any SP shown. Take turns clockwise from the Expert, and then pass that "
        "role on.",
    ),
    Line(
        "In a Bears' phase,",
        "add any Bear shown, at random, up to one for each player. It starts in the trees, which "
        "is off the map. Then each Bear acts, in the order that they came.",
    ),
    Line("A round", "is a Campers' phase and the Bears' phase after it."),
]
_A_TURN = [
    Line(plain="Spend two Action Points (AP) on different actions. Never step onto a Bear."),
    Line(
        "Scout:",
        "step to an adjacent tile. Or draw one while any are left, lay it beside you and step on.",
        symbol="scout",
    ),
    Line("Run:", "Heart Rate (HR) +1, and two such steps.", symbol="run"),
    Line("Rest:", "HR -1.", symbol="rest"),
    Line(
        "Search:",
        "on this icon, draw a card. If you hold five, you may discard first.",
        symbol="search",
    ),
    Line(
        "Endeavour:",
        "roll a D6, and cover the highest value that it meets. The last one pays the reward to "
        "every Camper there.",
        symbol="endeavour",
    ),
    Line("Heal,", "for both AP: Wounds -1.", symbol="heal"),
    Line(plain="With a Bear on your tile, you can only Scout or Run, whatever a card says."),
    Line(
        "Between actions, for no AP,",
        "play or combine cards, trade with a Camper on your tile, or pay for your ability.",
    ),
    Line("For 1 SP,", "at any time, re-roll a die that affects you. Each die only once."),
]
_CARDS = [
    Line(
        plain="You hold five at most, and any other draw is then lost. A played card is "
        "discarded, unless it is kept or works while held. Shuffle the discards when the deck is "
        "empty."
    ),
    Line(
        plain="A card that names a moment, such as before an attack, is played then, whoever's "
        "turn it is. None is played in a panic."
    ),
    Line("Within 2", "is up to two laid tiles away. Your tile-mates are your company."),
]
_ON_ENTRY = Line(
    plain="As you enter a tile, meet the first five of these in order, and then any Bear. Cover a "
    "Backpack or a Reprieve once anybody has used it."
)
_HARMS = [
    Line(
        "Panic.",
        "With HR 4 or more once an action or a Bear's turn is over, roll a D6 and bolt two tiles "
        "the way of that guide, drawing them if need be. Meet the icons of both. A Bear on either "
        "attacks, and you cannot Escape. Then your HR is 3, and your turn is over.",
        symbol="hr",
    ),
    Line(
        "At HR 6",
        "you faint. Lay your pawn down where it is, with your cards. Bears do not hunt a sleeper, "
        "but if one enters the tile, or dawn comes, the Death Toll rises by 1. A Camper on that "
        "tile can wake the sleeper with an Endeavour of 3 or more, and gains 1 SP. The woken one "
        "leaves the game, and those there may take its cards.",
        symbol="asleep",
    ),
    Line(
        "At six wounds",
        "you die. Discard your cards, and raise the Death Toll by 1.",
        symbol="grave",
    ),
    Line(
        "If you faint or die,",
        "you lose your SP and your turn ends. At once, draw a new Camper and four cards, start at "
        "the first tile or a campfire, and scatter as at dusk, but meet any Dangerous Terrain and "
        "Hostile Environment.",
    ),
]
_THE_BEARS = [
    Line("1.", "If it shares a tile with a Camper, it attacks."),
    Line(
        "2.",
        "Otherwise, on the map, it moves straight to a Camper within one tile, or two when Late, "
        "and attacks. With nobody in reach it goes back to the trees.",
    ),
    Line("3.", "From the trees it drops on a Camper anywhere, does its Drop, and attacks."),
    Line(
        "Whom it picks.",
        "Never a Camper who is with a Bear. Narrow the rest by each part of its Hunts line, and "
        "skip one that fits nobody. A last tie goes to the latest in turn order. From the trees, "
        "nearest and furthest count from the first tile.",
    ),
    Line(
        "Escape.",
        "Before the attack, each Camper there may pay its cost and step away as if scouting. No "
        "cost may kill its payer or make them faint. If all escape, it goes back to the trees.",
        symbol="run",
    ),
    Line(
        "The attack.",
        "Roll its dice once, and every Camper still there suffers the whole total. When it is "
        "Late, it uses its abilities too.",
        symbol="claw",
    ),
]
_ATTACK_DIE = [
    Line(plain="The board says which numbers of an ordinary die stand for each face."),
    *(
        Line(f"{name.title()}:", f"{_HARM[face]}.", symbol=f"face-{name}")
        for face, name in FACE_NAMES.items()
    ),
]
_ALONE = [
    Line(
        plain="Take a Camper and a Companion, against one Bear. The Companion scatters, gains SP, "
        "is Expert in turn and may Escape, like a Camper. It cannot re-roll or trade, and you hold "
        "its cards."
    ),
    Line(
        plain="Before its turn, fix the order of up to five steps: actions worth both AP, and any "
        "of its abilities A, B and C, which it pays for. Skip a step that cannot be done. With a "
        "Bear on its tile, its first action must be to leave, if it can."
    ),
    Line(
        plain="Both characters' SP count. A Companion that faints is not replaced, and wakes just "
        "below panic. You lose if it dies, or is unconscious at dawn."
    ),
]


def summary(pack: DropBearsPack) -> list[Section]:
    """The rules as they are printed with a pack."""
    setting_up = [
        Line(
            "You need",
            "one to four players, a pawn for each Camper and each Bear, some dice, two markers for "
            "campfires, and about 60 small coins or cubes for the tracks, SP and used icons.",
        ),
        Line("Take", "the Dusk Till Dawn board that fits your game."),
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
            "it is not there yet, and meets none of its icons.",
        ),
    ]
    icons = [Line(f"{ICON_NAMES[i]}:", f"{text}.", symbol=i) for i, text in ICON_HELP.items()]
    return [
        Section("Setting up", setting_up),
        Section("The night", _THE_NIGHT),
        Section("Your turn", _A_TURN),
        Section("Utility cards", _CARDS),
        Section("Tiles", [_ON_ENTRY, *icons]),
        Section("Panic, fainting and death", _HARMS),
        Section("A Bear's turn", _THE_BEARS),
        Section("The Attack die", _ATTACK_DIE),
        Section("Playing alone", _ALONE),
    ]
