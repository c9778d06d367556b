from dataclasses import replace

import pytest

from certnano.folder import OutputFolder
from certnano.model.paper import Identifiers, Reference
from certnano.model.stamp import Stamp
from certnano.report.review import Gap, review_manuscript, write_review

LAST = "https://doi.org/10.5555/certnano.bio.2020"


@pytest.fixture(scope="module")
def corpus(mined_examples):
    return OutputFolder.open(mined_examples)


def retitled(mined):
    paper = replace(mined.paper, ids=Identifiers(), title="Another title altogether")
    return replace(mined, work="https://w3id.org/certnano/work/draft", paper=paper)


def with_first_reference(mined, **fields):
    first, *rest = mined.paper.references
    return replace(mined, paper=replace(mined.paper, references=(Reference(key=first.key, **fields), *rest)))


def test_a_mined_paper_gets_the_links_that_mine_gave_it(corpus):
    review = review_manuscript(corpus.paper(LAST), corpus)
    assert review.links
    assert set(review.links) == {link for link in corpus.links() if link.citing.work == LAST}
    assert not review.other_model


@pytest.mark.parametrize("version", [lambda mined: mined, retitled], ids=["same", "retitled"])
def test_a_manuscript_is_never_linked_to_its_own_copy(corpus, version):
    mined = corpus.paper(LAST)
    review = review_manuscript(with_first_reference(version(mined), ids=mined.paper.ids), corpus)
    assert LAST not in {link.cited_work for link in review.links}
    assert review.unchecked[0].gap is Gap.OWN_COPY


def test_the_manuscript_takes_its_copys_place_at_the_end_of_the_chain(corpus):
    draft = retitled(corpus.paper(LAST))
    (chain,) = (chain for chain in review_manuscript(draft, corpus).chains if "ZELK4" in chain.origin.text)
    assert [chain.origin.year, *(step.quote.year for step in chain.steps)] == [2012, 2014, 2017, 2020]
    assert chain.steps[-1].quote.work == draft.work


def test_a_reference_without_identity_is_told_from_an_absent_one(corpus):
    review = review_manuscript(with_first_reference(corpus.paper(LAST), text="Personal communication"), corpus)
    assert [(entry.position, entry.gap) for entry in review.unchecked[:2]] == [(1, Gap.UNIDENTIFIED), (3, Gap.ABSENT)]


def test_a_corpus_from_another_model_is_warned_of(corpus, tmp_path):
    review = review_manuscript(replace(corpus.paper(LAST), certainty_model=Stamp(name="newer", sha256="1")), corpus)
    write_review(review, corpus, tmp_path / "page.html")
    assert "another certainty model" in (tmp_path / "page.html").read_text("utf-8")
