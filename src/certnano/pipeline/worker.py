"""A worker process: runs pickled calls from its parent, one at a time, and never outlives it."""

import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO

from certnano.errors import CertnanoError


def _listen(requests: BinaryIO, calls: "queue.SimpleQueue[Callable[[], object]]") -> None:
    try:
        while True:
            calls.put(pickle.load(requests))
    finally:
        # An orphan that finished its task would write into a folder that another run may have locked by then.
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not reach the pipe.
    calls: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, calls), daemon=True).start()
    while True:
        call = calls.get()
        try:
            reply = call()
        except CertnanoError as error:
            reply = error
        except Exception as error:
            reply = RuntimeError(f"certnano failed on it ({type(error).__name__}: {error}); please report this")
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
