"""Publish through a faulty server, killing the client on the way. The benchmark runs this at full size."""

import subprocess
import sys
import time

from certnano.publishing.ledger import Ledger


def publish_with_kills(folder, server, options, kill_at, env=None):
    """Kills the client as the server reaches each size. Returns the last run, and what was ever wrongly confirmed."""
    command = [sys.executable, "-m", "certnano", "publish", folder, "--server", server.url, "--yes", "-f", "jsonl"]
    command += options
    wrongly_confirmed = set()
    for size in kill_at:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=env) as client:
            while len(server.stored) < size and client.poll() is None:
                time.sleep(0.002)
            assert client.poll() is None, "the client ended before it could be killed"
            client.kill()
        wrongly_confirmed |= _confirmed(folder) - server.uris
    last = subprocess.run(command, capture_output=True, text=True, env=env)
    return last, wrongly_confirmed | (_confirmed(folder) - server.uris)


def _confirmed(folder):
    return {uri for path in folder.glob("published/ledgers/*.log") for uri in Ledger.read(path).confirmed}
