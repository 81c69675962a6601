"""Whole games in Firefox and in WebKit, which is Safari's engine. Playwright drives only its own
builds of those, so Selenium drives the system's."""

import os
import random
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import JavascriptException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from gamenight.plugins.games import game_ids
from tests.browser.fit import fit_script
from tests.browser.hands import PHONE

# Selenium's WebKit driver calls a part of Selenium that is deprecated.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

_TURN = "const { seat, decision } = document.querySelector('#table').dataset; return seat + decision"
_LIT = """return [...document.querySelectorAll(`#board ${arguments[0]}`)].filter(
    (piece) => piece.getClientRects().length && !piece.closest("[data-when]:not([data-shown])"))"""
_AGAINST_BOTS = """document.querySelector("[name=pace]").value = "instant";
for (const seat of document.querySelectorAll("select:has([value=friend]:checked)")) {
    seat.value = "greedy";
}"""
_IS_STILL = """return document.getAnimations().every(
    (each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity)"""


def _program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = _program("WebKitWebDriver")
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "no_proxy": "127.0.0.1"}
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    """Its window is as near to a phone's as it will go. Neither gets narrower than 450 or so."""
    with request.param() as driver:
        driver.set_window_size(**PHONE["viewport"])
        toolbars = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(PHONE["viewport"]["width"], PHONE["viewport"]["height"] + toolbars)
        yield driver


@pytest.mark.parametrize("game", game_ids())
def test_a_whole_game_fits_the_screen_and_is_finished(driver, server, game):
    lots = random.Random(0)
    passing = (JavascriptException, StaleElementReferenceException)

    def until(holds):
        return WebDriverWait(driver, 30, 0.05, passing).until(lambda _: holds())

    def find(selector):
        return driver.find_elements("css selector", selector)

    def tap_one(pieces):
        until(lambda: driver.execute_script(_IS_STILL))
        assert driver.execute_script(f"return ({fit_script()})()") == []
        webdriver.ActionChains(driver, 0).click(lots.choice(pieces)).perform()
        driver.execute_script("sessionStorage.removeItem('lastTap')")  # or the next is a double

    driver.get(f"{server.url}/new/{game}")
    driver.execute_script(_AGAINST_BOTS)
    driver.find_element("xpath", "//button[contains(., 'Start the game')]").click()
    until(lambda: find("body[data-connection=open]"))
    decisions = 0
    while until(lambda: find("#ending, #table.my-turn")) and not find("#ending"):
        turn = driver.execute_script(_TURN)
        if not driver.execute_script(_LIT, "[data-move]"):
            tap_one(driver.execute_script(_LIT, "[data-pick]"))
        tap_one(until(lambda: driver.execute_script(_LIT, "[data-move]")))
        until(lambda turn=turn: driver.execute_script(_TURN) != turn or find("#ending"))
        decisions += 1
    assert decisions
    assert find("#ending .sheet")
