"""Running `mine` as users do, and comparing what it leaves."""

import subprocess
import sys
from pathlib import Path

from certnano.folder import Options
from certnano.pipeline.progress import Progress
from certnano.pipeline.run import Resources, mine_corpus


def mine(corpus, out, *, options=None, progress=None, **resources):
    resources = Resources(**{"jobs": 1, **resources})
    return mine_corpus([corpus], out, options or Options(), resources, progress or Progress())


def start_mine(corpus, out, **popen):
    command = [sys.executable, "-m", "certnano", "mine", corpus, "--out", out, "--jobs", "1"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **popen)


def trig(out):
    return {path.relative_to(out): path.read_bytes() for path in Path(out).rglob("*.trig")}


def write_paper(folder, name, doi, body, references=""):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(
        f"---\ntitle: A fictional study that is known as {Path(name).stem}\ndoi: {doi}\nyear: 2020\n---\n\n"
        f"## Results\n\n{body}\n\n" + (f"## References\n\n{references}\n" if references else "")
    )
