"""What every task of a run shares, and the digests that say whether earlier work still holds."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from certnano.folder.layout import Layout
from certnano.folder.summary import Options
from certnano.locations import rdf_folder
from certnano.nanopubs.identity import Identity


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    layout: Layout
    options: Options
    identity: Identity
    date: str | None
    """From ``SOURCE_DATE_EPOCH``."""

    @property
    def signing(self) -> str:
        """Changes when the same analysis would give other nanopublications."""
        return digest(code_digest(), self.identity.agent, self.identity.public_key, self.date)


def digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]


@cache
def code_digest() -> str:
    """Of certnano's own code, weights and templates, so that no result outlives what made it."""
    total = hashlib.sha256()
    for folder in (Path(__file__).parents[1], rdf_folder("templates")):
        for path in sorted(folder.rglob("*.*")):
            if path.is_file() and "__pycache__" not in path.parts:
                total.update(path.read_bytes())
    return total.hexdigest()


def reading_digest(options: Options) -> str:
    """Changes when the same file would be read differently. A faulty metadata table fails here, before any work."""
    from certnano.readers import MetadataTable, fingerprint

    if options.metadata:
        MetadataTable.load(Path(options.metadata))
    return digest(code_digest(), bool(options.grobid), options.metadata and fingerprint(Path(options.metadata)))


def analysis_digest(options: Options) -> str:
    """Changes when the same paper would be analysed differently.

    Models are fetched and vocabularies compiled here, once, so that any fault is named before mining starts.
    """
    from certnano.encoders import prepare_encoder
    from certnano.rigour import load_criteria, profiler_stamp

    parts: list[object] = [code_digest(), options.keep_all]
    if options.model:
        from certnano.certainty import CertaintyModel

        parts.append(CertaintyModel.load(Path(options.model)).stamp)
    if options.ontologies or options.ner:
        from certnano.grounding import load_grounder

        parts.append(load_grounder([Path(name) for name in options.ontologies], ner=options.ner).stamp)
    criteria = load_criteria(Path(options.criteria) if options.criteria else None)
    # Alignment always uses the default encoder.
    return digest(*parts, profiler_stamp(prepare_encoder(options.encoder), criteria), prepare_encoder())
