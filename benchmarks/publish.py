"""Publish 5,000 nanopublications to a stand-in registry on loopback: cleanly, then with faults and two kills.

Usage: python benchmarks/publish.py [MINED_FOLDER]
Without a folder, $CERTNANO_DATA/papers/network is mined first. A given folder is copied and signed with a new key.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from certnano.folder import OutputFolder

sys.path.insert(0, str(Path(__file__).parents[1]))  # The stand-in belongs to the tests.
from tests.publishing.interrupted import publish_with_kills
from tests.publishing.standin import StandIn

CERTNANO = [sys.executable, "-m", "certnano"]
SIZE = 5000


def prepare(folder: Path) -> list[str]:
    """Returns options that select enough papers."""
    if len(sys.argv) > 1:
        shutil.copytree(sys.argv[1], folder, ignore=shutil.ignore_patterns("published", ".certnano"))
        command = ["resign", str(folder)]
    else:
        command = ["mine", f"{os.environ['CERTNANO_DATA']}/papers/network", "--out", str(folder)]
    subprocess.run([*CERTNANO, *command], check=True, capture_output=True)
    mined, options, total = OutputFolder.open(folder), ["--include-unlicensed"], 0
    for work in mined.works():
        if total < SIZE:
            options += ["--paper", work]
            total += len(mined.paper_record(work).nanopubs)
    return options


def cpu_seconds(who: int) -> float:
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


def run(folder: Path, options: list[str], *, faulty: bool) -> str:
    shutil.rmtree(folder / "published", ignore_errors=True)
    with StandIn() as server:
        if faulty:
            server.fail_at_random(0.1)
            options = [*options, "--timeout", "2", "--concurrency", "32"]
        before = time.monotonic(), cpu_seconds(resource.RUSAGE_CHILDREN), cpu_seconds(resource.RUSAGE_SELF)
        last, wrong = publish_with_kills(folder, server, options, (SIZE // 3, 2 * SIZE // 3) if faulty else ())
        after = time.monotonic(), cpu_seconds(resource.RUSAGE_CHILDREN), cpu_seconds(resource.RUSAGE_SELF)
    wall, client, stand_in = (end - start for start, end in zip(before, after, strict=True))
    rows = [json.loads(line) for line in last.stdout.splitlines()]
    confirmed = {row["nanopub"] for row in rows if row["status"].startswith("confirmed")}
    requests = server.faults.total()
    return (
        f"exit {last.returncode}; {len(confirmed):,} of {len(rows):,} confirmed; "
        f"{len(wrong | confirmed - server.uris)} confirmed that the server lacked; "
        f"{len(server.posted_again)} posted when already stored; "
        f"{requests - server.faults[None]:,} of {requests:,} requests failed\n"
        f"  {wall:.1f} s ({len(confirmed) / wall:.0f} a second); CPU: client {client:.1f} s "
        f"({len(confirmed) / client:.0f} a second), stand-in {stand_in:.1f} s"
    )


def main() -> None:
    # nanopub-sign prints a line for everything that it verifies.
    with tempfile.TemporaryDirectory() as home, open(os.dup(1), "w") as out, open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.environ.update(CERTNANO_CONFIG=f"{home}/config", CERTNANO_PROFILE=f"{home}/profile")
        folder = Path(home) / "out"
        options = prepare(folder)
        print("Clean:", run(folder, options, faulty=False), file=out, flush=True)
        print("10% faults, killed twice:", run(folder, options, faulty=True), file=out, flush=True)


if __name__ == "__main__":
    main()
