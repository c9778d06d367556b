"""However a corpus is mined, the TriG is the same."""

import random
import shutil
import signal
import time

import pytest

import certnano
from certnano.pipeline.progress import Progress
from tests.pipeline.corpora import mine, start_mine, trig


@pytest.fixture(scope="module", autouse=True)
def _fixed_date():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOURCE_DATE_EPOCH", "1700000000")
        yield


@pytest.fixture(scope="module")
def expected(examples, tmp_path_factory, _fixed_date):
    out = tmp_path_factory.mktemp("one-worker")
    mine(examples, out)
    assert {path.parts[0] for path in trig(out)} == {"papers", "drift", "chains", "index.trig"}
    return trig(out)


def wait_for(condition, process):
    while process.poll() is None and not condition():
        time.sleep(0.002)


def test_two_workers_and_another_place(examples, expected, tmp_path):
    mine(shutil.copytree(examples, tmp_path / "elsewhere"), tmp_path / "out", jobs=2)
    assert trig(tmp_path / "out") == expected


def test_built_up_paper_by_paper(examples, expected, tmp_path):
    (tmp_path / "corpus").mkdir()
    files = sorted(examples.iterdir())
    random.Random(1).shuffle(files)
    for file in files:
        shutil.copy(file, tmp_path / "corpus")
        assert mine(tmp_path / "corpus", tmp_path / "out").tasks["Mining"] == 1
    assert trig(tmp_path / "out") == expected


def test_killed_at_random_points_and_resumed(examples, expected, tmp_path):
    out, generator = tmp_path / "out", random.Random(2)
    for files, stop in ((0, signal.SIGKILL), (2, signal.SIGINT), (4, signal.SIGKILL), (8, signal.SIGKILL)):
        process = start_mine(examples, out)
        wait_for(lambda files=files: (out / "summary.json").exists() and len(trig(out)) >= files, process)
        time.sleep(generator.uniform(0, 0.02))
        process.send_signal(stop)
        assert "Traceback" not in process.communicate()[1]
        assert not trig(out) or all(result.valid for result in certnano.validate(out))
    mine(examples, out)
    assert trig(out) == expected
    assert not list(out.rglob("*partial"))


def test_dask_with_a_worker_killed(examples, expected, tmp_path):
    distributed = pytest.importorskip("distributed")
    psutil = pytest.importorskip("psutil")
    killed = []

    class Killer(Progress):
        mining = False

        def start(self, activity, total):
            self.mining = activity == "Mining"

        def advance(self):
            if self.mining and not killed:
                killed.append(psutil.Process(cluster.workers[0].pid))
                killed[0].kill()

    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        finished = mine(examples, tmp_path, scheduler=cluster.scheduler_address, progress=Killer())
    assert killed
    assert finished.summary.skipped == ()
    assert trig(tmp_path) == expected
