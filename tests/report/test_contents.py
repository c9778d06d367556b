import weakref

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from certnano.report.contents import Best, Contents
from certnano.report.outline import Outline, outline_of
from tests.report.records import paper


@given(st.lists(st.integers(0, 5)), st.integers(1, 8))
def test_best_is_the_head_of_a_stable_sort(ranks, limit):
    best = Best(limit)
    for index, rank in enumerate(ranks):
        best.offer(index, (rank,))
    assert best.ranked() == sorted(range(len(ranks)), key=lambda index: -ranks[index])[:limit]
    assert best.total == len(ranks)


def test_only_claims_are_counted():
    contents = Contents()
    contents.add_papers([outline_of(paper(0)), outline_of(paper(1))])
    assert contents.claims == {"C": 2}


def test_papers_are_not_kept():
    class Watched(Outline, weakref=True):
        pass

    alive = weakref.WeakValueDictionary()

    def stream():
        for number in range(5):
            assert len(alive) <= 1
            watched = alive[number] = Watched(*astuple(outline_of(paper(number))))
            yield watched

    contents = Contents()
    contents.add_papers(stream())
    assert (len(alive), contents.profiles.total) == (0, 5)
