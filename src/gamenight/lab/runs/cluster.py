"""The same batches, played by the workers of a Dask cluster."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib import metadata
from typing import Any

from distributed import Client, KilledWorker

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable, quoted
from gamenight.lab.code_version import code_version
from gamenight.lab.runs.runner import Crew
from gamenight.lab.runs.series import SeriesBatch, Sums, play
from gamenight.workers import QUEUED_PER_WORKER, in_order

_TO_CONNECT = 5  # seconds
_FOR_A_FIRST_WORKER = 5
_FOR_ANOTHER_WORKER = 30  # after the last has left
_LOST = "Its progress is kept: run the same command again, with or without --cluster."


@contextmanager
def cluster_at(address: str) -> Iterator[Crew]:
    where = f"--cluster {quoted(address)}"
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # each failure is reported here
    try:
        if not address.strip():  # Dask would take that for no address, and start a cluster
            raise ValueError("it is empty")
        client: Any = Client(address.strip(), timeout=_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise GamenightError(
            f"{where}: no Dask scheduler answers there: {printable(str(error))[:200]}. Start one "
            "with `dask scheduler`, and give the address that it prints, as in tcp://host:8786."
        ) from None
    with client:
        try:
            _await_a_worker(client, _FOR_A_FIRST_WORKER, f"{where}: it has no worker. Start one.")
            _check_editions(client, where)
            yield partial(_play_all, client, where)
        except (CancelledError, KilledWorker) as error:
            cause = "workers kept dying" if isinstance(error, KilledWorker) else "it has gone away"
            raise GamenightError(f"{where}: the study stopped, since {cause}. {_LOST}") from None


def _await_a_worker(client: Any, seconds: int, complaint: str) -> None:  # noqa: ANN401
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        raise GamenightError(complaint) from None


def _check_editions(client: Any, where: str) -> None:  # noqa: ANN401
    """The version comes first, since another one may be unable to tell its code_version."""
    for ask in (partial(metadata.version, "gamenight"), code_version):
        answers = client.run(ask, on_error="return")
        try:
            answers["the scheduler"] = client.run_on_scheduler(ask)
        except ImportError as error:
            answers["the scheduler"] = error
        for machine, answer in answers.items():
            if answer != ask():
                raise GamenightError(f"{where}: {_mismatch(machine, answer, ask())}")


def _mismatch(machine: str, theirs: object, ours: str) -> str:
    name = machine if machine.startswith("the ") else f"the worker at {machine}"
    has = f"Gamenight {theirs}" if isinstance(theirs, str) else "no Gamenight that can run a study"
    return printable(f"{name} has {has}, and this is {ours}. Install the same one on both.")


def _play_all(client: Any, where: str, batches: Iterable[SeriesBatch]) -> Iterator[Sums]:  # noqa: ANN401
    def result_of(future: Any) -> Sums:  # noqa: ANN401
        while True:
            try:
                sums: Sums = future.result(timeout=_TO_CONNECT)
                return sums
            except TimeoutError:
                _await_a_worker(
                    client, _FOR_ANOTHER_WORKER, f"{where}: every worker has left. {_LOST}"
                )

    def submit(batch: SeriesBatch) -> object:
        return client.submit(partial(_play_if_same, code_version(), batch), pure=False)

    # Twice the usual queue keeps busy any workers that join.
    queued = 2 * QUEUED_PER_WORKER * max(sum(client.nthreads().values()), 1)
    try:
        yield from in_order(submit, result_of, batches, queued)
    except OSError as error:
        raise CancelledError from error


def _play_if_same(expected: str, batch: SeriesBatch) -> Sums:
    """A worker may join after the others were checked."""
    if code_version() != expected:
        raise GamenightError(
            f"--cluster: {_mismatch('the latest worker', code_version(), expected)}"
        )
    return play(batch)
