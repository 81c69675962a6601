"""The house password: reading it from its file, checking a guess, and the pass that it earns."""

import hashlib
import hmac
import secrets
import unicodedata
from contextlib import suppress
from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.common.files import read_text, shown
from gamenight.server import limits
from gamenight.server.errors import NotSignedIn, RequestRefused, TooMany
from gamenight.server.rate_limit import RateLimit
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.tokens import key_of

_SETTING = "house pass"  # its salt and its key
_EVERYBODY = ""


def read_password(path: Path) -> str:
    """The password in a file, which must hold one line and nothing else."""
    password = _as_compared(read_text(path, "password file", megabytes=1))
    if not password:
        fault = "it is empty"
    elif "\n" in password:
        fault = "it has more than one line"
    elif len(password) > limits.PASSWORD_LENGTH:
        fault = f"it has over {limits.PASSWORD_LENGTH} characters"
    elif not password.isprintable():
        fault = "it has a character that nobody could type, such as a tab"
    else:
        return password
    raise GamenightError(f"{shown(path)}: {fault}. Write only the house password in it, as UTF-8.")


def _as_compared(password: str) -> str:
    """There are two ways to write "é", a phone adds a space, and curl posts a file's BOM."""
    return unicodedata.normalize("NFKC", password).removeprefix("\ufeff").strip()


class HousePassword:
    """Whoever gives the password gets the *pass*, and shows that from then on.

    The pass is made from the password and a secret salt, so it outlasts a restart, and trying
    passes is no way to try passwords. The database holds neither the password nor the pass.
    """

    def __init__(self, password: str) -> None:
        self._password = password
        self._pass = secrets.token_hex()  # for this run only, unless `remember` succeeds
        self._wrong = RateLimit(
            "wrong passwords", limits.WRONG_PASSWORDS_AT_ONCE, limits.WRONG_PASSWORDS_A_SECOND
        )
        self._all_wrong = RateLimit(
            "wrong passwords",
            limits.ALL_WRONG_PASSWORDS_AT_ONCE,
            limits.ALL_WRONG_PASSWORDS_A_SECOND,
        )

    async def remember(self, database: DatabaseThread) -> None:
        """Keep the last run's pass if the password is the same, and otherwise make a new one."""
        with suppress(RequestRefused):  # a failure of the database, which is logged
            self._pass = await database.run(self._lasting_pass)

    def _lasting_pass(self, database: Database) -> str:
        salt, _, key = (database.setting(_SETTING) or "").partition(" ")
        if key_of(old := self._pass_with(salt)) == key:
            return old
        salt = secrets.token_hex()  # so that going back to an old password revives no old pass
        new = self._pass_with(salt)
        database.save_setting(_SETTING, f"{salt} {key_of(new)}")
        return new

    def _pass_with(self, salt: str) -> str:
        secret = self._password.encode()
        return hashlib.scrypt(secret, salt=salt.encode(), n=2**14, r=8, p=1, dklen=32).hex()

    def admits(self, shown_pass: str) -> bool:
        return _are_equal(shown_pass, self._pass)

    def pass_for(self, guess: str, client: str) -> str:
        """The pass, if the guess is right. Past a limit, no guess is even looked at."""
        self._wrong.require(client)
        if wait := self._all_wrong.seconds_to_wait(_EVERYBODY):
            raise TooMany(f"Too many wrong passwords have been tried. Try again in {wait} s.", wait)
        if _are_equal(_as_compared(guess), self._password):
            return self._pass
        self._wrong.spend(client)
        self._all_wrong.spend(_EVERYBODY)
        raise NotSignedIn("That is not the house password. Check the capitals, and try again.")


def _are_equal(given: str, secret: str) -> bool:
    return hmac.compare_digest(key_of(given), key_of(secret))
