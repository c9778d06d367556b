"""Data moves one way: a package imports only those that come before it."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import certnano

ORDER = """
    _version errors model locations atomic userfiles cells identifiers webclient readers certainty assertions encoders
    rigour grounding drift folder nanopubs store exports report pipeline serving fetching publishing api training
    evaluation discovery survey cli
""".split()  # noqa: SIM905
ROOT = Path(certnano.__file__).parent


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("certnano."):
            yield node.module.split(".")[1]


@pytest.mark.parametrize("package", ORDER)
def test_no_package_imports_a_later_one(package):
    files = list((ROOT / package).rglob("*.py")) or [ROOT / f"{package}.py"]
    # Training and evaluation share their data sets.
    later = set(ORDER[ORDER.index(package) + 1 :]) - ({"evaluation"} if package == "training" else set())
    assert {name for file in files for name in imported_packages(file)} & later == set()


def test_help_loads_no_heavy_library():
    code = "import sys, certnano.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "lxml", "rdflib", "pyoxigraph", "httpx", "onnxruntime", "jinja2"} & set(loaded) == set()


def test_the_public_functions_work_together(examples):
    (paper,) = certnano.read(min(examples.iterdir()))
    assert paper.ids.doi == "10.5555/certnano.bio.2012"
    sure, hedged = certnano.classify(["X inhibits Y.", "We speculate that X might inhibit Y."])
    assert (sure.weakest.certainty.category, hedged.weakest.certainty.category) == ("A", "C")
    (row,) = certnano.trace(
        min(examples.iterdir()), "miR-9901 inhibits the expression of the tumour suppressor ZELK4 [1]."
    )
    assert row["verdict"] == "escalated"
    with pytest.raises(certnano.CertnanoError, match=r"absent\.xml"):
        certnano.read("absent.xml")


def test_no_pattern_repeats_a_group_possessively():
    """Debian 12's Python 3.11.2 matches ``(...)*+`` wrongly, and silently. ``(?>(...)*)`` means the same and works."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")
    assert [file.name for file in ROOT.rglob("*.py") if possessive.search(file.read_text(encoding="utf-8"))] == []
