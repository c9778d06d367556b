"""The templates and the vocabulary: nanopublications that ship signed, so that every user's output names the same."""

import re
from functools import cache
from pathlib import Path

from certnano.locations import rdf_folder


def definition_files() -> list[Path]:
    return [rdf_folder("ontologies") / "certnano.trig", *sorted(rdf_folder("templates").glob("*.trig"))]


@cache
def template_uri(name: str) -> str:
    return _uri(rdf_folder("templates") / f"{name}.trig")


@cache
def vocabulary_uri() -> str:
    return _uri(rdf_folder("ontologies") / "certnano.trig")


def _uri(path: Path) -> str:
    (uri,) = re.findall(r"@prefix this: <(.+?)>", path.read_text(encoding="utf-8"))
    return str(uri)
