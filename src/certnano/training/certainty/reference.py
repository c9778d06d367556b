"""Other people's data that widens the default model, read from the reference data folder."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from certnano.assertions.cues import Strength, find_cues
from certnano.assertions.wording import Wording
from certnano.errors import InputError
from certnano.training.certainty.examples import Example
from certnano.userfiles import read_jsonl

_DISPUTED_CUE = re.compile(r"indicat\w+(?: that)?|either|or|and/or", re.IGNORECASE)
# "We show that X can Y" is no hedge in BioScope but mostly B in Prieto et al.'s corpus, whose convention wins.
_REPORTED_ABILITY = re.compile(r"\bthat\b.*\b(?:can|could)\b(?! not)")
_BEYOND_THE_RULES = re.compile(r"\?|\b(?:could|(?:proposed|considered|suggested|thought) (?:to|as)|assum|suppos|debat)")
_ANY_HEDGE = re.compile(
    r"\b(?:may|might|could|would|should|can|suggest|possib|potential|perhaps|probabl|(?:un)?likely|appear|apparent|seem"
    r"|presum|putativ|propos|hypothe|specul|postulat|conjectur|assum|believ|thought|think|suspect|suppos|expect|argu"
    r"|impl[yi]|whether|unclear|unknown|uncertain|known|underst|plausib|conceiv|consider|claim|tend|hope|doubt|if"
    r"|question|remain|predict|support|rule|exclud|clear|debat|controvers|hint|point|promis|posit\b)|\?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    """Each kind of data, without the part that is held out for measuring."""

    hedges: tuple[Example, ...] = ()
    ratings: tuple[Example, ...] = ()
    labelled: tuple[Example, ...] = ()
    """Sentences with an ambiguous cue word, model-labelled one by one."""
    plain: tuple[Example, ...] = ()
    """Sentences with no word that could be a hedge, taken to be A."""
    lookalikes: tuple[Example, ...] = ()
    """Sentences with such a word where the cue rules see no doubt, as in "likelihood ratio", also taken to be A."""


def read_reference(folder: Path) -> Reference:
    labelled = {example.text for held in (False, True) for example in read_model_labelled(folder, held_out=held)}
    sentences = [text for text in _sentences(folder) if len(text) < 300 and text not in labelled]
    measured = {example.text for example in (*read_hedges(folder, held_out=True), *read_ratings(folder, "test", "ext"))}
    return Reference(
        hedges=tuple(example for example in read_hedges(folder, held_out=False) if example.text not in measured),
        ratings=tuple(example for example in read_ratings(folder, "train", "val") if example.text not in measured),
        labelled=tuple(read_model_labelled(folder, held_out=False)),
        plain=tuple(Example(text, "A") for text in sentences if not _ANY_HEDGE.search(text)),
        lookalikes=tuple(Example(text, "A") for text in sentences if _ANY_HEDGE.search(text) and not _is_cued(text)),
    )


def read_hedges(folder: Path, *, held_out: bool) -> Iterator[Example]:
    """BioScope, split by document. Sentences hedged only by "indicate" or "(either) or" are left out."""
    for row in _records(folder / "claims/hedges/bioscope/dev.jsonl", "doc", "text", "cues"):
        cues = [cue["text"] for cue in row["cues"] if cue["type"] == "speculation"]
        if _is_held_out(row["doc"]) == held_out and not (cues and all(map(_DISPUTED_CUE.fullmatch, cues))):
            open_to_b = not held_out and _REPORTED_ABILITY.search(row["text"])
            yield Example(row["text"], "BC" if cues else "AB" if open_to_b else "A")


def read_ratings(folder: Path, *splits: str) -> Iterator[Example]:
    """Pei and Jurgens' findings, with their ratings from 1 to 6 as strengths."""
    rating = "sentence-level-certainty"
    for row in _records(folder / f"rigour/aspects/{rating}.jsonl", "finding", "split", rating):
        if row["split"] in splits:
            yield Example(row["finding"], "ABC", (row[rating] - 1) / 5)


def read_model_labelled(folder: Path, *, held_out: bool) -> Iterator[Example]:
    """The sentences whose hashes are in ``sentence-labels.tsv``."""
    lines = (files(__package__) / "sentence-labels.tsv").read_text(encoding="utf-8").splitlines()
    labels = dict(line.split("\t") for line in lines[1:])
    for text in _sentences(folder):
        key = hashlib.sha256(text.encode()).hexdigest()[:16]
        if key in labels and _is_held_out(key) == held_out:
            yield Example(text, labels[key])


def _sentences(folder: Path) -> list[str]:
    """Citing sentences (SciCite), and those of computer-science (CSAbstruct) and biomedical abstracts."""
    roles = folder / "claims/roles"
    texts = [row["text"] for row in _records(roles / "scicite/dev.jsonl", "text")]
    for name in ("csabstruct", "claims"):
        texts += [text for row in _records(roles / name / "dev.jsonl", "sentences") for text in row["sentences"]]
    return list(dict.fromkeys(texts))


def _is_cued(text: str) -> bool:
    doubted = any(cue.strength >= Strength.HEDGE for cue in find_cues(Wording.of(text)))
    return doubted or bool(_BEYOND_THE_RULES.search(text))


def _is_held_out(key: str) -> bool:
    return hashlib.sha256(f"certainty:{key}".encode()).digest()[0] % 4 == 0


def _records(path: Path, *fields: str) -> Iterator[dict[str, Any]]:
    for line, record in read_jsonl(path):
        if missing := [field for field in fields if field not in record]:
            raise InputError(f"{path}, line {line}: no field named {', '.join(missing)}")
        yield record
