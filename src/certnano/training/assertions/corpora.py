"""The labelled sets behind the heads, each divided by document into parts for training, tuning and testing."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from certnano.model.assertion import Aspect, Role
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


def scidt_sentences(data: Path, part: Part) -> Iterator[RoleExample]:
    """Clauses joined into sentences again. A sentence claims if any of its clauses does."""
    for paragraph in records(data, "clauses/scidt", part):
        clauses: list[str] = []
        roles: set[Role] = set()
        for clause, label in zip(paragraph["clauses"], paragraph["labels"], strict=True):
            clauses.append(clause)
            roles.add(_SCIDT[label])
            if clause.endswith((" .", " ?")):
                # "To test whether X binds Y, we..." is labelled goal, then hypothesis, yet claims nothing.
                opens_with_aim = clauses[0].startswith(("to ", "in order to ")) and Role.PROCEDURE in roles
                order = (Role.PROCEDURE,) if opens_with_aim else (Role.CLAIM, Role.PROCEDURE, Role.AIM, Role.OTHER)
                yield RoleExample(detokenise(" ".join(clauses)), next(role for role in order if role in roles))
                clauses, roles = [], set()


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


def aspect_findings(data: Path, part: Part) -> Iterator[AspectExample]:
    for _, row in read_jsonl(data / "rigour" / "aspects" / "aspect-level-certainty.jsonl"):
        if _ASPECT_PARTS[row["split"]] is part:
            labels = row["aspect-level-certainty"].items()
            yield AspectExample(
                row["finding"],
                {Aspect(name.lower()): label == "Certain" for name, label in labels if label != "NotPresent"},
            )
