"""How much of a paper the PDF reader recovers, judged against the same paper's JATS."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from certnano.identifiers import title_key
from certnano.model.paper import Paper, Reference, SectionKind, Sentence

_FOLDED = str.maketrans({**dict.fromkeys("‐‑‒–—−", "-"), **dict.fromkeys("‘’′", "'"), **dict.fromkeys("“”", '"')})
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True, kw_only=True)
class TwinScore:
    sentences: int
    missed_sentences: tuple[str, ...]
    markers: int
    missed_markers: tuple[str, ...]
    same_doi: bool
    same_title: bool


def score_against_twin(read: Paper, twin: Paper) -> TwinScore:
    """The twin's abstract, body and captions are scored; its tables and back matter are not.

    A sentence is whole if ``read`` has one with the same characters, apart from white space and the shapes of dashes
    and quotes. A marker is right if the likest sentence of ``read`` cites every reference that the marker names.
    """
    skipped = (SectionKind.TABLE, SectionKind.BACK)
    gold = [sentence for sentence in twin.sentences if twin.sections[sentence.section].kind not in skipped]
    recovered = {_folded(sentence.text) for sentence in read.sentences}
    keys = {reference.key: _counterpart(reference, read.references) for reference in twin.references}
    words = [(_words(sentence.text), sentence) for sentence in read.sentences]
    missed_markers = []
    for sentence in gold:
        if sentence.citations:
            cited = {key for citation in _likest(sentence, words).citations for key in citation.keys}
            missed_markers += [
                sentence.text[max(0, citation.start - 40) : citation.end]
                for citation in sentence.citations
                if not cited.issuperset(keys[key] for key in citation.keys)
            ]
    return TwinScore(
        sentences=len(gold),
        missed_sentences=tuple(sentence.text for sentence in gold if _folded(sentence.text) not in recovered),
        markers=sum(len(sentence.citations) for sentence in gold),
        missed_markers=tuple(missed_markers),
        same_doi=read.ids.doi == twin.ids.doi,
        same_title=title_key(read.title or "") == title_key(twin.title or ""),
    )


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).translate(_FOLDED).split())


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def _likeness(one: set[str], other: set[str]) -> float:
    return len(one & other) / (len(one | other) or 1)


def _likest(sentence: Sentence, candidates: Iterable[tuple[set[str], Sentence]]) -> Sentence:
    own = _words(sentence.text)
    return max(candidates, key=lambda candidate: _likeness(own, candidate[0]))[1]


def _counterpart(reference: Reference, printed: Sequence[Reference]) -> str | None:
    """The key of the printed entry that shares most words with the reference, if that is at least 40% of both."""
    own = _words(reference.text)
    likeness, key = max(((_likeness(own, _words(entry.text)), entry.key) for entry in printed), default=(0, ""))
    return key if likeness >= 0.4 else None
