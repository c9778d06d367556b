import os
import time
from functools import partial

from certnano.errors import UnreadableError
from certnano.pipeline.executors import local_pool
from certnano.readers import fingerprint


def test_a_crash_or_an_error_costs_only_its_own_task(tmp_path):
    tasks = {
        "crash": partial(os._exit, 3),
        "before": partial(pow, 2, 3),
        "bug": partial(int, "x"),
        "refusal": partial(fingerprint, tmp_path / "absent"),
        "noise": partial(print, "stray output", flush=True),
        "after": partial(pow, 3, 2),
    }
    with local_pool(1, timeout=120) as pool:
        replies = dict(pool.map(tasks.items()))
    assert (replies["before"], replies["noise"], replies["after"]) == (8, None, 9)
    assert "crashed the worker" in str(replies["crash"])
    assert "ValueError" in str(replies["bug"])
    assert isinstance(replies["refusal"], UnreadableError)


def test_a_hang_is_ended():
    with local_pool(1, timeout=0.5) as pool:
        ((_, reply),) = pool.map([("hang", partial(time.sleep, 600))])
    assert "more than 0.5 s" in str(reply)
