import io
import re
from contextlib import redirect_stderr
from unittest import mock

import gamenight
from gamenight.terminal.screen import TerminalScreen
from gamenight.terminal.session import TerminalSession
from tests.games.drop_bears.positions import LINE, camper, play, position, tracks, who
from tests.helpers import SMALL_BEARS, edited, flat, on_screen, refused, run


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


def session(match, typed, tmp_path, always_asked=()):
    """What people see who play on from a position that was built by hand."""
    out = io.StringIO()
    with mock.patch("sys.stdin", io.StringIO(typed)), redirect_stderr(out):
        seats, file = ["you"] * match.game.players, tmp_path / "unsaved.json"
        screen = TerminalScreen.writing_to(out)
        TerminalSession(screen, match, seats, [], list(always_asked), file, 1).run()
    return out.getvalue()


def made(match):
    return [step.move for step in match.steps[1:]]


def attack_on_two(sp, dice, phase=10):
    victims = camper("flat", wounds=3, sp=sp), camper("flat", sp=0)
    bears = {"brute": "home"}
    return position(*victims, tiles=LINE, bears=bears, phase=phase, chance=dice, empty_stack=True)


def test_an_attack_gives_its_bear_its_victims_and_their_totals_after_a_late_ability(tmp_path):
    match = play(attack_on_two(1, "wound wound"), "pass", "pass")
    assert "Alpha is sure to die." in flat(session(match, "", tmp_path))
    text = flat(on_screen(match.game, match.view(None)))
    for expected in (
        "Brute attacks Alpha (its prey: most wounds) and Bravo (on its tile), with 2 Attack dice.",
        "Dice: wound (2 wounds), wound (2 wounds).",
        "Alpha takes 4 wounds, and dies.",
        "Bravo takes 4 wounds.",
    ):
        assert expected in text


def test_a_success_is_not_asked_about_unless_the_player_wants_that(tmp_path):
    def moves_after(typed, always_asked=()):
        match = position(camper("shed", sp=1), tiles={"n": "shed"}, chance="4")
        session(match, typed, tmp_path, always_asked)
        return made(match)

    assert moves_after("endeavour\n") == ["endeavour", "pass"]
    assert moves_after("ask\nendeavour\n") == ["endeavour"]
    assert moves_after("endeavour\n", [0]) == ["endeavour"]
    assert moves_after("endeavour\n", [1]) == ["endeavour", "pass"]


def test_the_command_that_resumes_a_game_keeps_who_is_asked_everything(tmp_path):
    flags = ["--seats", "you,you", "--ask", "2", "--save", tmp_path / "game.json"]
    assert "--ask 2" in run("play", "drop-bears", *flags).out
    assert '--ask: "3" is no person' in refused("play", "drop-bears", "--ask", "3")


def programming(**companion):
    return position(
        camper(), camper(**companion), tiles=LINE, solo=True, expert=1, empty_stack=True
    )


def test_undo_goes_back_past_the_start_of_a_program(tmp_path):
    match = programming()
    session(match, "rest\nscout\n", tmp_path)
    assert made(match) == ["rest", "scout", "done"]
    session(match, "undo\n", tmp_path)
    assert made(match) == ["rest"]


def test_a_program_shows_what_will_be_skipped_and_a_token_can_be_taken_back(tmp_path):
    match = programming()
    text = flat(session(match, "search\nrest\nundo heal\nundo search\n", tmp_path))
    assert "Program: Search (skipped) > Rest" in text
    assert "Search will be skipped, because this tile has no Search icon." in text
    assert 'Say which to take back: "search" or "rest".' in text
    assert made(match) == ["rest"]


def test_taking_a_token_back_never_starts_the_program(tmp_path):
    match = programming()
    session(match, "ability a\nrest\nscout\nundo ability\n", tmp_path)
    assert made(match) == ["rest", "scout"]


def test_a_card_is_taken_out_of_a_trade_by_its_name(tmp_path):
    match = position(camper(cards="net flint"), camper(cards="tonic"))
    assert "as in: undo net" in session(match, "trade\ngive net\ntake tonic\nundo net\n", tmp_path)
    assert made(match) == ["trade", "take tonic"]


def with_cards(tmp_path, *cards):
    first = '{ name = "Pebble",'
    return edited(SMALL_BEARS, tmp_path, (first, "".join(f"{card},\n" for card in cards) + first))


def test_a_card_is_settled_from_a_short_menu_under_its_wording(tmp_path):
    pack = with_cards(tmp_path, '{ name = "Chalk", type = "gear", wording = "Draw [b]a card." }')
    match = position(camper(cards="chalk", wounds=5), solo=True, pack=pack)
    shown = session(match, "play chalk\n", tmp_path).rpartition("is settling Chalk")[2]
    asked, _, menu = shown.partition("Or: ")[0].partition("\nTracks")
    assert "20 more steps" in flat(asked)
    assert flat(asked).count("Draw [b]a card.") == 1
    assert len(menu.splitlines()) <= 20
    assert max(map(len, menu.splitlines())) <= 80
    numbers = sorted(map(int, re.findall(r"\[(\d+)\]", menu)))
    assert numbers == list(range(1, len(match.moves(0)) + 1))
    session(match, re.search(r"\[(\d+)\] remove 1 wound", menu)[1] + "\ndone\n", tmp_path)
    assert tracks(match)[0] == 4


def test_lasting_effects_and_charges_are_on_the_table(tmp_path):
    fence = '{ do = "modify", what = "bear-dice", amount = -1, lasting = "night" }'
    pack = with_cards(
        tmp_path,
        f'{{ name = "Hex", type = "gear", target = "bear", range = 1, effects = [{fence}] }}',
        '{ name = "Flask", type = "food", discard = false, uses = 1, charges = 3, '
        'effects = [{ do = "gain-ap", amount = 1 }] }',
    )
    match = position(camper(cards="hex flask"), tiles=LINE, bears={"brute": "flat"}, pack=pack)
    text = flat(screen(play(match, "play hex", "play flask")))
    assert re.search(r"B1 Brute, at Flat, 1 Attack die, .* ~ Hex: .* @1 ", text)
    assert "Flask has 2 uses left." in text
    assert "Can carry" not in text


def test_a_replay_names_each_move(tmp_path):
    match = gamenight.load("drop-bears", 2, SMALL_BEARS, start_distance=2).start(1)
    name = who(match)["name"]
    play(match, "run", "explore").save(tmp_path / "game.json")
    assert f"2. Phase 1, {name}: Run onto a new tile." in run("replay", tmp_path / "game.json").out
    assert f"Phase 1, {name}: Run." in run("replay", tmp_path / "game.json", "--move", 1).out
