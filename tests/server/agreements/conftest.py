from contextlib import ExitStack

import pytest

from tests.served import SEEDED, UNHURRIED, Served
from tests.server.agreements.players import IMPATIENT, Player


@pytest.fixture(scope="package")
def impatient_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agreements")
    with Served(folder, before=UNHURRIED + SEEDED + IMPATIENT) as served:
        yield served


@pytest.fixture
def player(impatient_server):
    """Each call brings another device."""
    with ExitStack() as stack:

        def bring(at=impatient_server):
            brought = Player(stack.enter_context(at.client()))
            stack.callback(brought.close_the_page)
            return brought

        yield bring
