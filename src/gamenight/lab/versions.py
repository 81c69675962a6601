"""Holding all the games of a run to one version of Gamenight, and of each plugin.

A plugin's version is the digests of the files that it has read. `plugins/file_digests.py` collects
those in each process, and every batch of games comes back with them.
"""

from collections.abc import Container, Iterable

from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, printable
from gamenight.lab.code_version import code_version
from gamenight.plugins import file_digests
from gamenight.plugins.file_digests import MISSING, WRITTEN, Digests

_MOST_NAMED = 3


class TwoVersions(GamenightError):
    """A batch was played with another version of a file than the earlier batches were."""


def start_tracking() -> int:
    """Note from now on the files that plugins read. Return a checkpoint for `digests_in_use`."""
    file_digests.watch()
    code_version()  # it is cached now, while the files are still those that were imported
    return file_digests.checkpoint()


def digests_in_use(since: int) -> Digests:
    """The versions of Gamenight and of each file that this process has used since a checkpoint."""
    return file_digests.digests_since(since) | {("Gamenight", code_version())}


def _current_digests() -> dict[str, str]:
    return dict(digests_in_use(file_digests.checkpoint()))


class Versions:
    """The digest of each file, as it was when any process of the run first read it."""

    def __init__(self, digests: dict[str, str] | None = None) -> None:
        self.digests = digests or _current_digests()

    def require_same(self, batch: Digests, advice: str) -> None:
        """Add a batch's digests, or raise `TwoVersions`. Call this before its games are counted."""
        known, changed = self.digests.copy(), set()
        for name, digest in batch:
            first = known.setdefault(name, digest)
            if WRITTEN in (first, digest):  # a plugin's own log or cache may change
                known[name] = WRITTEN
            elif first != digest:
                changed.add(name)
        if changed := {name for name in changed if known[name] != WRITTEN}:
            raise TwoVersions(
                f"{list_of_files(changed)} changed while the games were played, or differs between "
                f"the workers, and two versions are never mixed. {advice}"
            )
        self.digests = known

    def changed_files(self, written: Container[str]) -> set[str]:
        """The files that differ between the run that saved these digests and this process.

        A file that was `written` in that run may be only a log. It counts only if this process,
        which has loaded its plugins by now, has read it.
        """
        now = {
            name: file_digests.current_digest(name) for name in self.digests if name not in written
        }
        changed = set()
        for name, digest in (now | _current_digests()).items():
            before = self.digests.get(name)
            if before != digest and WRITTEN not in (before, digest):
                changed.add(name)
        return changed


def digest_as_left(name: str) -> str:
    """The digest of a file that a plugin has written, and may read back in a later run."""
    digest = file_digests.digest_on_disk(name)
    if digest == MISSING:  # it was a scratch file, or it is on another machine
        return WRITTEN
    return digest


def list_of_files(names: Iterable[str]) -> str:
    """The first few names as a phrase, with a count of the rest."""
    shown = sorted(names)
    if len(shown) > _MOST_NAMED + 1:
        shown[_MOST_NAMED:] = [f"{len(shown) - _MOST_NAMED:,} more files"]
    return printable(listed(shown))
