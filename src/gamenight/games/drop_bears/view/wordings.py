"""Each wording of a pack beside what the game does for it, which the Rules page lists."""

from collections.abc import Iterator

from gamenight.games.drop_bears.pack import card_text
from gamenight.games.drop_bears.pack.compile import ABILITY_COST
from gamenight.games.drop_bears.pack.schema import DropBearsPack, HeldPower


def wordings_in(pack: DropBearsPack) -> Iterator[tuple[str, str | None, str]]:
    yield "The board", pack.board.wording, ""
    for figures in (pack.campers, pack.companions, pack.bears):
        yield from ((figure.name, figure.wording, "") for figure in figures)
    for (kind, at, *_), power in pack.powers():
        if not power.wording:
            continue
        name = power.name
        if not isinstance(power, HeldPower):
            name = f"{getattr(pack, str(kind))[at].name}, {name}"
        points = ABILITY_COST if kind == "campers" else 0
        if power.is_by_hand:
            yield name, power.wording, "The players settle it by hand."
        else:
            yield name, power.wording, card_text.generated_text(power, points)
    for tile in pack.tiles:
        yield tile.name, tile.wording, ""
