"""The rules page, for a new game and for one in play."""

import pytest
from markdown_it import MarkdownIt

from gamenight.games.drop_bears.game import DropBears
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules.rulings import Rulings
from gamenight.packs.loading import check_pack, read_pack
from tests.games.drop_bears.positions import game_of
from tests.helpers import SMALL_BEARS, flat


def with_difficulties():
    data = read_pack(SMALL_BEARS)
    data["companions"].append(data["companions"][0] | {"name": "Rex | <b>"})
    data["difficulties"] = [
        {"level": "hard", "bear_dice": 1},
        {"level": "hard", "players": [3], "target": 20},
        {"level": "hard", "companion": "Rex | <b>", "bear_dice": 2},
    ]
    return check_pack(DropBearsPack, data, "the test's pack")


def rulings(rules):
    return set(rules.partition("## Our rulings")[2].splitlines())


def test_a_first_version_game_is_shown_its_own_side_of_every_ruling_that_changed():
    old, new = (game_of(2, version=version).rules_in_play() for version in (1, 2))
    changed = sum(getattr(Rulings(1), name) is False for name in dir(Rulings(1)))
    assert len(rulings(old) - rulings(new)) == len(rulings(new) - rulings(old)) == changed
    assert ("you must discard a card first" in old, "version 1" in old) == (True, True)
    assert ("or draw nothing" in new, "version 1" in new) == (True, False)
    assert rulings(new) == rulings(DropBears.rules_text(game_of(2).pack))


@pytest.mark.parametrize("players", [1, 4])
def test_no_marker_is_left_in_the_rules(players):
    game = game_of(players, pack=None)
    assert "<!" not in game.rules_in_play() + game.rules_text(game.pack)


def test_playing_a_card_in_the_middle_of_an_action_is_listed_as_a_departure():
    rules = flat(game_of(2).rules_in_play())
    departures = rules.partition("**depart from the rulebook**")[2].partition("leaves these")[0]
    assert ("middle of its holder's action" in departures, departures.count(" - ")) == (True, 5)


def test_numbers_that_vary_are_listed_for_each_difficulty_that_the_pack_has():
    rules = DropBears.rules_text(with_difficulties())
    normal, _, hard = rules.partition("### On Hard")
    assert ("**With 3 players:** The target is 11 SP.\n" in normal, "On Easy" in rules) == (
        True,
        False,
    )
    assert "**With 3 players:** The target is 20 SP. Each Bear has 1 more die" in hard
    page = MarkdownIt("js-default").render(hard)
    assert "With Rex | &lt;b&gt;:</strong> The target is 5 SP. Each Bear has 2 more dice" in page
    assert "By difficulty" not in DropBears.rules_text(game_of(2).pack)


def test_a_game_in_play_gives_only_its_own_numbers():
    rules = game_of(3, with_difficulties(), difficulty="hard").rules_in_play()
    assert "The target is 20 SP." in rules
    assert "Each Bear has 1 more die" in rules
    assert "By difficulty" not in rules
    rules = game_of(1, with_difficulties(), difficulty="hard", companion="rex").rules_in_play()
    assert ("2 more dice" in rules, "Pup" in rules) == (True, False)
