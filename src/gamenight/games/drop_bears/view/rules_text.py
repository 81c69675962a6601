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
from gamenight.games.drop_bears.view.wordings import wordings_in
from gamenight.packs.printed import with_wordings

_PACK_MARKER = "<!-- The section on the pack in play goes here. -->"
_LEVELS_MARKER = "<!-- The numbers that differ between games go here. -->"
_RULINGS_MARKER = "<!-- The rulings that differ between versions go here. -->"


def rules_for(rules: str, pack: DropBearsPack) -> str:
    """The Markdown of rules.md for any new game with a pack."""
    nights = list(_nights(pack))
    shared, varying = _shared_and_varying(nights, _NUMBERS)
    if all(night.set_up.target == pack.board.targets[night.players - 1] for night in nights):
        shared.insert(0, _targets(pack))
    else:
        varying.insert(0, _target)
    if varying:
        shared.append('The other numbers are under "By difficulty and players", further down.')
    section = ["## In this pack", _bullets([*shared, *_components(pack)])]
    rules = _completed(rules, Rulings(NEWEST_VERSION), section, list(_by_level(nights, varying)))
    return with_wordings(rules, wordings_in(pack))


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
    facts += [_target(set_up), *(say(set_up) for say in _NUMBERS), _first_tile(pack)]
    facts += [_limits_of(friend)] if friend else []
    rules = _completed(rules, box.rulings, ["## In this game", _bullets(facts)], [])
    return with_wordings(rules, wordings_in(pack))


def _completed(rules: str, rulings: Rulings, section: list[str], levels: list[str]) -> str:
    rules = rules.replace(_RULINGS_MARKER, _bullets(_rulings(rulings)))
    rules = rules.replace(_LEVELS_MARKER, "\n\n".join(levels))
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


def _attack_die(set_up: SetUp) -> str:
    counts = Counter[str](set_up.attack_die)
    faces = (counted(counts[face], name) for face, name in FACE_NAMES.items() if face in counts)
    return f"An Attack die has {listed(faces)}."


def _bear_dice(set_up: SetUp) -> str:
    if not set_up.bear_dice:
        return ""
    change = so_many(abs(set_up.bear_dice), "more die" if set_up.bear_dice > 0 else "fewer die")
    return f"Each Bear has {change} than the pack gives it, but always from 1 to 4."


def _escape_costs(set_up: SetUp) -> str:
    extra = set_up.escape_sp
    return f"Every Escape costs {extra} SP more than the pack gives it." if extra else ""


_Sentence = Callable[[SetUp], str]
_NUMBERS: list[_Sentence] = [_income, _arrivals, _attack_die, _bear_dice, _escape_costs]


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
                who = markdown_escaped(friend) if friend else counted(players, "player")
                if set_up:
                    yield _Night(difficulty, players, who, set_up)


def _shared_and_varying(
    nights: list[_Night], numbers: list[_Sentence]
) -> tuple[list[str], list[_Sentence]]:
    """The sentences that are true of all these nights, and the numbers that differ among them."""
    varying = [say for say in numbers if len({say(night.set_up) for night in nights}) > 1]
    return [say(nights[0].set_up) for say in numbers if say not in varying], varying


def _by_level(nights: list[_Night], numbers: list[_Sentence]) -> Iterator[str]:
    """A section on the numbers that vary. It has lists, since a table is too wide for a phone."""
    if not numbers:
        return
    yield "## By difficulty and players"
    for difficulty in DIFFICULTIES:
        if own := [night for night in nights if night.difficulty == difficulty]:
            shared, varying = _shared_and_varying(own, numbers)
            yield f"### On {difficulty.title()}"
            yield " ".join(filter(None, shared))
            lines = [
                (n.who, " ".join(filter(None, (say(n.set_up) for say in varying)))) for n in own
            ]
            yield _bullets([f"**With {who}:** {text}" for who, text in lines if text])
