"""Roles, cues, polarity and aspects against people's labels."""

from collections.abc import Iterator
from pathlib import Path

from certnano.assertions import AssertionFinder, predict_aspects
from certnano.assertions.cues import find_cues
from certnano.assertions.wording import Wording
from certnano.evaluation.assertions.measure import Measure, analyse, f1, share
from certnano.model.assertion import Aspect, AspectLabel, Polarity, Role
from certnano.training.assertions import corpora
from certnano.training.assertions.corpora import Part
from certnano.userfiles import read_jsonl


def claim_detection(data: Path, finder: AssertionFinder, part: Part) -> Iterator[Measure]:
    for name, read in (
        ("SciDT", corpora.scidt_sentences),
        ("CSAbstruct", corpora.csabstruct_sentences),
        ("SciCite", corpora.scicite_sentences),
        ("main claims", corpora.main_claims),
    ):
        examples = list(read(data, part))
        true = [example.role is Role.CLAIM for example in examples]
        found = analyse(finder, (example.text for example in examples))
        predicted = [any(assertion.role is Role.CLAIM for assertion in assertions) for assertions in found]
        yield f1(name, "claim detection", zip(predicted, true, strict=True))
        yield f1(name, "baseline: every sentence claims", ((True, claims) for claims in true))


def cues_and_polarity(data: Path, finder: AssertionFinder, part: Part) -> Iterator[Measure]:
    """BioScope marks every negation, not only that of the main predicate, so recall has a low ceiling."""
    path = data / "claims" / "hedges" / "bioscope" / "dev.jsonl"
    rows = [row for _, row in read_jsonl(path) if corpora.part_of(row["doc"]) is part]
    negations, listed = [], []
    for row, assertions in zip(rows, analyse(finder, (row["text"] for row in rows)), strict=True):
        negative = any(assertion.polarity is Polarity.NEGATIVE for assertion in assertions)
        negations.append((negative, any(cue["type"] == "negation" for cue in row["cues"])))
        if row["speculative"]:
            listed.append(any(cue.strength for cue in find_cues(Wording.of(row["text"]))))
    yield f1("BioScope", "negative polarity, against any negation", negations)
    yield share("BioScope", "hedged sentences with a cue of doubt", listed)


def aspects(data: Path, part: Part) -> Iterator[Measure]:
    examples = list(corpora.aspect_findings(data, part))
    pairs = list(zip(predict_aspects(example.text for example in examples), examples, strict=True))
    for aspect in Aspect:
        present = ((any(label.aspect is aspect for label in found), aspect in true.certain) for found, true in pairs)
        yield f1("Pei and Jurgens", f"{aspect}: present", present)
        for certain, name in ((True, "certain"), (False, "uncertain")):
            label = AspectLabel(aspect=aspect, certain=certain)
            outcomes = ((label in found, true.certain.get(aspect) is certain) for found, true in pairs)
            yield f1("Pei and Jurgens", f"{aspect}: {name}", outcomes)
