from dataclasses import replace

import pytest

from certnano.folder.matching import Work, listed_names, lookup_names, match_strength, same_paper
from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Reference

TITLE = "TGF-β increases tumour growth in quillon cells, part I"
WORK = Work(ids=normalise_ids(doi="10.5555/a", pmid="7"), title=TITLE, year=2019, authors=("Müller, A", "Lee, B"))


def reference(title=None, *, year=2019, authors=("Muller",), text="", **ids):
    return Reference(key="1", ids=normalise_ids(**ids), title=title, year=year, authors=authors, text=text)


@pytest.mark.parametrize(
    "named",
    [
        reference("Another title", year=1990, doi="https://doi.org/10.5555/A."),
        reference(pmid="7"),
        reference(TITLE.upper() + ".", year=None, authors=()),
        reference(TITLE.replace("β", "beta"), year=2018),
        reference(TITLE.replace("tumour", "tumor")),
        reference(TITLE, doi="10.1101/2019.01.01.123456"),
        reference(TITLE, doi="10.5555/a.001"),
        reference(text=f"Muller A, Lee B (2019) {TITLE}. J Quillon 1:2"),
    ],
)
def test_a_reference_finds_its_paper(named):
    assert set(lookup_names(named)) & listed_names(WORK)
    assert match_strength(named, WORK)


@pytest.mark.parametrize(
    "named",
    [
        reference(TITLE + "I"),
        reference(TITLE.replace("increases", "decreases")),
        reference(TITLE.replace("β", "α")),
        reference(TITLE + ": a reply"),
        reference(TITLE, doi="10.5555/b"),
        reference(TITLE, pmid="8"),
        reference(TITLE, year=2009),
        reference(TITLE, authors=("Other",)),
        reference(text=f"Muller A, Lee B (2019) {TITLE}I. J Quillon 1:2"),
    ],
)
def test_a_similar_reference_does_not(named):
    assert not match_strength(named, WORK)


def test_a_short_title_alone_names_nothing():
    editorial = Work(ids=Identifiers(), title="Editorial", year=2019, authors=())
    assert not match_strength(reference("Editorial", authors=()), editorial)
    assert not same_paper(editorial, editorial)


def test_copies_are_one_paper_unless_their_dois_differ():
    assert same_paper(WORK, replace(WORK, ids=Identifiers()))
    assert not same_paper(WORK, replace(WORK, ids=replace(WORK.ids, doi="10.5555/b")))
