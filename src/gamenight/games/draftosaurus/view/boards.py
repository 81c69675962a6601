"""The boards and the zoos as plain data, for a view and for the score pad alike."""

from gamenight.common.text import counted
from gamenight.games.draftosaurus.pack.compile import PrintedBoards, room_in
from gamenight.games.draftosaurus.pack.schema import PrintedPen, PrintedSpace, Side, Zone
from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, SPECIES_WORDS, Species
from gamenight.games.draftosaurus.rules.aviary import EGG
from gamenight.games.draftosaurus.rules.dinosaurs import NO_DINOSAUR, PLESIOSAUR
from gamenight.games.draftosaurus.rules.marina import RIVER
from gamenight.games.draftosaurus.rules.pens import Pen, Pyramid
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS, Zoo
from gamenight.games.draftosaurus.view.types import (
    BoardsView,
    FacesView,
    FaceView,
    SpaceValues,
    ZooView,
)
from gamenight.packs.components import Component

ZONE_NAMES: dict[Zone, str] = {"wood": "woodland", "grass": "grassland"}
SIDE_NAMES: dict[Side, str] = {"left": "cafeteria", "right": "restrooms"}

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
    """A pen's rule and points in a few words, such as `5 for each pair`."""
    if pen.rule == "any" and len(pen.points) > 1 and not any(pen.points[:-1]):
        return f"{pen.points[-1]} for exactly {len(pen.points)}"
    return _RULE_IN_WORDS[pen.rule].format(" ".join(map(str, pen.points)))


def space_effect(space: PrintedSpace) -> str:
    """What a space of the Aviary does, in a few words."""
    match space.effect:
        case "egg":
            return "hatches its Egg"
        case "freedom":
            return "frees you from the die"
        case "neighbour":
            return f"{space.points} for each Pterodactyl in the zoo on your left"
        case "species":
            return f"{space.points} for each pen with a {SPECIES_WORDS[space.species or ''].name}"
    return counted(space.points or 0, "point")


def boards_view(printed: PrintedBoards, season: int) -> BoardsView:
    """What is printed on every player's boards."""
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
                "image": pen.image,
                "wording": pen.wording,
            }
            for key, pen in zip(printed.pen_ids[season], printed.pens[season], strict=True)
        },
        "marina": {
            key: {
                "name": segment.name,
                "after": printed.segment_ids[printed.upstream_of(segment)],
                "bridge": segment.bridge_species[0],
                "bridge_species": segment.bridge_species,
                "points": segment.points,
                "image": segment.image,
                "wording": segment.wording,
            }
            for key, segment in zip(printed.segment_ids[1:], printed.segments, strict=True)
        },
        "aviary": {
            key: {
                "name": space.name,
                "effect": space.effect,
                "text": space_effect(space),
                "mountain": mountain + 1,
                "bridges": [other + 1 for other in printed.bridged_to(mountain)],
                "opened_from": [other + 1 for other in printed.opened_from[mountain]],
                "image": space.image,
                "wording": space.wording,
            }
            for key, space, mountain in zip(
                printed.space_ids, printed.spaces, printed.mountain_of, strict=True
            )
        },
    }


def faces_view(printed: PrintedBoards, season: int) -> FacesView:
    """The pictures and the wording of whole boards and mountains."""
    return {
        "zoo": _face(printed.sides[season]),
        "marina": _face(printed.marina),
        "aviary": _face(printed.aviary),
        "mountains": [_face(mountain) for mountain in printed.mountains],
    }


def _face(component: Component | None) -> FaceView:
    if component is None:
        return {"image": None, "wording": None}
    return {"image": component.image, "wording": component.wording}


def aviary_values(printed: PrintedBoards) -> dict[str, SpaceValues]:
    """The number and the species printed on each space of the Aviary."""
    spaces = zip(printed.space_ids, printed.spaces, strict=True)
    return {key: {"points": space.points, "species": space.species} for key, space in spaces}


def zoo_view(
    printed: PrintedBoards, season: int, zoo: Zoo, zoos: list[Zoo], open_eggs: bool = False
) -> ZooView:
    """All that stands in a zoo, with what each part scores as things are."""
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
            for key, pen in zip(printed.pen_ids[season], zoo.board.pens, strict=True)
        },
        "river": {
            "dinosaurs": [SPECIES_IDS[species] for species in river],
            "points": len(river) * RIVER_POINTS,
        },
        "marina": {
            key: {"plesiosaurs": marina.plesiosaurs[n], "points": marina.segment_points(n)}
            for n, key in enumerate(printed.segment_ids)
            if n != RIVER
        },
        "aviary": {
            key: {
                "taken": aviary.is_taken(perch),
                "open": aviary.is_open(perch.mountain),
                "points": perch.points(zoo, zoos) if aviary.is_taken(perch) else 0,
            }
            for key, perch in zip(printed.space_ids, aviary.perches, strict=True)
        },
        "eggs": {
            key: SPECIES_IDS[aviary.eggs[perch.subject]] if open_eggs else None
            for key, perch in zip(printed.space_ids, aviary.perches, strict=True)
            if perch.effect == EGG and not aviary.is_taken(perch)
        },
        "hatchling": _species_id(aviary.hatchling),
        "free_of_the_die": aviary.is_free_of_the_die,
    }


def _occupants(zoo: Zoo, pen: Pen) -> list[Species | None]:
    herd = zoo.herds[pen.number]
    spaces = range(pen.holds if isinstance(pen, Pyramid) else herd.size)
    return [_species_id(herd.at(space)) for space in spaces]


def _species_id(species: int) -> Species | None:
    return None if species == NO_DINOSAUR else SPECIES_IDS[species]
