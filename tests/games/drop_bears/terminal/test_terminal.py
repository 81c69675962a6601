from tests.games.drop_bears.positions import camper, position
from tests.helpers import flat, on_screen


def screen(match):
    return on_screen(match.game, match.view(0))


def test_the_map_shows_each_tile_in_its_place_with_its_icons_and_figures():
    match = position(camper("shed"), tiles={"se": "shed"}, bears={"brute": "home"})
    assert [line.rstrip() for line in screen(match).splitlines()[4:11]] == [
        r"  _________",
        r" /  Home   \ ".rstrip(),
        r"/           \_________",
        r"\   B1@2    /  Shed   \ ".rstrip(),
        r" \_________/           \ ".rstrip(),
        r"           \  @1 E35   /",
        r"            \_________/",
    ]


def test_the_table_gives_the_clock_the_points_the_priorities_and_what_is_out_of_sight():
    tiles = {"n": "flat", "n n": "field", "n n n": "lawn"}
    match = position(
        camper(cards="net", wounds=2, sp=3), tiles=tiles, bears={"brute": "lawn"}, phase=5
    )
    text = flat(screen(match))
    for expected in (
        "Dusk 1 . . B [1] . . . 2 . . . 2 . . . Dawn",  # two players meet only two Bears
        "Survival Points 3 of 8 (5 still needed).",
        "Out of sight: B1 to the north.",
        "Picks: most wounds > highest HR > most SP.",
        "Wounds 2/6, HR 0 (panic 4, faint 6), 3 SP At Home. Net.",
    ):
        assert expected in text
