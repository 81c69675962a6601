"""The pack editor, with no script."""

import secrets

from tests.editor.drafts import pack_in
from tests.pages import elements


class Tab:
    """One open editor. It knows only what it was last shown."""

    def __init__(self, browser, address, at=""):
        self.browser, self.address, self.id = browser, address, address.rpartition("/")[2]
        self.at, self._name = at, secrets.token_hex(4)
        self.reload()

    def reload(self):
        self._read(self.browser.get(self.address, params={"at": self.at}).raise_for_status())
        return self

    def _read(self, reply):
        self.markup, found = reply.text, elements(reply.text)
        self.state = next(each for each in found if each.get("id") == "editor")
        self.at = self.state["data-at"]
        fields = (each for each in found if "data-value" in each)
        self.shown = {each["data-target"]: each["data-value"] for each in fields}

    def prepare(self, verb, target="", value="", run=""):
        """The edit as it is made now. Each call of what this gives is an attempt to send it."""
        fields = {"verb": verb, "target": target, "value": value, "at": self.at, "tab": self._name}
        fields |= {"was": self.shown.get(target, ""), "seen": self.state["data-revision"]}
        fields |= {"run": run}
        headers = {"idempotency-key": secrets.token_hex()}

        def attempt():
            reply = self.browser.client.post(f"{self.address}/edits", data=fields, headers=headers)
            if reply.is_success:
                self._read(reply)
            return reply

        return attempt

    def send(self, verb, target="", value=""):
        return self.prepare(verb, target, value)()

    def set(self, target, value, run=""):
        return self.prepare("set", target, value, run)()

    def another(self, at=None):
        return Tab(self.browser, self.address, self.at if at is None else at)

    def share(self):
        self.browser.post(f"{self.address}/sharing", shared=True).raise_for_status()

    @property
    def text(self):
        return self.browser.get(f"{self.address}/toml").raise_for_status().text

    @property
    def pack(self):
        return pack_in(self.text)


def new_pack(browser, game, at=""):
    return Tab(browser, browser.post(f"/packs/new/{game}").headers["location"], at)


def imported(browser, content):
    return browser.client.post("/packs/import", files={"pack": ("mine.toml", content)})
