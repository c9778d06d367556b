"""Files that are either whole or absent, whatever interrupts the writer."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from certnano.errors import OutputError

PARTIAL_SUFFIX = ".certnano-partial"


@contextmanager
def replacing(path: Path, *, scratch: Path | None = None, durable: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of ``path`` once it is whole. ``scratch`` holds it until then.

    Only a ``durable`` file is sure to be whole after a power cut too.
    """
    partial = (scratch or path.parent) / f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if partial.exists():
            partial.unlink()
