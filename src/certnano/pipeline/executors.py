"""Where tasks run: on this machine's cores, or on a Dask cluster."""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from certnano.errors import ServiceError, require_extra
from certnano.pipeline.isolation import isolated, stop_workers

K = TypeVar("K")
T = TypeVar("T")

_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 1800


@dataclass(frozen=True, slots=True)
class Pool:
    executor: Executor
    run: str
    timeout: float
    width: Callable[[], int]
    """How many tasks can run at once, which changes as cluster workers come and go."""

    def map(self, tasks: Iterable[tuple[K, Callable[[], T]]]) -> Iterator[tuple[K, T | Exception]]:
        """Each task's label with its result or error, as they finish. Only a few tasks are held at a time."""
        pending: dict[Future[T | Exception], K] = {}

        def finished() -> Iterator[tuple[K, T | Exception]]:
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                if future.cancelled() or future.exception():
                    cause = "it was cancelled" if future.cancelled() else future.exception()
                    raise ServiceError(f"a task could not be run: {cause}. Run the same command again to resume")
                yield pending.pop(future), future.result()

        for label, task in tasks:
            pending[self.executor.submit(isolated, task, run=self.run, timeout=self.timeout)] = label
            if len(pending) >= 3 * self.width():
                yield from finished()
        while pending:
            yield from finished()


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_pool(jobs: int, timeout: float) -> Iterator[Pool]:
    run, executor = secrets.token_hex(8), ThreadPoolExecutor(jobs)
    try:
        yield Pool(executor, run, timeout, lambda: jobs)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        stop_workers(run)
        executor.shutdown()
        stop_workers(run)  # A task that was just starting may have made one more.


@contextmanager
def cluster_pool(address: str, timeout: float, note: Callable[[str], None]) -> Iterator[Pool]:
    require_extra("cluster", "distributed", purpose="--scheduler")
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ServiceError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    run = secrets.token_hex(8)
    with client:
        try:
            if not client.nthreads():
                note(f"Waiting for a worker to join {address}.")
                client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise ServiceError(f"no worker joined {address} in {_WORKER_WAIT_SECONDS // 60} minutes") from None
        executor = client.get_executor(pure=False)
        try:
            yield Pool(executor, run, timeout, lambda: sum(client.nthreads().values()) or 1)
        finally:
            executor.shutdown(wait=False)
            with suppress(OSError, RuntimeError):
                client.run(stop_workers, run, on_error="ignore")
