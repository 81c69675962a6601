"""What the contract suite is told about each of our games."""

from itertools import product
from zlib import crc32

from gamenight.contract._kit import Kit
from tests.contract import hush
from tests.contract.draft import draft_layout, draft_twin
from tests.contract.night import night_layout
from tests.helpers import (
    IN_FULL,
    SMALL_BEARS,
    SMALL_DRAFTOSAURUS,
    SMALL_PARK,
    SMALL_PREPPERS,
    history,
)


def park_layout(state):
    assert 0 <= state.health <= state.park.most_health
    assert all(0 <= gauge <= 6 for gauge in (state.hideouts, state.ammo, state.fuel))
    assert state.hand.size <= 2
    return {zone: getattr(state, zone).to_list() for zone in ("deck", "discards", "row", "hand")}


def park_twin(match, seat):
    steps = history(match)
    kinds = [{event.kind for event in step.events} for step in match.steps]
    dealt = max(at for at, happened in enumerate(kinds) if "entered" in happened)
    seen = {name for _, _, outcomes in steps[dealt:] for name in outcomes}
    unseen = [f"card {n + 1}" for n in range(len(match.game.pack.cards))]
    unseen = [name for name in unseen if name not in seen]
    if not unseen or any("turned-up" in happened for happened in kinds[dealt:]):
        return None
    steps[dealt][2][-3] = unseen[0]  # the last sector is dealt just before the hand
    return steps


def preppers_layout(state):
    stockpiles = {seat: pile.cards.to_list() for seat, pile in enumerate(state.stockpiles)}
    return {"deck": state.deck.to_list(), "market": state.market.to_list(), **stockpiles}


def preppers_twin(match, seat):
    """A rival once took another card: one that has not been seen."""
    steps = history(match)
    seen = [name for _, _, outcomes in steps for name in outcomes]
    unseen = [name for name in match.game.unplayed.components.card_names if name not in seen]
    if match.over or match.game.options["open_stockpiles"] or not unseen:
        return None
    takes = [step for step in steps if step[1].startswith("take")]
    for take in takes[: -match.game.players]:
        card = take[1].removeprefix("take ")
        if take[0] != seat and seen.count(card) == 1:
            take[1] = f"take {unseen[0]}"
            for step in steps:
                step[2] = [unseen[0] if name == card else name for name in step[2]]
            return steps
    return None


def hush_twin(match, seat):
    steps = history(match)
    if len(steps) > match.game.players:
        return None
    other = 0 if seat == 1 else 1
    steps[0][2][other] = next(f"card {n}" for n in range(8) if f"card {n}" not in steps[0][2])
    for step in steps:
        if step[0] == other:
            step[1] = "bid 1" if step[1] == "bid 0" else "bid 0"
    return steps


SIDES = ("summer", "winter", "year")
FACES = ("off", "a", "b")


class Rotating(Kit):
    """Outside CI, a test plays each set-up at one count of players. Conservation plays them all."""

    def cases_for_test(self, test, games):
        cases = super().cases_for_test(test, games)
        if IN_FULL or test.startswith("test_pieces_are_conserved"):
            return cases
        chosen = []
        for turn, options in enumerate(self._all_options(), crc32(test.encode())):
            counts = [
                count for count in self._game_class().player_counts if self.suits(count, options)
            ]
            wanted = counts[turn % len(counts)], options
            chosen += [case for case in cases if (case.players, case.options) == wanted]
        return chosen


class Park(Kit):
    game = "survival-park"
    options = (
        *(
            {"difficulty": difficulty, "health": health}
            for difficulty in ("easy", "normal", "hard")
            for health in (1, 5, 12)
        ),
        {"pack": SMALL_PARK},
    )
    layout, twin = staticmethod(park_layout), staticmethod(park_twin)

    def _may_never_end(self, game):
        return game.options["difficulty"] == "easy"


class Preppers(Rotating):
    """Its twins differ only in what a perfect memory would keep, as bots may."""

    game = "preppers"
    options = (
        {},
        {"open_stockpiles": True},
        {"cards": 20},
        {"cards": 3, "open_stockpiles": True},
        {"pack": SMALL_PREPPERS},
    )
    layout, twin = staticmethod(preppers_layout), staticmethod(preppers_twin)

    def _must_have_twins(self, game):
        """The small pack shows every kind of card too soon to have one for a large table."""
        return not game.options["open_stockpiles"] and game.pack.name != "Weekend drill"


class Draftosaurus(Rotating):
    game = "draftosaurus"
    options = ({"side": "winter", "marina": "b", "aviary": "b"},)
    _brief_options = (
        *(
            {"side": side, "marina": marina, "aviary": aviary}
            for side, marina, aviary in product(SIDES, FACES, FACES)
            if (side, marina, aviary) != ("winter", "b", "b")
        ),
        {"aviary": "a", "open_eggs": True},
        {"pack": SMALL_DRAFTOSAURUS, "side": "year", "marina": "b", "aviary": "b"},
    )
    layout, twin = staticmethod(draft_layout), staticmethod(draft_twin)


class DropBears(Rotating):
    game = "drop-bears"
    options = ()
    _brief_options = (
        {},
        {"companion": "child"},
        {"first_game": True, "lethal_wounds": 7, "nearest_first": True},
        {"first_expert": 2, "start_distance": 2, "difficulty": "hard"},
        {"pack": SMALL_BEARS},
    )
    layout = staticmethod(night_layout)

    def suits(self, players, options):
        return players == 1 if "companion" in options else players >= options.get("first_expert", 1)


class Hush(Kit):
    game = "hush"
    twin = staticmethod(hush_twin)

    def _game_class(self):
        return hush.Hush

    def layout(self, state):
        return {"deck": state.deck.to_list(), "dealt": state.cards[:]}


KITS = {kit.game: kit() for kit in (Park, Preppers, Draftosaurus, DropBears, Hush)}
