"""Whole games in Firefox and in WebKit, which is Safari's engine. Playwright drives only its own
builds of those, so Selenium drives the system's."""

import os
import random
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import JavascriptException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from gamenight.plugins.games import game_ids
from tests.browser.fit import fit_script
from tests.browser.hands import PHONE

# Selenium's WebKit driver calls a part of Selenium that is deprecated.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

# With every seat filled, the table is at its most crowded and one player has the fewest turns.
_START_AGAINST_BOTS = """const form = document.querySelector("#new-table");
const { players, pace } = form.elements;
players.selectedIndex = players.length - 1;
pace.value = "instant";
for (const seat of [...form.querySelectorAll("[name=seat]")].slice(1)) seat.value = "greedy";
return form.querySelector("button.main");"""
_NEXT_TURN = """if (document.querySelector("#ending")) return "over";
const table = document.querySelector("body[data-connection=open] #table.my-turn");
return table && table.dataset.decision !== arguments[0] ? table.dataset.decision : null;"""
_LIT_CENTRES = """return [...document.querySelectorAll(`#board ${arguments[0]}`)]
    .filter((piece) => piece.checkVisibility({ visibilityProperty: true }))
    .filter((piece) => !piece.closest("[data-when]:not([data-shown])"))
    .map((piece) => piece.getBoundingClientRect())
    .map((box) => [box.x + box.width / 2, box.y + box.height / 2].map(Math.round));"""
# WebKit takes reduced motion from GTK, and its window is never narrower than its toolbar.
_GTK_FILES = {
    "settings.ini": "[Settings]\ngtk-enable-animations=0\n",
    "gtk.css": "* { min-width: 0; margin: 0; padding: 0; }",
}
_WITHOUT_A_GPU = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # or it emulates one, which is slow


def _program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@contextmanager
def firefox(_folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        driver.browsing_context.set_viewport(driver.current_window_handle, PHONE["viewport"])
        yield driver


@contextmanager
def webkit(folder):
    path = _program("WebKitWebDriver")
    for version in ("gtk-3.0", "gtk-4.0"):
        (folder / version).mkdir()
        for name, text in _GTK_FILES.items():
            (folder / version / name).write_text(text, encoding="utf-8")
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "no_proxy": "127.0.0.1"}
            env = os.environ | display | _WITHOUT_A_GPU | {"XDG_CONFIG_HOME": str(folder)}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                width, height = PHONE["viewport"].values()
                toolbar = driver.execute_script("return outerHeight - innerHeight")
                driver.set_window_size(width, height + toolbar)
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


@pytest.mark.parametrize("game", game_ids())
def test_a_whole_game_fits_the_screen_and_is_finished(driver, server, game):
    lots, run = random.Random(0), driver.execute_script

    def until(script, argument):
        wait = WebDriverWait(driver, 60, 0.05, [JavascriptException])
        return wait.until(lambda _: run(script, argument))

    def click_one(centres):
        """It goes by position, since WebKit's driver will not click some parts of an SVG."""
        run("sessionStorage.removeItem('lastTap')")  # or this could be the half of a double
        assert run(f"return ({fit_script()})()") == []
        actions = ActionBuilder(driver, duration=0)
        actions.pointer_action.move_to_location(*lots.choice(centres)).click()
        actions.perform()

    driver.get(f"{server.url}/new/{game}")
    assert run("return {width: innerWidth, height: innerHeight}") == PHONE["viewport"]
    run(_START_AGAINST_BOTS).click()
    turn = until(_NEXT_TURN, None)
    assert turn != "over"
    while turn != "over":
        if not run(_LIT_CENTRES, "[data-move]"):
            click_one(run(_LIT_CENTRES, "[data-pick]"))
        click_one(until(_LIT_CENTRES, "[data-move]"))
        turn = until(_NEXT_TURN, turn)
    assert driver.find_element("css selector", "#ending .sheet").is_displayed()
