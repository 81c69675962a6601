"""Small positions. A tile is laid by its path from Base Camp, as in {"n": "flat", "n n": "bag"}."""

import gamenight
from gamenight.engine.chance import RandomChance, ScriptedChance
from gamenight.engine.events import NO_SEAT, Events
from gamenight.engine.history import Step
from gamenight.engine.match import Match
from gamenight.game import make_game
from gamenight.games.drop_bears.game import DropBears
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import phases
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Sleeper
from gamenight.games.drop_bears.rules.terms import NOBODY
from gamenight.games.drop_bears.view.names import DIRECTIONS
from gamenight.packs.loading import check_pack, read_pack
from tests.helpers import FIXTURES, SMALL_BEARS, log, state_of

RING = dict(zip(DIRECTIONS, ["flat", "field", "lawn", "moor", "heath", "sand"], strict=True))
LINE = {"n": "flat", "n n": "field", "n n n": "lawn", "s": "moor", "s s": "heath"}
FOUR_CARDS = "pebble " * 4


class RiggedMatch(Match):
    def start_from(self, night):
        """Put a night that was built by hand in place of the set-up."""
        self._match_state.state = night
        self._match_state.steps[:] = [Step(NO_SEAT, "", [], night.events.heard, None)]


def parts_in(fixture):
    """The lists of components in a fixture that is not a whole pack."""
    return read_pack(FIXTURES / "packs" / f"drop-bears-{fixture}.toml")


def small_pack_with(**parts):
    """The small pack, with more components at the ends of its lists."""
    data = read_pack(SMALL_BEARS)
    data |= {key: data[key] + more for key, more in parts.items()}
    return check_pack(DropBearsPack, data, "the test's pack")


def game_of(players, pack=SMALL_BEARS, version=None, **options):
    """A game under one version of the rules. The pack is a path, a `Pack`, or None for ours."""
    if not isinstance(pack, DropBearsPack):
        pack = gamenight.load("drop-bears", pack=pack).pack
    return make_game(DropBears, players, pack, options, version)


def camper(at=None, cards="", name=None, **tracks):
    return {"at": at, "cards": cards.split(), "name": name, "tracks": tracks}


def position(
    *campers,
    tiles=None,
    bears=None,
    sleepers=(),
    phase=1,
    expert=0,
    chance="",
    solo=False,
    **options,
):
    """The start of a phase's turns or activations, with all later draws and rolls rigged."""
    campers = (*campers, camper(), camper())[: max(len(campers), 2)]
    empty_stack = options.pop("empty_stack", False)
    players = 1 if solo else len(campers)
    game = game_of(players, **options)
    match, night = game.start(1).copy_as(RiggedMatch, RandomChance(1)), game.unplayed.copy()
    box = night.box

    def tile(name):
        return box.tile_stack.names.index(name) if name else 0

    def take(pile, name):
        pile.remove(number := pile.names.index(name) if name else pile.to_list()[0])
        return number

    for path, name in (tiles or {}).items():
        *way, last = path.split()
        here = 0
        for direction in way:
            here = night.map.beside(here, DIRECTIONS.index(direction))
        night.map.place(take(night.map.stack, name), here, DIRECTIONS.index(last))
    while empty_stack and night.map.stack.size:
        take(night.map.stack, None)
    for figure, given in sorted(
        zip(night.campers, campers, strict=True), key=lambda pair: not pair[1]["name"]
    ):
        profile = figure.profile
        if not profile.is_companion:
            profile = box.profiles[take(night.camper_deck, given["name"])]
        figure.arrive(profile, tile(given["at"]))
        for track, level in given["tracks"].items():
            setattr(figure, track, level)
        for card in given["cards"]:
            figure.cards.add(take(night.deck, card))
    for given in sleepers:
        profile = box.profiles[take(night.camper_deck, given["name"])]
        cards = [take(night.deck, card) for card in given["cards"]]
        night.sleepers = [*night.sleepers, Sleeper(profile, tile(given["at"]), cards)]
    for name, at in (bears or {}).items():
        profile = box.bear_profiles[take(night.bear_deck, name)]
        night.bears.append(Bear(profile, IN_THE_TREES if at == "trees" else tile(at)))

    night.phase, night.expert = phase, expert
    steps = [phases.BearsPhase(NOBODY)]
    if phase % 2:
        steps[:0] = [phases.BeginTurn(figure.number) for figure in night.in_order()]
    else:  # the Bears' phase begins by moving the clock and the Expert's token
        night.phase, night.expert = phase - 1, (expert - 1) % len(night.campers)
    night.then(steps)
    night.events, match.chance = Events(listening=True), ScriptedChance(chance.split())
    night.run_to_a_decision(match.chance)
    match.start_from(night)
    return match


def play(match, *moves):
    for move in moves:
        match.play(match.waiting[0], move)
    return match


def moves(match):
    return match.moves(match.waiting[0])


def who(match, number=0):
    return match.view(None)["campers"][number]


def tracks(match, number=0):
    """Wounds, Heart Rate and Survival Points."""
    return tuple(who(match, number)[track] for track in ("wounds", "hr", "sp"))


def ap(match):
    return match.view(None)["turn"]["ap"]


def deciding(match):
    return match.view(None)["deciding"]


def bears(match):
    return {bear["name"]: bear["tile"] for bear in match.view(None)["bears"]}


def tile(match, name):
    return next(each for each in match.view(None)["map"] if each["name"] == name)


def told(match):
    return " ".join(log(match, None))


def offered(match, move):
    view = match.view(match.waiting[0])
    return next(each for each in view["moves"] if each["name"] == move)


def label(match, move):
    return offered(match, move)["label"]


def all_rolled(match):
    return match.chance.unused() == []


def discard_the_deck(match):
    night = state_of(match)
    night.deck.pour_into(night.discards)
    night.run_to_a_decision(match.chance)
