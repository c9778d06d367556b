import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.drift import build_chains
from certnano.drift.verdict import TOO_SMALL
from certnano.model.drift import Candidate, Support, Verdict
from tests.drift.papers import link, linker, mined, quote


def chains_of(links, asked=None):
    by_work = defaultdict(list)
    for one in links:
        by_work[one.cited_work].append(one)

    def links_to(work):
        if asked is not None:
            asked.append(work)
        return by_work.get(work, [])

    restating = {one.citing.claim for one in links if one.cited}
    return [chain for work in sorted(by_work) for chain in build_chains(work, links_to, restating)]


def test_a_chain_follows_a_claim_through_papers():
    a, b, c = quote("a", 2001, "C"), quote("b", 2003, "B"), quote("c", 2005, "A")
    (chain,) = chains_of([link(c, b, Verdict.ESCALATED, support=Support(own_data=True)), link(b, a)])
    assert chain.origin == a
    assert [(step.quote, step.restates, step.depth, step.evidence_added) for step in chain.steps] == [
        (b, a.claim, 1, False),
        (c, b.claim, 2, True),
    ]
    assert chain.inflection == 1


def test_citing_another_sentence_of_the_middle_paper_starts_another_chain():
    a, b, other, c = quote("a", 1, "B"), quote("b", 2, "B"), quote("b", 2, "B", "other"), quote("c", 3, "B")
    assert [(chain.origin, len(chain.steps)) for chain in chains_of([link(b, a), link(c, other)])] == [
        (a, 1),
        (other, 1),
    ]


def test_unaligned_links_make_no_chain():
    unaligned = replace(link(quote("b", 2, "A"), quote("a", 1, "B")), cited=None, verdict=Verdict.UNALIGNED)
    assert chains_of([unaligned]) == []


def test_a_fact_that_stays_a_fact_has_no_inflection():
    assert chains_of([link(quote("b", 2, "A"), quote("a", 1, "A"))])[0].inflection is None


def test_a_difference_that_was_not_flagged_is_no_inflection():
    assert chains_of([link(quote("b", 2, "A"), quote("a", 1, "B"), reason="too unlike")])[0].inflection is None


def test_steps_too_small_to_flag_add_up_to_an_inflection():
    a, b, c = quote("a", 1, "B", score=0.4), quote("b", 2, "B", score=0.58), quote("c", 3, "A", score=0.75)
    (chain,) = chains_of([link(b, a), link(c, b, reason=TOO_SMALL)])
    assert chain.inflection == 1


def test_two_wordings_of_one_claim_are_one_chain():
    abstract, discussion = quote("a", 1, "B", "in the abstract"), quote("a", 1, "B", "in the discussion")
    both = (Candidate(quote=abstract, similarity=0.8, close=True),)
    (chain,) = chains_of([link(quote("b", 2, "B"), abstract), link(quote("c", 3, "B"), discussion, candidates=both)])
    assert chain.origin == abstract
    assert [step.quote.year for step in chain.steps] == [2, 3]


def test_papers_that_cite_each_other_give_one_chain():
    a, b = quote("a", 2010, "B"), quote("b", 2011, "B")
    (chain,) = chains_of([link(a, b), link(b, a)])
    assert (chain.origin, [step.quote for step in chain.steps]) == (a, [b])


def test_a_hub_is_walked_once():
    origin, review = quote("origin", 1990, "B"), quote("review", 1991, "B")
    citers = [quote(f"citer{number}", 2000 + number % 20, "B") for number in range(3000)]
    asked = []
    (chain,) = chains_of(
        [link(review, origin), *(link(citer, cited) for citer in citers for cited in (origin, review))], asked
    )
    assert len(chain.steps) == 3001
    assert len(asked) < 3010


def test_a_long_path_needs_no_recursion():
    quotes = [quote(f"p{number}", number, "B") for number in range(1, 1502)]
    (chain,) = chains_of([link(citing, cited) for cited, citing in pairwise(quotes)])
    assert chain.steps[-1].depth == 1500


@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=30), st.randoms(use_true_random=False))
def test_in_any_graph_a_step_comes_once_and_after_what_it_cites(edges, random):
    quotes = [quote(f"p{number}", (2000 + number % 3) if number else None, "B") for number in range(8)]
    links = [link(quotes[citing], quotes[cited]) for citing, cited in sorted(edges) if citing != cited]
    chains = chains_of(links)
    for chain in chains:
        seen = [chain.origin.claim]
        for step in chain.steps:
            assert step.restates in seen
            assert step.quote.claim not in seen
            seen.append(step.quote.claim)
    random.shuffle(links)
    assert chains_of(links) == chains


def test_how_a_claim_becomes_a_fact(data):
    """Figure 1 of Prieto et al. (2020), as four papers."""
    path = data.parent / "methods" / "prieto-2020-certainty.txt"
    if not path.exists():
        pytest.skip("the text of Prieto et al. is not beside the reference data")
    text = path.read_text(encoding="utf-8", errors="replace")
    quoted = re.findall(r'^"(.*LATS2.*)" \(.* (\d{4})\)$', text.replace("**", ""), re.I | re.M)[:4]
    (first, _), *later = quoted
    origin = mined("origin", first, year=2006)
    citers = [mined(f"citer{year}", sentence, year=int(year)) for sentence, year in later]
    links = linker().link(
        origin, [(citer, {key: origin.work for one in citer.assertions for key in one.cites}) for citer in citers]
    )
    (chain,) = chains_of(links)
    assert "LATS2" in chain.origin.text
    assert sorted({step.quote.year for step in chain.steps}) == [2006, 2007, 2011]
    assert (chain.steps[-1].quote.certainty.category, chain.steps[-1].verdict) == ("A", Verdict.ESCALATED)
    assert chain.steps[chain.inflection].quote.year == 2011
    assert not any(step.evidence_added for step in chain.steps)
