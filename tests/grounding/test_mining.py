"""Grounding as users meet it: through ``certnano mine``."""

from dataclasses import astuple

from pyoxigraph import RdfFormat, parse

from certnano.folder import OutputFolder
from certnano.grounding.predicates import HAS_FUNCTION, IMPROVES, INHIBITS
from tests.grounding.helpers import FIGURE_7, ROLES

ONCOGENE, SUPPRESSOR = (f"http://purl.obolibrary.org/obo/NCIT_{code}" for code in ("C16936", "C17362"))


def categories_by_triple(folder):
    found = {}
    for paper in OutputFolder.open(folder).papers():
        for assertion in paper.assertions:
            for triple in assertion.triples:
                found.setdefault(astuple(triple), set()).add(assertion.certainty.category)
    return found


def test_figure_7_with_mirbase(cli, data, tmp_path):
    paper, out = tmp_path / "paper.md", tmp_path / "out"
    paper.write_text(f"# MicroRNAs in cancer\n\n## Introduction\n\n{FIGURE_7}\n", encoding="utf-8")
    mirbase = data / "papers" / "concepts" / "vocab" / "mirbase.tsv"
    assert cli("mine", paper, "--out", out, "--jobs", 1, "--ontology", mirbase, "--ontology", ROLES).status == 0
    roles = {"MI0000681": ONCOGENE, "MI0000077": ONCOGENE, "MI0000069": SUPPRESSOR, "MI0000070": SUPPRESSOR}
    assert categories_by_triple(out) == {
        (f"http://identifiers.org/mirbase/{accession}", HAS_FUNCTION, role): {"A"} for accession, role in roles.items()
    }
    quads = (quad for file in out.rglob("*.trig") for quad in parse(path=file, format=RdfFormat.TRIG))
    published = {(quad.subject.value, quad.predicate.value, quad.object.value) for quad in quads}
    assert set(categories_by_triple(out)) <= published


def test_the_example_vocabularies_follow_a_triple_as_it_hardens(cli, examples, tmp_path):
    assert cli("mine", examples, "--out", tmp_path, "--jobs", 1, "--ontology", ROLES.parent).status == 0
    found = categories_by_triple(tmp_path)
    quillon, parsing = "https://example.org/quillon/", "https://example.org/parsing/"
    assert {"A", "C"} <= found[quillon + "miR-9901", INHIBITS, quillon + "ZELK4"]
    assert {"A", "C"} <= found[parsing + "thistle-pruning", IMPROVES, parsing + "spelling-robustness"]


def test_a_broken_vocabulary_stops_mining_before_it_starts(cli, examples, tmp_path):
    broken = tmp_path / "broken.obo"
    broken.write_text("[Term]\nname: cell\n")
    outcome = cli("mine", examples, "--out", tmp_path / "out", "--ontology", broken)
    assert outcome.status == 1
    assert "broken.obo: the term at line 1: it has no id" in outcome.err
    assert not list(tmp_path.rglob("*.trig"))
