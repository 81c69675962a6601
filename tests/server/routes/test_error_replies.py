import pytest

from gamenight.common.errors import IllegalMove
from gamenight.plugins.errors import broken_game
from gamenight.server import errors
from gamenight.server.routes.error_replies import STATUSES, reply_for


def test_every_kind_of_refusal_has_a_status():
    assert set(errors.RequestRefused.__subclasses__()) <= STATUSES.keys()


@pytest.mark.parametrize(
    ("error", "status"),
    [(errors.NoSuchTable(), 404), (errors.DamagedDatabase(), 422), (IllegalMove("no."), 422)],
)
def test_an_error_has_the_status_of_its_nearest_base_class(error, status):
    assert reply_for(error) == (status, str(error), None)


def test_a_broken_game_is_named_without_the_cause():
    reply = reply_for(broken_game("slip", "slip", "KeyError: 'my secret'"))
    assert reply.detail == 'The game "slip" has failed, and the server\'s log says how.'
