"""A pack in which each kind of component has a picture and a wording."""

from gamenight.game import make_game, shipped_pack
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack
from gamenight.packs.loading import check_pack

PARTS = ("side", "pen", "marina", "segment", "aviary", "mountain", "space")


def wording_of(part):
    return f"Our <b>{part}</b> [red]words*"


def own_pack():
    data = shipped_pack(Draftosaurus).model_dump()
    side, marina, aviary = data["summer"], data["marina"]["a"], data["aviary"]["a"]
    mountain = aviary["mountains"][0]
    tables = (side, side["pens"][0], marina, marina["segments"][0])
    for part, table in zip(PARTS, (*tables, aviary, mountain, mountain["spaces"][0]), strict=True):
        table |= {"image": f"{part}.png", "wording": wording_of(part)}
    return check_pack(DraftosaurusPack, data, "own")


def own_match():
    return make_game(Draftosaurus, 3, own_pack(), {"marina": "a", "aviary": "a"}).start(1)
