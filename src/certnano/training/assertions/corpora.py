"""The labelled sets behind the heads, each divided by document into parts for training, tuning and testing."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from certnano.errors import UnreadableError
from certnano.model.assertion import Aspect, Role
from certnano.model.paper import SectionKind
from certnano.readers import discover, read_papers
from certnano.userfiles import read_jsonl


class Part(StrEnum):
    TRAIN = "train"
    TUNE = "tune"
    TEST = "test"


@dataclass(frozen=True, slots=True)
class RoleExample:
    text: str
    role: Role


@dataclass(frozen=True, slots=True)
class AspectExample:
    text: str
    certain: dict[Aspect, bool]
    """For the aspects that are present."""


_SCIDT = {
    **dict.fromkeys(("fact", "hypothesis", "problem", "result", "implication"), Role.CLAIM),
    "method": Role.PROCEDURE,
    "goal": Role.AIM,
    "none": Role.OTHER,
}
_CSABSTRUCT = {
    "background": Role.CLAIM,
    "result": Role.CLAIM,
    "method": Role.PROCEDURE,
    "objective": Role.AIM,
    "other": Role.OTHER,
}
_SCICITE = {"background": Role.CLAIM, "result": Role.CLAIM, "method": Role.PROCEDURE}
_ARGUING = (SectionKind.INTRODUCTION, SectionKind.DISCUSSION, SectionKind.CONCLUSION)
_AUTHORS_ACT = re.compile(r"\b(?:[Ww]e|aims?|goal|purpose|whether|using|used|performed)\b|^(?:In order t|T)o |\?")
_REPORTS = re.compile(r"\b(?:that|may|might|because|since|shown)\b")
_POINTS_TO_DATA = re.compile(r"\((?:Fig|Table|[pP] ?[<=]|data not)")
_ASPECT_PARTS = {"train": Part.TRAIN, "val": Part.TUNE, "test": Part.TEST, "ext": Part.TEST}


def part_of(document: str) -> Part:
    """Of ten documents, two are for testing and one is for tuning."""
    bucket = int(hashlib.sha256(f"assertions {document}".encode()).hexdigest(), 16) % 10
    return Part.TEST if bucket < 2 else Part.TUNE if bucket == 2 else Part.TRAIN


def records(data: Path, name: str, part: Part) -> Iterator[dict[str, Any]]:
    """The documents of a set under ``claims/`` that fall in a part."""
    return (row for _, row in read_jsonl(data / "claims" / name / "dev.jsonl") if part_of(row["id"]) is part)


def detokenise(text: str) -> str:
    return re.sub(r" (?=[.,;:)\]?%])|(?<=[(\[]) ", "", text.strip())


def scidt_clauses(data: Path, part: Part) -> Iterator[list[tuple[str, str]]]:
    """Each sentence as its clauses, with their labels."""
    for paragraph in records(data, "clauses/scidt", part):
        sentence = []
        for clause, label in zip(paragraph["clauses"], paragraph["labels"], strict=True):
            sentence.append((clause, label))
            if clause.endswith((" .", " ?")):
                yield sentence
                sentence = []


def scidt_sentences(data: Path, part: Part) -> Iterator[RoleExample]:
    """A sentence claims if any of its clauses does."""
    for clauses in scidt_clauses(data, part):
        text, roles = detokenise(" ".join(text for text, _ in clauses)), {_SCIDT[label] for _, label in clauses}
        # "To test whether X binds Y, we..." is labelled goal, then hypothesis, yet claims nothing.
        if text.startswith(("to ", "in order to ")) and Role.PROCEDURE in roles:
            roles = {Role.PROCEDURE}
        yield RoleExample(text, next(role for role in Role if role in roles))


def csabstruct_sentences(data: Path, part: Part) -> Iterator[RoleExample]:
    for abstract in records(data, "roles/csabstruct", part):
        for text, label in zip(abstract["sentences"], abstract["labels"], strict=True):
            yield RoleExample(text, _CSABSTRUCT[label])


def scicite_sentences(data: Path, part: Part) -> Iterator[RoleExample]:
    """The set names no documents, so it is divided by sentence."""
    for row in records(data, "roles/scicite", part):
        yield RoleExample(" ".join(row["text"].split()), _SCICITE[row["label"]])


def main_claims(data: Path, part: Part) -> Iterator[RoleExample]:
    """Only an abstract's main claims are marked; its background and lesser findings count as ``OTHER`` here."""
    for abstract in records(data, "roles/claims", part):
        for text, label in zip(abstract["sentences"], abstract["labels"], strict=True):
            yield RoleExample(text, Role.CLAIM if label == "1" else Role.OTHER)


def sentences_by_section(folder: Path) -> Iterator[RoleExample]:
    """Full-text sentences whose section all but gives their role away. Nobody labelled these."""
    for path in discover([folder]):
        try:
            papers = list(read_papers(path))
        except UnreadableError:
            continue
        for paper in papers:
            for sentence in paper.sentences:
                kind, text = paper.sections[sentence.section].kind, sentence.text
                if kind is SectionKind.METHODS and not _REPORTS.search(text):
                    yield RoleExample(text, Role.PROCEDURE)
                elif kind in _ARGUING or (kind is SectionKind.RESULTS and _POINTS_TO_DATA.search(text)):
                    yield RoleExample(text, Role.OTHER if _AUTHORS_ACT.search(text) else Role.CLAIM)


def aspect_findings(data: Path, part: Part) -> Iterator[AspectExample]:
    for _, row in read_jsonl(data / "rigour" / "aspects" / "aspect-level-certainty.jsonl"):
        if _ASPECT_PARTS[row["split"]] is part:
            labels = row["aspect-level-certainty"].items()
            yield AspectExample(
                row["finding"],
                {Aspect(name.lower()): label == "Certain" for name, label in labels if label != "NotPresent"},
            )
