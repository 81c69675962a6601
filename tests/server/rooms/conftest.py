from functools import partial

import pytest

from tests.server.parties import Party


@pytest.fixture
def party(browser):
    """Each call makes a room with that many people."""
    return lambda count, **options: Party(partial(browser, **options), count)
