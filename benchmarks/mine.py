"""Time and memory of ``mine`` on a corpus of JATS files, beside its peers and its floor.

    python benchmarks/mine.py CORPUS [--parts run rerun one-worker tenfold peers queries]

It needs the ``test`` extra, and a machine that is doing nothing else.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from certnano.folder import Options, OutputFolder
from certnano.nanopubs.drafts.assertion import assertion_drafts, statements
from certnano.nanopubs.identity import load_identity
from certnano.nanopubs.minting import Minter
from certnano.nanopubs.nanopub import THIS, Draft
from certnano.pipeline.progress import Progress
from certnano.pipeline.run import Resources, mine_corpus

PARTS = "run", "rerun", "one-worker", "tenfold", "peers", "queries"
SAMPLE = 300


@dataclass(frozen=True)
class Measured:
    seconds: float
    cpu: float
    megabytes: float
    """The peak of the largest process."""
    printed: str


def measure(*arguments: object) -> Measured:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return Measured(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed)


def mine(label: str, corpus: Path, out: Path, jobs: int = 2) -> Measured:
    run = measure(__file__, corpus, "--mine-into", out, "--jobs", jobs)
    print(f"{label:34} {run.seconds:6.1f} s  {run.cpu:6.1f} CPU s  {run.megabytes:4.0f} MB", flush=True)
    return run


def rate(label: str, work: Callable[[int], object], count: int) -> float:
    work(0)
    start = time.process_time()
    for number in range(count):
        work(number)
    per_second = count / (time.process_time() - start)
    print(f"  {label:46} {per_second:7,.0f} a CPU second", flush=True)
    return per_second


def peers(out: Path, whole_rate: float) -> None:
    """Everyone gets the same assertion nanopublications."""
    import base64

    import nanopub
    import nanopub_sign
    import pyshacl
    import rdflib
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import padding

    from certnano.nanopubs.shacl import shape_problems
    from certnano.nanopubs.shapes import shape_files
    from certnano.nanopubs.signing import sign
    from certnano.nanopubs.trig import to_trig
    from certnano.nanopubs.user_shapes import rdflib_graph

    def drafts():
        papers = OutputFolder.open(out).papers()
        return (draft for mined in papers for _, draft in assertion_drafts(mined, statements(mined, keep_all=False)))

    identity, date = load_identity(), "2025-01-01T00:00:00Z"
    sample = list(islice(drafts(), SAMPLE))
    signed = [sign(draft, identity, date) for draft in sample]
    secret = base64.b64encode(identity.private_key).decode()
    orcid = "https://orcid.org/0000-0002-1825-0097"
    print(f"Peers, on {SAMPLE} nanopublications of {sum(len(list(n.triples())) for n in signed) / SAMPLE:.0f} triples:")

    key = serialization.load_der_private_key(identity.private_key, None)
    rate("RSA signature alone", lambda _: key.sign(b"x" * 8000, padding.PKCS1v15(), hashes.SHA256()), SAMPLE)
    fresh, minter = drafts(), Minter(identity)
    ours = rate("certnano: build, sign, serialise", lambda _: to_trig(sign(next(fresh), identity, date)), 10 * SAMPLE)
    rate("certnano: the same, validated", lambda _: minter.mint(next(fresh)), 10 * SAMPLE)

    unsigned = [_unsigned_trig(to_trig(each), each.uri) for each in signed]
    rust_profile = nanopub_sign.NpProfile(private_key=secret, orcid_id=orcid, name="", introduction_nanopub_uri="")
    rust = rate("nanopub-sign", lambda n: nanopub_sign.Nanopub(unsigned[n]).sign(profile=rust_profile).rdf(), SAMPLE)
    profile = nanopub.Profile(orcid_id=orcid, name="", private_key=secret, public_key=identity.public_key)

    def library(number: int) -> str:
        draft: Draft = sample[number]
        made = nanopub.Nanopub(conf=nanopub.NanopubConf(profile=profile))
        for part in ("assertion", "provenance", "pubinfo"):
            triples = [tuple(map(_temporary, triple)) for triple in getattr(draft, part)]
            for triple in rdflib_graph(triples):
                getattr(made, part).add(triple)
        made.sign()
        return made.rdf.serialize(format="trig")

    python = rate("nanopub library", library, 40)
    shapes = sum((rdflib.Graph().parse(path) for path in shape_files()), rdflib.Graph())
    graphs = [rdflib_graph(list(each.triples())) for each in signed[:40]]
    rate("pySHACL, one at a time", lambda n: pyshacl.validate(graphs[n], shacl_graph=shapes), len(graphs))
    rate("certnano's SHACL engine", lambda n: shape_problems(signed[n].triples()), SAMPLE)
    print(f"  The whole of mine is {whole_rate / python:.1f} times the nanopub library's signing alone.")
    print(f"  Building, signing and serialising is {ours / rust:.1f} times nanopub-sign.")


def _temporary(term):
    """The nanopub library's own placeholder, for ours."""
    if not isinstance(term, str):
        return term
    return term.replace(f"{THIS}/", THIS).replace(THIS, "http://purl.org/nanopub/temp/np#")


def _unsigned_trig(text: str, uri: str) -> str:
    return re.sub(r"  sub:sig .*? \.\n", "", text, flags=re.DOTALL).replace(uri, "http://purl.org/nanopub/temp/np")


def queries(out: Path) -> None:
    from certnano.store import open_store, select
    from certnano.store.stored import stored_queries

    start = time.perf_counter()
    open_store(out)
    print(f"{'Building the store':34} {time.perf_counter() - start:6.1f} s")
    for name in stored_queries():
        start = time.perf_counter()
        rows = select(out, name).rows
        print(f"  {name:32} {time.perf_counter() - start:6.2f} s  {len(rows):6,} rows", flush=True)


def renamed_copy(source: Path, folder: Path, copy: int) -> None:
    """New DOIs, PubMed ids and titles, so that each copy of the corpus cites only itself."""
    text = source.read_text(encoding="utf-8")
    text = re.sub(r"\b10\.(\d{4,5})/", rf"10.{copy}\1/", text)
    text = re.sub(r'(pub-id-type="pm[a-z-]*">(?:PMC)?)(\d{1,8}<)', rf"\g<1>{copy}\2", text)
    text = text.replace("<article-title>", f"<article-title>Copy {copy}: ")
    (folder / f"{copy}-{source.name}").write_text(text, encoding="utf-8")


def benchmark(corpus: Path, parts: Sequence[str], work: Path) -> None:
    files, out = sorted(corpus.glob("*.xml")), work / "out"
    run = mine(f"{len(files)} papers, two workers", corpus, out)
    nanopubs = OutputFolder.open(out).summary.nanopubs
    steps = json.loads(run.printed)
    for step, seconds in {**steps, "starting and coordinating": run.cpu - sum(steps.values())}.items():
        print(
            f"  {step:32} {seconds:6.1f} CPU s  {seconds / run.cpu:4.0%}  {nanopubs / seconds:9,.0f} nanopubs a second"
        )
    print(f"  {nanopubs:,} nanopublications, {nanopubs / run.cpu:.0f} a CPU second")
    if "rerun" in parts:
        print(f"{'certnano --help':34} {min(measure('-m', 'certnano', '--help').seconds for _ in range(5)):6.2f} s")
        mine("Nothing changed", corpus, out)
        grown = shutil.copytree(corpus, work / "grown")
        busiest = max(OutputFolder.open(out).links(), key=lambda link: link.confidence).citing.work
        name = OutputFolder.open(out).paper(busiest).paper.origin.name
        (grown / name).unlink()
        mine("One citing paper removed", grown, out)
        mine("One citing paper added", corpus, out)
    if "one-worker" in parts:
        print(
            f"  Two workers are {mine('One worker', corpus, work / 'one', 1).seconds / run.seconds:.2f} times as fast."
        )
    if "tenfold" in parts:
        larger = shutil.copytree(corpus, work / "larger")
        for copy in range(1, 10):
            for file in files:
                renamed_copy(file, larger, copy)
        large = mine("Ten times the corpus", larger, work / "ten")
        summary = OutputFolder.open(work / "ten").summary
        print(f"  {summary.papers:,} papers, {summary.references_resolved:,} references resolved")
        slower, larger_by = large.seconds / run.seconds, large.megabytes / run.megabytes
        print(f"  {slower:.1f} times the time, {larger_by:.2f} times the memory")
    # These come last because they swell this process, and a child's peak memory starts from its parent's.
    if "peers" in parts:
        peers(out, nanopubs / run.cpu)
    if "queries" in parts:
        queries(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--mine-into", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--jobs", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.mine_into:
        finished = mine_corpus(
            [arguments.corpus], arguments.mine_into, Options(), Resources(jobs=arguments.jobs), Progress()
        )
        print(json.dumps(finished.cpu))
        return
    with tempfile.TemporaryDirectory() as work:
        os.environ |= {"CERTNANO_CONFIG": work, "CERTNANO_PROFILE": work}
        benchmark(arguments.corpus, arguments.parts, Path(work))


if __name__ == "__main__":
    main()
