"""Statements made from the grammar in ``phrasebook.txt``: the same claims under hedges, boosters and look-alikes."""

import random
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from certnano.training.certainty.examples import Example

_PIECE = re.compile(r"\$\w+|[{|}]|[^${|}]+")
_FILLERS = """
    important essential higher lower greater high low similar different common new novel recent previous present
    current experimental independent key major data analysis model method system mechanism effect difference
    performance patients people users risk work research other several many some most both all each first significant
    strong direct increased reduced related measured observed induced binding function reported identified
    """.split()  # noqa: SIM905

_Choices = list[list["str | _Choices"]]


def make_examples(count: int, carriers: Sequence[str], rng: random.Random) -> list[Example]:
    """Draw statements. ``carriers`` are real unhedged sentences, which fill half of the ``$clause`` slots."""
    phrases, patterns, weights = _grammar()

    def expand(choices: _Choices) -> str:
        return "".join(fill(part) if isinstance(part, str) else expand(part) for part in rng.choice(choices))

    def fill(part: str) -> str:
        if part == "$clause":
            return rng.choice(carriers).rstrip(". ") if carriers and rng.random() < 0.5 else fill("$made")
        if part == "$word":
            return rng.choice(_FILLERS)
        return expand(phrases[part]) if part.startswith("$") else part

    return [
        Example(" ".join(expand(choices).split()), categories, strength, noise=1e-6)
        for categories, strength, choices in rng.choices(patterns, weights, k=count)
    ]


@cache
def _grammar() -> tuple[dict[str, _Choices], list[tuple[str, float | None, _Choices]], list[int]]:
    phrases, patterns, weights = {}, [], []
    for line in (files(__package__) / "phrasebook.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("$"):
            name, text = line.split(" =", 1)
            phrases[name] = _parse(text)
        elif line and not line.startswith("#"):
            weight, categories, strength, text = line.split(" ", 3)
            patterns.append((categories, None if strength == "-" else float(strength), _parse(text)))
            weights.append(int(weight))
    return phrases, patterns, weights


def _parse(text: str) -> _Choices:
    nested: list[_Choices] = [[[]]]
    for piece in _PIECE.findall(text):
        if piece == "{":
            nested.append([[]])
        elif piece == "|":
            nested[-1].append([])
        elif piece == "}":
            inner = nested.pop()
            nested[-1][-1].append(inner)
        else:
            nested[-1][-1].append(piece)
    [choices] = nested
    return choices
