"""One writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

import filelock

from certnano.errors import OutputError
from certnano.folder.layout import Layout


@contextmanager
def locked(layout: Layout) -> Iterator[None]:
    """Hold the folder, creating it if need be. The system releases the lock of a process that dies."""
    lock = filelock.FileLock(layout.derived / "lock")
    try:
        layout.derived.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise OutputError(f"another certnano command is working in {layout.root}; wait until it ends") from None
    except OSError as error:
        raise OutputError(f"cannot write to {layout.root}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
