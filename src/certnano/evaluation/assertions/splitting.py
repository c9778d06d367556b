"""Where sentences are split, against where people divide them."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

from certnano.assertions import AssertionFinder
from certnano.assertions.cuts import segment
from certnano.assertions.wording import Wording
from certnano.evaluation.assertions.measure import Measure, analyse, share
from certnano.model.assertion import Assertion, Role
from certnano.readers import loose_sentence
from certnano.readers.splitter import split_sentences
from certnano.training.assertions import corpora
from certnano.training.assertions.corpora import Part, detokenise
from certnano.userfiles import read_lines

_MARK = "<blue>"
_SAME_SPAN = 0.9
_GAP = re.compile(r"\W*(?:(?:and|but|yet|whereas|while|although|though)\b\W*)?")


def discourse_units(data: Path, finder: AssertionFinder, part: Part) -> Iterator[Measure]:
    """SciDTB divides at every clause, far more often than is wanted here, so only precision is meaningful."""
    sentences: list[list[str]] = [[]]
    for abstract in corpora.records(data, "clauses/scidtb", part):
        for unit in abstract["edus"]:
            sentences[-1].append(detokenise(unit["text"]))
            if unit["sentence_end"]:
                sentences.append([])
    sentences = [units for units in sentences if units]
    possible, made = [], []
    for units, assertions in zip(sentences, analyse(finder, map(" ".join, sentences)), strict=True):
        text, ends = " ".join(units), _ends(units)
        cuts = pairwise(segment(Wording.of(text).without_asides(), []))
        possible += [any(_near(text, left.end, end) for end in ends) for left, _ in cuts]
        made += [any(_near(text, left.end, end) for end in ends) for left in assertions[:-1]]
    yield share("SciDTB", "possible cuts on a unit boundary", possible)
    yield share("SciDTB", "splits on a unit boundary", made)


def changes_of_stance(data: Path, finder: AssertionFinder, part: Part) -> Iterator[Measure]:
    """A result or fact followed, after a comma or semicolon, by an implication or hypothesis should be split."""
    sentences = list(corpora.scidt_clauses(data, part))
    texts = [detokenise(" ".join(text for text, _ in clauses)) for clauses in sentences]
    changing, uniform = [], []
    for clauses, assertions in zip(sentences, analyse(finder, texts), strict=True):
        if len({label for _, label in clauses}) == 1:
            uniform.append(len(assertions) == 1)
        elif any(
            before in ("result", "fact") and after in ("implication", "hypothesis") and text.endswith((",", ";"))
            for (text, before), (_, after) in pairwise(clauses)
        ):
            changing.append(len(assertions) > 1)
    yield share("SciDT", "finding then interpretation: split", changing)
    yield share("SciDT", "one discourse type: left whole", uniform)


def marked_spans(data: Path, finder: AssertionFinder) -> Iterator[Measure]:
    """Each marked span against the assertion that shares most words with it, and against the best whole sentence."""
    ours, whole, claims = [], [], []
    for line in read_lines(data / "certainty" / "survey-45-in-context.txt"):
        before, marked, after = re.sub(r"^\d+-", "", line).split(_MARK)
        passage = before + marked + after
        target = _words(passage, len(before), len(before) + len(marked))
        spans = split_sentences(passage, loose_sentence(passage).citations)
        found: list[tuple[float, Assertion]] = [
            (_overlap(target, _words(passage, start + assertion.start, start + assertion.end)), assertion)
            for (start, _), assertions in zip(spans, analyse(finder, (passage[a:b] for a, b in spans)), strict=True)
            for assertion in assertions
        ]
        overlap, best = max(found, key=lambda pair: pair[0])
        ours.append(overlap)
        claims.append(best.role is Role.CLAIM)
        whole.append(max(_overlap(target, _words(passage, *span)) for span in spans))
    for name, overlaps in (("assertions", ours), ("baseline: whole sentences", whole)):
        yield share("45 marked spans", f"{name}, mean word overlap", overlaps)
        yield share("45 marked spans", f"{name}, overlap of .9 or more", [value >= _SAME_SPAN for value in overlaps])
    yield share("45 marked spans", "best assertion is a claim", claims)


def _ends(units: list[str]) -> list[int]:
    return [end - 1 for end in accumulate(len(unit) + 1 for unit in units[:-1])]


def _near(text: str, first: int, second: int) -> bool:
    """Whether only punctuation and a joining word lie between two offsets."""
    return bool(_GAP.fullmatch(text, min(first, second), max(first, second)))


def _words(text: str, start: int, end: int) -> set[int]:
    return {word.end() for word in re.compile(r"\w+").finditer(text, start, end)}


def _overlap(first: set[int], second: set[int]) -> float:
    return len(first & second) / len(first | second)
