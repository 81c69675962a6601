"""Playing a study's batches on the workers of a Dask cluster."""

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
from gamenight.lab.runs.series import BatchPlayer, SeriesBatch, Sums, play_batch
from gamenight.workers import QUEUED_PER_WORKER, in_order

# How many seconds to wait.
_TO_CONNECT = 5
_FOR_A_FIRST_WORKER = 5
_FOR_ANOTHER_WORKER = 30  # after the last has left
_HOW_TO_CARRY_ON = "Its progress is kept: run the same command again, with or without --cluster."


@contextmanager
def cluster_at(address: str) -> Iterator[BatchPlayer]:
    """Connect to a Dask scheduler, and give what plays batches on its workers."""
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
            _check_versions(client, where)
            yield partial(_play_all, client, where)
        except (CancelledError, KilledWorker) as error:
            cause = "workers kept dying" if isinstance(error, KilledWorker) else "it has gone away"
            raise GamenightError(
                f"{where}: the study stopped, since {cause}. {_HOW_TO_CARRY_ON}"
            ) from None


def _await_a_worker(client: Any, seconds: int, complaint: str) -> None:  # noqa: ANN401
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        raise GamenightError(complaint) from None


def _check_versions(client: Any, where: str) -> None:  # noqa: ANN401
    """Refuse a cluster on which any machine has another Gamenight.

    The version number is asked first, since another version may have no `code_version`.
    """
    for ask in (partial(metadata.version, "gamenight"), code_version):
        by_address = client.run(ask, on_error="return")
        answers = {f"the worker at {address}": each for address, each in by_address.items()}
        try:
            answers["the scheduler"] = client.run_on_scheduler(ask)
        except ImportError as error:
            answers["the scheduler"] = error
        for machine, answer in answers.items():
            if answer != ask():
                raise GamenightError(f"{where}: {_mismatch(machine, answer, ask())}")


def _mismatch(machine: str, theirs: object, ours: str) -> str:
    has = f"Gamenight {theirs}" if isinstance(theirs, str) else "no Gamenight that can run a study"
    return printable(f"{machine} has {has}, and this is {ours}. Install the same one on both.")


def _play_all(client: Any, where: str, batches: Iterable[SeriesBatch]) -> Iterator[Sums]:  # noqa: ANN401
    def result_of(future: Any) -> Sums:  # noqa: ANN401
        while True:
            try:
                sums: Sums = future.result(timeout=_TO_CONNECT)
                return sums
            except TimeoutError:
                _await_a_worker(
                    client,
                    _FOR_ANOTHER_WORKER,
                    f"{where}: every worker has left. {_HOW_TO_CARRY_ON}",
                )

    def submit(batch: SeriesBatch) -> object:
        return client.submit(partial(play_if_same_version, code_version(), batch), pure=False)

    # Twice the usual queue keeps busy any workers that join.
    queued = 2 * QUEUED_PER_WORKER * max(sum(client.nthreads().values()), 1)
    try:
        yield from in_order(submit, result_of, batches, queued)
    except OSError as error:
        raise CancelledError from error


def play_if_same_version(expected: str, batch: SeriesBatch) -> Sums:
    """Play a batch on a worker, which may have joined after the others were checked."""
    if code_version() != expected:
        raise GamenightError(
            f"--cluster: {_mismatch('the latest worker', code_version(), expected)}"
        )
    return play_batch(batch)
