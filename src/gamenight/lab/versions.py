"""Holding all the games of a run to one version of Gamenight, and of each bot and game."""

from collections.abc import Container, Iterable

from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, printable
from gamenight.lab.code_version import code_version
from gamenight.plugins import file_digests
from gamenight.plugins.file_digests import MISSING, WRITTEN, Digests

_MOST_NAMED = 3


class TwoVersions(GamenightError):
    pass


def begin_a_batch() -> int:
    """Returns the moment for `in_use`."""
    file_digests.watch()
    code_version()  # now, while the files are still those that were imported
    return file_digests.checkpoint()


def in_use(since: int) -> Digests:
    """What this process has played with."""
    return file_digests.digests_since(since) | {("Gamenight", code_version())}


class Versions:
    """The digest of each file, as it was when any process of the run first read it."""

    def __init__(self, marks: dict[str, str] | None = None) -> None:
        self.marks = marks or dict(in_use(file_digests.checkpoint()))

    def admit(self, marks: Digests, advice: str) -> None:
        """Before the games that were played with these are counted."""
        known, changed = self.marks.copy(), set()
        for name, mark in marks:
            if WRITTEN in (mark, known.setdefault(name, mark)):
                known[name] = WRITTEN
            elif known[name] != mark:
                changed.add(name)
        if changed := {name for name in changed if known[name] != WRITTEN}:
            raise TwoVersions(
                f"{in_short(changed)} changed while the games were played, or differs between the "
                f"workers, and two versions are never mixed. {advice}"
            )
        self.marks = known

    def changed_since(self, written: Container[str]) -> set[str]:
        """Between the run that these are from, and this process, which has loaded its guests.

        A file that was `written` in that run may be only a log, so it counts once it is read.
        """
        ours = dict(in_use(file_digests.checkpoint()))
        now = {n: file_digests.current_digest(n) for n in self.marks if n not in written} | ours
        before = self.marks.get
        return {
            n for n, mark in now.items() if before(n) != mark and WRITTEN not in (before(n), mark)
        }


def as_left(name: str) -> str:
    """Of a file that a guest wrote, and that it may read back in a later run."""
    mark = file_digests.digest_on_disk(name)
    return WRITTEN if mark == MISSING else mark  # it was a scratch file, or is on another machine


def in_short(names: Iterable[str]) -> str:
    ranked = sorted(names)
    if len(ranked) > _MOST_NAMED + 1:
        ranked[_MOST_NAMED:] = [f"{len(ranked) - _MOST_NAMED:,} more files"]
    return printable(listed(ranked))
