"""Chooses a picture for any tile, from the words in its name or else from its icons."""

from collections.abc import Collection

from gamenight.common.text import slug

# The first scene that has any word of the name is taken.
_WORDS = {
    "croc": "croc crocodile",
    "snake": "snake snakes adder",
    "tower": "tower lookout",
    "windmill": "windmill mill bore tank",
    "dunny": "dunny toilet phone",
    "mine": "mine cave holes burrow tunnel worms",
    "wreck": "wreck ute kombi car truck bus tip",
    "hut": "hut shed pub house cabin shack station homestead",
    "water": "billabong water waterfall creek river lake dam swamp washout",
    "bones": "bone bones skull grave claypan",
    "fence": "fence wire stockyard yard gate paddock",
    "track": "track trail road path area",
    "rocks": "rock rocks scree gorge cliff ridge hill ants",
    "gums": "gum gums tree trees forest mallee",
    "camp": "camp swag picnic tent fire home",
    "scrub": "scrub bush lantana spinifex patch flat heath",
}
_BY_ICON = {
    "campfire": "camp",
    "hostile": "snake",
    "terrain": "rocks",
    "reprieve": "water",
    "hr": "bones",
    "backpack": "wreck",
    "search": "scrub",
}


def scene_for(name: str, icons: Collection[str], has_endeavour: bool) -> str:
    words = set(slug(name).split("-"))
    for scene, known in _WORDS.items():
        if not words.isdisjoint(known.split()):
            return scene
    if has_endeavour:
        return "hut"
    return next((scene for icon, scene in _BY_ICON.items() if icon in icons), "gums")
