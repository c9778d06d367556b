"""The linking sets, read and analysed as ``certnano trace`` reads and analyses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from certnano.assertions import AssertionFinder
from certnano.drift.index import Passage
from certnano.drift.terms import terms, without_markers
from certnano.drift.tracing import Claim, claim_of, read_cited
from certnano.drift.weights import Background
from certnano.errors import InputError
from certnano.identifiers import title_key
from certnano.model.mined import MinedPaper
from certnano.userfiles import read_jsonl

BIOMEDICAL, COMPUTING = "bio", "cs"
_SCORED = ("ok", "none")
_COMMON = 4
"""Rarer terms are left out of the background."""
_SHORTEST_PIECE = 30


_fold = lru_cache(maxsize=20_000)(title_key)


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    claim: Claim
    evidence: tuple[str, ...]
    """Sentences of the cited paper, as ``title_key`` folds them. Empty where people found none."""
    label: str = ""

    def is_evidence(self, text: str) -> bool:
        """Our sentences are not always the set's, so one may hold the other."""
        key = _fold(text)
        return any(
            key == gold or (min(len(key), len(gold)) >= _SHORTEST_PIECE and (key in gold or gold in key))
            for gold in self.evidence
        )

    def relevant(self, passages: Iterable[Passage]) -> list[bool]:
        return [self.is_evidence(passage.text) for passage in passages]


@dataclass(frozen=True, slots=True, kw_only=True)
class CitedPaper:
    field: str
    name: str
    mined: MinedPaper
    sentences: Sequence[str]
    """In the set's own division."""
    examples: Sequence[Example]


def read_linking(data: Path, finder: AssertionFinder) -> list[CitedPaper]:
    """The development splits under ``data/claims/linking``."""
    papers = []
    for field in (BIOMEDICAL, COMPUTING):
        folder = data / "claims" / "linking" / field / "dev"
        if not folder.is_dir():
            raise InputError(f"{folder} is missing; give the folder of the reference data with --data")
        rows = [row for _, row in read_jsonl(folder / "citances.jsonl") if row.get("evidence_status", "ok") in _SCORED]
        for _, paper in read_jsonl(folder / "sentences.jsonl"):
            examples = [
                Example(
                    claim=claim_of(row["citance"], row["marker"], row["marker_start"]),
                    evidence=tuple(map(title_key, row["evidence"])),
                    label=row["label"],
                )
                for row in rows
                # Only in the biomedical set is a lack of evidence a judgement.
                if row["paper"] == paper["paper"] and (row["evidence"] or field == BIOMEDICAL)
            ]
            mined = read_cited(folder / "papers" / f"{paper['paper']}.txt", finder)
            papers.append(
                CitedPaper(
                    field=field, name=paper["paper"], mined=mined, sentences=paper["sentences"], examples=examples
                )
            )
    return papers


def read_background(data: Path) -> Background:
    """Count terms in citing sentences from SciCite and in biomedical sentences from BioScope."""
    files = (data / "claims/roles/scicite/dev.jsonl", data / "claims/hedges/bioscope/dev.jsonl")
    return count_terms(row["text"] for file in files for _, row in read_jsonl(file))


def count_terms(texts: Iterable[str]) -> Background:
    sentences = [set(terms(without_markers(text))) for text in texts]
    counts = Counter(term for sentence in sentences for term in sentence)
    return Background(sentences=len(sentences), counts={term: n for term, n in counts.items() if n >= _COMMON})
