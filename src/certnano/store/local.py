"""The store of a mined folder: built on first use, and again when its TriG files change."""

import hashlib
import logging
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock
from pyoxigraph import RdfFormat, Store

from certnano.errors import OutputError
from certnano.folder import OutputFolder
from certnano.store.sparql import PROLOGUE

_BATCH_BYTES = 16 * 2**20

# What Nanopub Query adds to the nanopublications that it loads, as far as the stored queries need it.
_ADMIN = (
    PROLOGUE
    + """
INSERT { GRAPH npa:graph {
  ?np np:hasAssertion ?assertion ; np:hasProvenance ?provenance ; np:hasPublicationInfo ?info ;
    npa:hasValidSignatureForPublicKey ?key ; npa:hasValidSignatureForPublicKeyHash ?hash ; npa:artifactCode ?code ;
    npx:signedBy ?signer .
} } WHERE {
  GRAPH ?head { ?np np:hasAssertion ?assertion ; np:hasProvenance ?provenance ; np:hasPublicationInfo ?info }
  GRAPH ?info { ?signature npx:hasSignatureTarget ?np ; npx:hasPublicKey ?key ; npx:signedBy ?signer }
  BIND (SHA256(?key) AS ?hash)
  BIND (SUBSTR(STR(?np), STRLEN(STR(?np)) - 44) AS ?code)
} ;
INSERT { GRAPH npa:graph { ?np ?property ?value } } WHERE {
  VALUES ?property { npx:hasNanopubType npx:introduces dct:created dct:creator rdfs:label }
  GRAPH npa:graph { ?np np:hasPublicationInfo ?info }
  GRAPH ?info { ?np ?property ?value }
} ;
INSERT { GRAPH npa:graph { ?np npx:invalidates ?old } } WHERE {
  { GRAPH ?info { ?np npx:supersedes ?old } GRAPH npa:graph { ?np np:hasPublicationInfo ?info } }
  UNION { GRAPH ?assertion { ?agent npx:retracts ?old } GRAPH npa:graph { ?np np:hasAssertion ?assertion } }
} ;
# A mined nanopublication that was published as a new version is listed as that version alone.
DELETE { GRAPH npa:graph { ?mined npx:hasNanopubType ?type } } WHERE {
  GRAPH ?info { ?version prov:alternateOf ?mined }
  GRAPH npa:graph { ?mined npx:hasNanopubType ?type }
} ;
# A version of something that has since been mined anew gives way to the new result.
DELETE { GRAPH npa:graph { ?version npx:hasNanopubType ?type } } WHERE {
  GRAPH ?info { ?version prov:alternateOf ?mined }
  GRAPH npa:graph { ?version npx:hasNanopubType ?type FILTER NOT EXISTS { ?mined np:hasAssertion ?assertion } }
}
"""
)


def open_store(path: Path) -> Store:
    """For reading only. A folder that cannot be written to gets a store in memory."""
    folder = OutputFolder.open(path)
    files = [*folder.trig_files(), *sorted(folder.layout.archive.rglob("*.trig"))]
    if not os.access(folder.layout.derived if folder.layout.derived.exists() else path, os.W_OK):
        return _fill(Store(), files)
    stores = folder.layout.derived / "stores"
    current = stores / _version(path, files)
    stores.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(folder.layout.derived / "stores.lock"):
        try:
            return Store.read_only(str(current))
        except (OSError, RuntimeError):
            for old in stores.iterdir():
                shutil.rmtree(old, ignore_errors=True)
            _build(stores / "partial", files)
            (stores / "partial").rename(current)
            return Store.read_only(str(current))


def _version(root: Path, files: list[Path]) -> str:
    digest = hashlib.sha256(_ADMIN.encode())
    for file in files:
        status = file.stat()
        digest.update(os.fsencode(f"{file.relative_to(root)} {status.st_size} {status.st_mtime_ns}\n"))
    return digest.hexdigest()[:16]


def _build(path: Path, files: list[Path]) -> None:
    store = _fill(Store(path), files)
    store.flush()
    store.optimize()


def _fill(store: Store, files: list[Path]) -> Store:
    if (size := sum(file.stat().st_size for file in files)) > _BATCH_BYTES:
        logging.getLogger("certnano").warning("Building the SPARQL store from %d MB of TriG.", size // 10**6)
    try:
        for batch in _batches(files):
            store.bulk_load(batch, RdfFormat.TRIG)
    except SyntaxError as error:
        raise OutputError(f"a TriG file is damaged ({error.msg}); `certnano validate` names it") from None
    store.update(_ADMIN)
    return store


def _batches(files: list[Path]) -> Iterator[bytes]:
    """Each load has a fixed cost, and TriG documents can be joined."""
    batch = bytearray()
    for file in files:
        batch += file.read_bytes() + b"\n"
        if len(batch) >= _BATCH_BYTES:
            yield bytes(batch)
            batch.clear()
    yield bytes(batch)
