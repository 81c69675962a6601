import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.hands import QUIET, Hands
from tests.browser.proxy import Proxy
from tests.helpers import IN_FULL
from tests.served import SEEDED, UNHURRIED, Served

# The shell comes first, since it needs a third less time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# A browser trusts localhost as it does HTTPS. Under this name it meets plain HTTP, as a phone does.
_PLAIN_NAME = "--host-resolver-rules=MAP gamenight.test 127.0.0.1"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running while it is open, which other tests cannot have."""
    on_path = next(filter(None, map(shutil.which, _NAMES)), "")
    named = os.environ.get("GAMENIGHT_CHROMIUM", on_path)
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
        where = {"executable_path": named or own} if named or Path(own).exists() else {}
        try:
            chromium = playwright.chromium.launch(
                **where or {"channel": "chrome"}, args=[*QUIET, _PLAIN_NAME, "--no-proxy-server"]
            )
        except Error as error:
            if IN_FULL or where:
                raise
            pytest.skip(
                "THE BROWSER TESTS WERE SKIPPED: no Chromium or Chrome was found. Install one, or "
                f"run .venv/bin/playwright install chromium ({error.message.splitlines()[0]})"
            )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("server"), before=UNHURRIED + SEEDED) as served:
        yield served


@pytest.fixture
def person(browser, server):
    """Each call brings another, with a browser of their own whose console must stay clean."""
    people = []

    def bring(*device, at=server.url, **options):
        people.append(Hands(browser, at, *device, **options))
        return people[-1]

    yield bring
    for each in people:
        each.context.close()
    assert [error for each in people for error in each.errors] == []


@pytest.fixture
def proxy(server):
    with Proxy(server.port) as proxy:
        yield proxy


@pytest.fixture
def far_away(person, proxy):
    """As `person`, through the proxy. A browser logs each failed request, which is no fault."""
    people = []

    def bring(*device, **options):
        people.append(person(*device, at=proxy.url, **options))
        return people[-1]

    yield bring
    for each in people:
        each.context.close()
        each.forgive_the_connection()
