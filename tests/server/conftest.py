from contextlib import ExitStack

import pytest

from tests.served import UNHURRIED, Served
from tests.server.clients import Browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("server"), before=UNHURRIED) as served:
        yield served


@pytest.fixture
def client(server):
    with server.client() as client:
        yield client


@pytest.fixture
def browser(server):
    """Each call brings another, with its own cookie."""
    with ExitStack() as stack:

        def bring(at=server, token=None, **options):
            return Browser(stack.enter_context(at.client(**options)), token)

        yield bring


@pytest.fixture
def own_server(tmp_path):
    """Starts a server that the test may kill, limit or damage. Gives it, with a client."""
    with ExitStack() as stack:

        def start(*flags, before=UNHURRIED, **limits):
            before += "\nfrom gamenight.server import limits\n"
            before += "".join(f"limits.{name} = {value}\n" for name, value in limits.items())
            served = stack.enter_context(Served(tmp_path, *flags, before=before))
            return served, stack.enter_context(served.client())

        yield start
