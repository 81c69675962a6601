"""Boards, zoos and their scores as plain data, for a view and for the score pad alike."""

from gamenight.common.text import counted, listed
from gamenight.engine.seat_sets import seats_in
from gamenight.engine.view import View
from gamenight.games.draftosaurus.pack.compile import Faces, room_in
from gamenight.games.draftosaurus.pack.schema import PrintedPen, PrintedSpace
from gamenight.games.draftosaurus.pack.species import WORDS
from gamenight.games.draftosaurus.rules.dinosaurs import NOBODY, PLESIOSAUR, SPECIES
from gamenight.games.draftosaurus.rules.marina import RIVER
from gamenight.games.draftosaurus.rules.pens import Pen, Pyramid
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS, Zoo, total_score, winners_of

_RULE_IN_WORDS = {
    "any": "any species: {}",
    "same": "one species: {}",
    "different": "all differ: {}",
    "alternating": "alternate two: {}",
    "pairs": "{} for each pair",
    "king": "{} if no rival has more of it",
    "island": "{} if no other in your zoo",
    "lookout": "{} for each in the zoo on your right",
    "bridge": "{} for each pair across it",
    "bank": "pairs with the other bank",
    "pyramid": "touching differ: {} by row",
    "quarantine": "moves on before scoring",
}


def pen_rule(pen: PrintedPen) -> str:
    if pen.rule == "any" and len(pen.points) > 1 and not any(pen.points[:-1]):
        return f"{pen.points[-1]} for exactly {len(pen.points)}"
    return _RULE_IN_WORDS[pen.rule].format(" ".join(map(str, pen.points)))


def space_effect(space: PrintedSpace) -> str:
    match space.effect:
        case "egg":
            return "hatches its Egg"
        case "freedom":
            return "frees you from the die"
        case "neighbour":
            return f"{space.points} for each Pterodactyl in the zoo on your left"
        case "species":
            return f"{space.points} for each pen with a {WORDS[space.species or ''].name}"
    return counted(space.points or 0, "point")


def board_sheet(faces: Faces, season: int) -> View:
    """What is printed on every player's boards."""
    mountain_of = [n for n, mountain in enumerate(faces.mountains) for _ in mountain.spaces]
    return {
        "pens": {
            key: {
                "name": pen.name,
                "rule": pen.rule,
                "text": pen_rule(pen),
                "zone": pen.zone,
                "side": pen.side,
                "holds": room_in(pen),
                "points": list(pen.points),
            }
            for key, pen in zip(faces.pen_ids[season], faces.pens[season], strict=True)
        },
        "marina": {
            key: {
                "name": segment.name,
                "after": faces.segment_ids[faces.upstream_of(segment)],
                "bridge": segment.bridge,
                "points": segment.points,
            }
            for key, segment in zip(faces.segment_ids[1:], faces.segments, strict=True)
        },
        "aviary": {
            key: {
                "name": space.name,
                "effect": space.effect,
                "text": space_effect(space),
                "mountain": mountain + 1,
                "bridges": [other + 1 for other in faces.bridged_to(mountain)],
            }
            for key, space, mountain in zip(faces.space_ids, faces.spaces, mountain_of, strict=True)
        },
    }


def aviary_values(faces: Faces) -> View:
    """The number and the species printed on each space of the Aviary."""
    spaces = zip(faces.space_ids, faces.spaces, strict=True)
    return {key: {"points": space.points, "species": space.species} for key, space in spaces}


def zoo_sheet(faces: Faces, season: int, zoo: Zoo, zoos: list[Zoo]) -> View:
    """All that stands in a zoo, with what each part scores as things are. Eggs are left out."""
    marina, aviary = zoo.marina, zoo.aviary
    river = zoo.river.to_list() + [PLESIOSAUR] * marina.plesiosaurs[RIVER]
    return {
        "score": zoo.score(zoos),
        "pens": {
            key: {
                "dinosaurs": _occupants(zoo, pen),
                "points": zoo.pen_points(pen, zoos),
                "trex_bonus": zoo.trex_bonus(pen),
            }
            for key, pen in zip(faces.pen_ids[season], zoo.board.pens, strict=True)
        },
        "river": {
            "dinosaurs": [SPECIES[species] for species in river],
            "points": len(river) * RIVER_POINTS,
        },
        "marina": {
            key: {"plesiosaurs": marina.plesiosaurs[n], "points": marina.segment_points(n)}
            for n, key in enumerate(faces.segment_ids)
            if n != RIVER
        },
        "aviary": {
            key: {
                "taken": aviary.is_taken(perch),
                "open": aviary.is_open(perch.mountain),
                "points": perch.points(zoo, zoos) if aviary.is_taken(perch) else 0,
            }
            for key, perch in zip(faces.space_ids, aviary.perches, strict=True)
        },
    }


def _occupants(zoo: Zoo, pen: Pen) -> list[str | None]:
    herd = zoo.herds[pen.number]
    spaces = range(pen.holds if isinstance(pen, Pyramid) else herd.size)
    return [None if herd.at(space) == NOBODY else SPECIES[herd.at(space)] for space in spaces]


def score_sheet(faces: Faces, seasons: list[list[Zoo]]) -> list[View]:
    """A line for each thing that scores, with each seat's points."""
    lines: list[View] = []
    for season, zoos in enumerate(seasons):
        by_seat = [_lines(faces, season, zoo_sheet(faces, season, zoo, zoos)) for zoo in zoos]
        lines += [
            {
                "season": faces.seasons[season],
                "part": part,
                "id": key,
                "name": name,
                "points": [points[part, key, name] for points in by_seat],
            }
            for part, key, name in by_seat[0]
        ]
    return lines


def _lines(faces: Faces, season: int, zoo: View) -> dict[tuple[str, str, str], int]:
    def part(which: str, names: list[str]) -> dict[tuple[str, str, str], int]:
        places = zip(zoo[which].items(), names, strict=True)
        return {(which, key, name): place["points"] for (key, place), name in places}

    return {
        **part("pens", [pen.name for pen in faces.pens[season]]),
        ("zoo", "trex_bonus", "T-Rex bonus"): sum(p["trex_bonus"] for p in zoo["pens"].values()),
        ("zoo", "river", "River"): zoo["river"]["points"],
        **part("marina", faces.segment_names[1:]),
        **part("aviary", [space.name for space in faces.spaces]),
    }


def verdict(seasons: list[list[Zoo]], names: list[str], you: int | None = None) -> str:
    """Who won, and how a tie was settled."""
    winners = seats_in(winners_of(seasons))
    scores = [total_score(seasons, seat) for seat in range(len(names))]
    how = counted(max(scores), "point")
    if scores.count(max(scores)) > len(winners):
        how += " and the fewest T-Rex"
    if len(winners) > 1:
        return f"{listed(names[seat] for seat in winners)} share the win with {how}."
    return f"You win with {how}." if winners[0] == you else f"{names[winners[0]]} wins with {how}."
