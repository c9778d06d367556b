"""Run a call in a worker process, so that a crash or a hang costs that call alone.

Workers are kept between calls, with their models loaded. A Dask worker uses this module just as a local run does.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

T = TypeVar("T")

_Process = subprocess.Popen[bytes]
_lock = threading.Lock()
_idle: dict[str, list[_Process]] = {}
_started: dict[str, list[_Process]] = {}


def isolated(call: Callable[[], T], *, run: str, timeout: float) -> T | Exception:
    """The call's result, or the error that it met. A call whose worker dies is tried once more."""
    for _ in range(2):
        process = _borrow(run)
        overdue = threading.Event()
        alarm = threading.Timer(timeout, _expire, (process, overdue))
        alarm.daemon = True
        alarm.start()
        try:
            assert process.stdin and process.stdout
            process.stdin.write(pickle.dumps(call))
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            _stop(process)
            if overdue.is_set():
                return TimeoutError(f"it took more than {timeout:g} s; --timeout raises the limit")
            if run not in _started:
                break
        else:
            with _lock:
                _idle.get(run, []).append(process)
            return cast("T | Exception", reply)
        finally:
            alarm.cancel()
    return ChildProcessError(f"it crashed the worker (exit status {process.returncode}), perhaps for lack of memory")


def stop_workers(run: str) -> None:
    """End this machine's workers of a run, busy or not."""
    with _lock:
        idle, started = _idle.pop(run, []), _started.pop(run, [])
    for process in started:
        process.kill()
    for process in idle:
        _stop(process)


def _borrow(run: str) -> _Process:
    with _lock:
        if _idle.setdefault(run, []):
            return _idle[run].pop()
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "OPENBLAS_NUM_THREADS": "1",
            "TOKENIZERS_PARALLELISM": "false",
        }
        command = [sys.executable, "-P", "-m", "certnano.pipeline.worker"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        _started.setdefault(run, []).append(process)
        return process


def _expire(process: _Process, overdue: threading.Event) -> None:
    overdue.set()
    process.kill()


def _stop(process: _Process) -> None:
    process.kill()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    process.wait()
