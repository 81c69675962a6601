"""Somebody at a browser. They use only what a person could see and reach."""

import random
import tempfile
import time
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from gamenight.engine.record import record_text
from tests.browser.fit import fit_faults

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
_TOUCH = {"is_mobile": True, "has_touch": True}
PHONE = {"viewport": {"width": 390, "height": 664}} | _TOUCH
SMALL_PHONE = {"viewport": {"width": 360, "height": 600}} | _TOUCH
SIDEWAYS = {"viewport": {"width": 750, "height": 342}} | _TOUCH
TABLET = {"viewport": {"width": 820, "height": 1106}} | _TOUCH
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

_SCRIPTS_HAVE_RUN = """() => new Promise((done) => {
  if (document.readyState === "complete") done();
  addEventListener("load", () => done());
})"""
_MOVES = "#board [data-move]:visible"
_PICKS = "#board [data-pick][aria-pressed=false]:visible"
_CAN_ACT = "#ending, #cover button.main, #table.my-turn"


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    return posts


class Hands:
    def __init__(self, browser, url, device=DESKTOP, seed=0, **options):
        self.url = url
        self.touches = device.get("has_touch", False)
        self.context = browser.new_context(**device, **{"reduced_motion": "reduce"} | options)
        self.page = page = self.context.new_page()
        self.errors = []
        self._lots = random.Random(seed)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda question: question.accept())

    def press(self, name, role="button"):
        control = self.page.get_by_role(role, name=name).first
        in_the_menu = self.page.locator("#menu").get_by_role(role, name=name, include_hidden=True)
        if in_the_menu.count() and not control.is_visible():
            self.touch(self.page.locator("#menu-button"))
        self.touch(control)
        if role == "link":  # the new page's buttons do nothing until its scripts have run
            self.page.wait_for_load_state("domcontentloaded")

    def touch(self, piece):
        if not self.touches:
            return piece.click()
        piece.evaluate(_SCRIPTS_HAVE_RUN)  # a tap, unlike a click, does not wait for the next page
        # A second tap in the same place at once would be a double one. This takes no time.
        piece.evaluate("() => sessionStorage.removeItem('lastTap')")
        return piece.tap()

    def double_tap(self, x, y, meanwhile=lambda: None):
        """The events carry their own times, so it is a double one however slow this machine is."""
        session, now = self.context.new_cdp_session(self.page), time.time()
        self.page.evaluate("sessionStorage.removeItem('lastTap')")
        for count, at in ((1, now), (2, now + 0.2)):
            if self.touches:
                for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                    touch = {"type": kind, "touchPoints": points, "timestamp": at}
                    session.send("Input.dispatchTouchEvent", touch)
            else:
                self.page.mouse.move(x, y)
                self.page.mouse.down(click_count=count)
                self.page.mouse.up(click_count=count)
            if count == 1:
                meanwhile()

    def enter_twice(self, meanwhile):
        session, now = self.context.new_cdp_session(self.page), time.time()
        for at in (now, now + 0.2):
            for kind in ("keyDown", "keyUp"):
                key = {"type": kind, "key": "Enter", "text": "\r", "timestamp": at}
                session.send("Input.dispatchKeyEvent", key)
            meanwhile()

    def press_twice(self, control, meanwhile=lambda: None):
        """The second lands on whatever is there after `meanwhile`."""
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.double_tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, meanwhile)

    def go(self, address):
        self.page.goto(address if "://" in address else self.url + address)
        if "/t/" in address and "claim" not in address and "replay" not in address:
            self.wait_for_the_table()

    def wait_for_the_table(self):
        self.page.locator("body[data-connection=open]").wait_for(state="attached")

    def new_table(self, game, seats, pace="instant", names=(), pack=None, **options):
        page = self.page
        self.go(f"/new/{game}")
        if page.get_by_label("Players").is_visible():
            with page.expect_response("**/settings"):
                page.get_by_label("Players").select_option(str(len(seats)))
        if pack:
            with page.expect_response("**/settings"):
                page.get_by_label("Your own pack").set_input_files(pack)
        for seat, who in enumerate(seats, 1):
            page.get_by_label(f"Who sits in seat {seat}").select_option(who)
        for seat, name in enumerate(names, 1):
            page.get_by_label(f"The name for seat {seat}").fill(name)
        for option, value in options.items():
            page.locator(f"[name=option-{option}]").select_option(str(value))
        page.get_by_label("How fast").select_option(pace)
        self.press("Start the game")
        self.wait_for_the_table()
        return page.url

    def open_match(self, match, seats=None):
        """Carry on from any position. `seats` are as a record names them: `you`, or a bot."""
        self.go("/")
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "game.json")
            file.write_text(record_text(match.record(seats)), encoding="utf-8")
            self.page.locator("[name=record]").set_input_files(file)
            self.press("Open")
            self.wait_for_the_table()

    def turn(self):
        return self.page.locator("#table").evaluate("t => [t.dataset.seat, t.dataset.decision]")

    def wait_past(self, turn):
        same = '#table[data-seat="{}"][data-decision="{}"]'.format(*turn)
        self.page.locator(same).wait_for(state="detached")

    def is_over(self):
        return self.page.locator("#ending").count() > 0

    def check_fit(self):
        faults = fit_faults(self.page)
        assert not faults, f"{self.page.locator('#question').inner_text()}: {faults}"

    def play(self, piece, check_fit=False):
        turn = self.turn()
        self.touch(piece)
        if self.touches:
            if check_fit:
                self.check_fit()
            self.press("Confirm")
        self.wait_past(turn)

    def move(self, check_fit=False):
        """Wait for a turn, and make any move. False once the game is over.

        With `check_fit`, the decision must be on one screen: as it is asked, after a piece is
        picked up, and while Confirm shows.
        """
        page = self.page
        page.locator(_CAN_ACT).first.wait_for(state="attached")
        if self.is_over():
            return False
        if self.touches and page.locator("#lobby").is_visible():
            self.touch(page.locator("#lobby [data-hides-card]"))
        if page.locator("#cover").count():
            page.locator("body:not([data-outbox]), [data-outbox=saved]").wait_for()
            self.touch(page.locator("#cover button.main"))
            page.locator("#table.my-turn").wait_for()
        moves, picks = page.locator(_MOVES), page.locator(_PICKS)
        if check_fit:
            self.check_fit()
        if picks.count() and (not moves.count() or self._lots.random() < 0.5):
            self.touch(self._any_of(picks))
            if check_fit:
                self.check_fit()
        piece = self._any_of(moves)
        self.play(piece, check_fit)
        return True

    def _any_of(self, pieces):
        count = pieces.count()
        assert count, "nothing is lit"
        return pieces.nth(self._lots.randrange(count))

    def forgive_the_connection(self):
        """The browser itself reports each attempt to reach a server that is down."""
        noise = ("net::ERR_", "WebSocket connection to", "status of 503")
        self.errors[:] = [e for e in self.errors if not any(words in e for words in noise)]

    def faults(self):
        """What axe holds to be serious, and a page that is wider than its screen."""
        found = [
            f"{fault['id']}: {[node['html'][:160] for node in fault['nodes'][:3]]}"
            for fault in Axe().run(self.page).response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
        width = self.page.evaluate("document.documentElement.scrollWidth")
        if width > self.page.viewport_size["width"]:
            found.append(f"{width} px wide")
        return found
