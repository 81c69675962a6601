"""The parts of the rules that depend on the pack, and on the version that a game follows."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gamenight.common.text import counted, listed, markdown_escaped
from gamenight.games.drop_bears.pack.board import DIFFICULTIES, MOST_PLAYERS, DifficultyName, SetUp
from gamenight.games.drop_bears.pack.schema import CompanionCard, DropBearsPack
from gamenight.games.drop_bears.pack.words import FACE_NAMES, so_many
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.rulings import NEWEST_VERSION, Rulings

_PACK_MARKER = "<!-- The section on the pack in play goes here. -->"
_RULINGS_MARKER = "<!-- The rulings that differ between versions go here. -->"


def rules_for(rules: str, pack: DropBearsPack) -> str:
    """The Markdown of rules.md for any new game with a pack."""
    nights = list(_nights(pack))
    varying = [each for each in _NUMBERS if len({each.cell(n.set_up) for n in nights}) > 1]
    shared = [each.sentence(nights[0].set_up) for each in _NUMBERS if each not in varying]
    if all(night.set_up.target == pack.board.targets[night.players - 1] for night in nights):
        shared = [_targets(pack), *(each for each in shared if each != _target(nights[0].set_up))]
        varying = [each for each in varying if each.sentence is not _target]
    parts = ["## In this pack", _bullets([*shared, *_components(pack)]), *_tables(nights, varying)]
    return _completed(rules, parts, Rulings(NEWEST_VERSION))


def rules_of_a_game(
    rules: str, pack: DropBearsPack, box: DropBearsBox, difficulty: DifficultyName, version: int
) -> str:
    """The Markdown of rules.md with only one game's numbers, and the rulings that it follows."""
    friend = pack.companions[box.companion - len(pack.campers)] if box.players == 1 else None
    set_up = pack.set_up(box.players, difficulty, friend.name if friend else None)
    assert set_up is not None
    facts = [f"It has {counted(box.players, 'player')}, on {difficulty.title()}."]
    if version < NEWEST_VERSION:
        facts.append(f'It began under version {version} of "Our rulings", and keeps them.')
    facts += [*(each.sentence(set_up) for each in _NUMBERS), _first_tile(pack)]
    facts += [_limits_of(friend)] if friend else []
    return _completed(rules, ["## In this game", _bullets(facts)], box.rulings)


def _completed(rules: str, section: list[str], rulings: Rulings) -> str:
    # The pack's words go in last, so that nothing in them is taken for a marker.
    rules = rules.replace(_RULINGS_MARKER, _bullets(_rulings(rulings)))
    return rules.replace(_PACK_MARKER, "\n\n".join(section))


def _bullets(sentences: Sequence[str]) -> str:
    return "\n".join(f"- {sentence}" for sentence in sentences if sentence)


def _rulings(rulings: Rulings) -> list[str]:
    """A sentence for each ruling that differs between versions."""
    return [
        "The move at dusk meets no icons, so nobody is hurt before their first decision."
        if rulings.set_up_meets_no_icons
        else "The move at dusk meets every icon.",
        "A new Camper's move meets only Dangerous Terrain and Hostile Environment icons."
        if rulings.spawn_meets_only_terrain_and_hostile
        else "A new Camper's move meets every icon.",
        "If you Search with a full inventory, you may discard a card to draw one, or draw nothing."
        if rulings.full_search_may_decline
        else "To Search with a full inventory, you must discard a card first.",
        "Cards, abilities and trades are allowed on a Bear's tile. But none can Rest, Search, "
        "Endeavour or Heal there, wake a Camper or cover a value."
        if rulings.bears_stop_work_by_effects
        else "Cards, abilities and trades are allowed on a Bear's tile.",
        "If an Endeavour fails, any Camper who would share its reward may pay for the re-roll."
        if rulings.tile_mates_reroll_failures
        else "Only the Camper who rolled an Endeavour may pay for the re-roll.",
        "If a Companion is under a Bear and has a way out, its first action must be Scout or Run."
        if rulings.companion_must_leave_a_bear
        else "A Companion under a Bear may be programmed to stay there.",
        "An effect that changes a Bear's dice counts once, however many of the victims have it."
        if rulings.dice_change_counts_once
        else "An effect that changes a Bear's dice counts once for each victim who has it.",
    ]


# The components


def _components(pack: DropBearsPack) -> list[str]:
    companions = listed((markdown_escaped(each.name) for each in pack.companions), "or")
    return [
        _first_tile(pack),
        f"A first game starts with the Bear {markdown_escaped(pack.bears[0].name)}.",
        f"A player who is alone takes {companions} as a Companion.",
        *map(_limits_of, pack.companions),
    ]


def _first_tile(pack: DropBearsPack) -> str:
    return f"The first tile is {markdown_escaped(pack.tiles[0].name)}."


def _limits_of(companion: CompanionCard) -> str:
    wounds = counted(companion.lethal_wounds, "wound")
    return (
        f"The Companion {markdown_escaped(companion.name)} panics at HR {companion.panic_at}, "
        f"faints at HR {companion.faint_at} and dies at {wounds}."
    )


# The numbers that the count of players and the difficulty can change


def _targets(pack: DropBearsPack) -> str:
    targets = (
        f"{target} SP with {counted(players, 'player')}"
        for players, target in enumerate(pack.board.targets, 1)
    )
    return f"The target is {listed(targets)}."


def _target(set_up: SetUp) -> str:
    return f"The target is {set_up.target} SP."


def _income(set_up: SetUp) -> str:
    phases = enumerate(set_up.phases(), 1)
    incomes = listed(f"{income} SP at phase {phase}" for phase, (income, _) in phases if income)
    return f"Every Camper gains {incomes}." if incomes else "The Campers have no income."


def _arrivals(set_up: SetUp) -> str:
    phases = enumerate(set_up.phases(), 1)
    arrivals = listed(f"{spawns} at phase {phase}" for phase, (_, spawns) in phases if spawns)
    return f"More Bears can arrive: {arrivals}." if arrivals else "No other Bear ever arrives."


def _faces(set_up: SetUp) -> str:
    counts = Counter[str](set_up.attack_die)
    return listed(
        counted(counts[face], name) for face, name in FACE_NAMES.items() if face in counts
    )


def _bear_dice(set_up: SetUp) -> str:
    if not set_up.bear_dice:
        return ""
    change = so_many(abs(set_up.bear_dice), "more die" if set_up.bear_dice > 0 else "fewer die")
    return f"Each Bear has {change} than the pack gives it, but always from 1 to 4."


def _in_a_row(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers)) or "never"


class _Number(NamedTuple):
    """One of a night's numbers: a column of a table where it varies, and otherwise a sentence."""

    heading: str
    cell: Callable[[SetUp], str]
    sentence: Callable[[SetUp], str]


_NUMBERS = [
    _Number("Target", lambda set_up: str(set_up.target), _target),
    _Number("SP at phases 1, 5, 9, 13", lambda set_up: _in_a_row(set_up.income), _income),
    _Number("Bears arrive at phases", lambda set_up: _in_a_row(sorted(set_up.spawns)), _arrivals),
    _Number("Attack die", _faces, lambda set_up: f"An Attack die has {_faces(set_up)}."),
    _Number("Bears' dice", lambda s: f"{s.bear_dice:+}" if s.bear_dice else "usual", _bear_dice),
]


class _Night(NamedTuple):
    """One way to set a game up."""

    difficulty: DifficultyName
    players: int
    who: str
    set_up: SetUp


def _nights(pack: DropBearsPack) -> Iterator[_Night]:
    """Each way to set a game up. A Companion is named only where it makes a difference."""
    for difficulty in DIFFICULTIES:
        for players in range(1, MOST_PLAYERS + 1):
            friends = {f: pack.set_up(players, difficulty, f) for f in pack.companions_for(players)}
            first = next(iter(friends.values()))
            if all(set_up == first for set_up in friends.values()):
                friends = {None: first}
            for friend, set_up in friends.items():
                who = f"1, with {markdown_escaped(friend)}" if friend else str(players)
                if set_up:
                    yield _Night(difficulty, players, who, set_up)


def _tables(nights: list[_Night], columns: list[_Number]) -> Iterator[str]:
    """A heading and a table for each difficulty, if any number varies."""
    for difficulty in DIFFICULTIES if columns else ():
        rows = [
            [night.who, *(column.cell(night.set_up) for column in columns)]
            for night in nights
            if night.difficulty == difficulty
        ]
        if rows:
            headings = ["Players", *(column.heading for column in columns)]
            yield f"### On {difficulty.title()}"
            yield "\n".join(
                f"| {' | '.join(row)} |" for row in [headings, ["-"] * len(headings), *rows]
            )
