from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certnano.drift import Linker
from certnano.drift.hedges import scopes
from certnano.drift.support import share_an_author
from certnano.drift.terms import terms
from certnano.drift.verdict import clearly_surer
from certnano.drift.weights import shipped_weights
from certnano.model.assertion import Assertion, Role
from certnano.model.drift import Support, Verdict
from certnano.model.paper import SectionKind
from tests.drift.papers import FIRM, HEDGED, OVERSTATED, SOURCE, certainty, finder, linker, links, mined, work


@pytest.mark.parametrize(
    ("citing", "verdict", "cited"),
    [
        (OVERSTATED, Verdict.ESCALATED, HEDGED),
        ("ZELK4 might promote pigment cell migration along the lateral line [1].", Verdict.PRESERVED, HEDGED),
        ("Adult fish that have lost TORVA2 have a shorter dorsal fin [1].", Verdict.PRESERVED, FIRM),
        ("Loss of TORVA2 might possibly shorten the dorsal fin of adult fish [1].", Verdict.SOFTENED, FIRM),
        ("Interest rates determine the price of housing [1].", Verdict.UNALIGNED, None),
        (
            "We used tricaine and agarose to mount larvae for confocal imaging, as described [1].",
            Verdict.UNALIGNED,
            None,
        ),
    ],
)
def test_verdicts(citing, verdict, cited):
    (link,) = links(citing)
    assert link.verdict is verdict
    assert (link.cited and link.cited.sentence) == cited
    assert (link.strength > 0) == (verdict in (Verdict.ESCALATED, Verdict.SOFTENED))
    assert len(link.candidates) == 5
    assert link.reason or link.cited


def test_a_firm_restatement_elsewhere_in_the_paper_prevents_a_flag():
    firm = "Here we show that ZELK4 promotes migration of pigment cells along the lateral line."
    (link,) = links(OVERSTATED, cited=mined("source", *SOURCE, firm))
    assert (link.verdict, link.cited.sentence) == (Verdict.PRESERVED, firm)
    assert sum(candidate.close for candidate in link.candidates) == 2


@pytest.mark.parametrize("place", ["title", "heading"])
def test_a_firm_title_or_heading_prevents_a_flag(place):
    cited = mined("source", *SOURCE, **{place: "ZELK4 promotes pigment cell migration along the lateral line"})
    (link,) = links(OVERSTATED, cited=cited)
    assert (link.verdict, link.cited.sentence) == (Verdict.PRESERVED, HEDGED)
    assert "also says it" in link.reason


def test_a_question_is_no_firm_restatement():
    asked = "We asked whether ZELK4 promotes pigment cell migration along the lateral line."
    assert links(OVERSTATED, cited=mined("source", asked, *SOURCE))[0].verdict is Verdict.ESCALATED


@pytest.mark.parametrize(
    ("citing", "verdict"),
    [
        ("QUIL7 blocks the regeneration of scales [1].", Verdict.PRESERVED),
        ("QUIL7 degrades the collagen receptor DRAM9 [1].", Verdict.ESCALATED),
    ],
)
def test_only_the_matching_clause_is_compared(citing, verdict):
    both = "QUIL7 blocks scale regeneration, possibly by degrading the collagen receptor DRAM9."
    assert links(citing, cited=mined("source", *SOURCE, both))[0].verdict is verdict


def test_only_the_clause_with_the_marker_is_linked():
    (link,) = links(
        "Warm water may delay spawning [2], but ZELK4 promotes pigment cell migration along the lateral line [1]."
    )
    assert link.verdict is Verdict.ESCALATED
    assert "spawning" not in link.citing.text
    assert link.erosion


def test_one_statement_of_a_long_citing_sentence_can_escalate():
    rest = ", thereby giving juvenile predators their striped camouflage among seagrass meadows [1]."
    assert links(OVERSTATED.replace(" [1].", rest))[0].verdict is Verdict.ESCALATED


@pytest.mark.parametrize(
    ("sentence", "governed"),
    [
        ("Fins regrow, and scales may fall off, but skin heals.", "fall"),
        ("Scars suggest that fins regrow, and scales fall.", "fins regrow scales fall"),
        ("Regrowth of fins is likely, given the scars.", "regrowth fins given scars"),
        ("The first step of fin regrowth remains elusive.", ""),
        ("Clinics should screen fish.", ""),
        ("Imaging has the potential to resolve fins.", ""),
    ],
)
def test_what_a_hedge_governs(sentence, governed):
    whole = Assertion(text=sentence, sentence=0, start=0, end=len(sentence), role=Role.CLAIM, certainty=certainty("B"))
    assert [term for scope in scopes(sentence, whole) for term in scope.doubted] == terms(governed)


def test_a_hedge_beside_what_is_restated_is_not_dropped():
    both = "Lantern fish are a cheap model of creeping fin rot that may speed the development of vaccines."
    (link,) = links("The lantern fish is a cheap model of creeping fin rot [1].", cited=mined("source", *SOURCE, both))
    assert link.verdict is Verdict.PRESERVED


@pytest.mark.parametrize("verb", ["does not promote", "inhibits"])
def test_the_opposite_claim_is_recorded_and_not_flagged(verb):
    (link,) = links(OVERSTATED.replace("promotes", verb))
    assert (link.verdict, link.opposite_polarity) == (Verdict.PRESERVED, True)


@pytest.mark.parametrize("name", ["ZELK5", "QUIL7"])
def test_the_same_words_about_another_gene_are_not_flagged(name):
    (link,) = links(OVERSTATED.replace("ZELK4", name))
    assert (link.verdict, link.reason) == (Verdict.PRESERVED, "the statements name different things")


def test_abbreviations_are_spelled_out():
    cited = mined(
        "source",
        "Creeping fin rot (CFR) is common on farms.",
        *SOURCE,
        "We speculate that CFR might be spread by copepods.",
    )
    assert links("Copepods spread creeping fin rot [1].", cited=cited)[0].verdict is Verdict.ESCALATED


@pytest.mark.parametrize("kind", [SectionKind.METHODS, SectionKind.CAPTION, SectionKind.TABLE])
def test_every_citation_gets_a_link(kind):
    (link,) = links("Larvae were mounted in agarose [1].", kind=kind)
    assert (link.verdict, link.citing.section, link.cited_doi) == (Verdict.UNALIGNED, kind, "10.5555/source")


def test_co_citations_are_counted():
    cited = mined("source", *SOURCE)
    citer = mined("citer", OVERSTATED.replace("[1]", "[1-4]"))
    (link,) = linker().link(cited, [(citer, {"1": cited.work, "3": work("other")})])
    assert link.support == Support(co_cited=3, co_cited_in_corpus=1)
    assert (link.verdict, link.erosion) == (Verdict.ESCALATED, False)


@pytest.mark.parametrize(("pointer", "own"), [("(Figure 2B)", True), ("(see Figure 2 in that paper)", False)])
def test_own_data_is_support(pointer, own):
    assert links(OVERSTATED.replace("[1]", f"{pointer} [1]"))[0].support.own_data is own


@pytest.mark.parametrize(
    ("other", "same"),
    [("Muller, A.", True), ("Müller, AB", True), ("Müller, Anna B", True), ("Müller, Axel", False), ("Müller", False)],
)
def test_self_citation(other, same):
    cited = mined("source", *SOURCE, authors=("Müller, Anna",))
    assert share_an_author(cited.paper, replace(cited.paper, authors=(other,))) is same
    assert links(OVERSTATED, cited=cited, authors=(other,))[0].self_citation is same


@pytest.mark.parametrize(
    ("one", "other", "surer"),
    [
        (certainty("A", 0.85), certainty("B", 0.5), True),
        (certainty("A", 0.64), certainty("B", 0.6), False),
        (certainty("A", 0.7, probabilities=(0.5, 0.4, 0.1)), certainty("B", 0.5, probabilities=(0.4, 0.6, 0)), False),
        (certainty("A", 0.99), certainty("A", 0.66), False),
        (certainty("B", 0.5), certainty("C", 0.28), False),
        (certainty("B", 0.6), certainty("C", 0.1), True),
        (certainty("A"), certainty("B", judged=False), False),
    ],
)
def test_the_margin(one, other, surer):
    assert clearly_surer(one, other) is surer


def test_a_closer_restatement_ranks_as_a_surer_flag():
    near, far = links(OVERSTATED, "ZELK4 promotes migration of pigment cells in the embryonic lateral line system [1].")
    assert near.strength > far.strength > 0


def test_a_link_does_not_depend_on_other_citers():
    cited = mined("source", *SOURCE)
    one, other = (
        (mined(name, text), {"1": cited.work}) for name, text in (("a", OVERSTATED), ("b", f"{FIRM[:-1]} [1]."))
    )
    assert linker().link(cited, [other, one])[1:] == linker().link(cited, [one])


def test_a_cited_paper_without_text_aligns_nothing():
    (link,) = links(OVERSTATED, cited=mined("source"))
    assert (link.verdict, link.candidates) == (Verdict.UNALIGNED, ())


def test_the_stamp_follows_the_weights():
    weights = shipped_weights()
    changed = replace(weights, confidence={**weights.confidence, "intercept": 0.0})
    assert Linker().stamp == linker().stamp != Linker(finder(), weights=changed).stamp


_SENTENCES = st.lists(st.sampled_from([*" ".join(SOURCE).split(), "may", "not", ",", "(", "β", "%"]), max_size=14).map(
    " ".join
)


@settings(max_examples=30)
@given(st.lists(_SENTENCES.filter(bool), max_size=3), _SENTENCES)
def test_any_link_is_consistent(extra, citing):
    cited = mined("source", *SOURCE, *extra)
    claims = {one.text for one in cited.assertions if one.role is Role.CLAIM}
    found = links(f"{citing} [1].", cited=cited)
    assert found
    for link in found:
        similarities = [candidate.similarity for candidate in link.candidates]
        assert similarities == sorted(similarities, reverse=True)
        assert all(0 <= value <= 1 for value in (*similarities, link.confidence, link.strength))
        assert (link.cited is None) == (link.verdict is Verdict.UNALIGNED)
        assert link.cited is None or link.cited.text in claims
        if link.verdict is Verdict.ESCALATED:
            close = [candidate.quote for candidate in link.candidates if candidate.close]
            assert all(clearly_surer(link.citing.certainty, quote.certainty) for quote in close)


SCALES = (
    "Unlike the short fins, these short scales seem to follow a different programme than the long scales seen in warm "
    "water."
)
ASIDE = "The results suggest that QUIL7, which is made in the notochord, keeps the baseline of DRAM9 steady."
PREMISE = "As QUIL7 is needed for notochord vacuolation, we hypothesized that its alleles may alter notochord length."
GIVEN = "It is possible that the lower level of QUIL7 in morv3 mutants contributes to their bent notochord."
EPITHET = "The kinase MORV3 was first isolated through its binding to a putative fin regeneration factor, QUIL7."


@pytest.mark.parametrize(
    ("source", "citing", "verdict"),
    [
        (SCALES, "It is the long class of scales that is seen in warm water [1].", Verdict.PRESERVED),
        (SCALES, "Short scales follow a different programme than long scales [1].", Verdict.ESCALATED),
        (ASIDE, "QUIL7 is made in the notochord [1].", Verdict.PRESERVED),
        (ASIDE, "QUIL7 keeps the baseline of DRAM9 steady [1].", Verdict.ESCALATED),
        (PREMISE, "QUIL7 is needed for notochord vacuolation [1].", Verdict.PRESERVED),
        (PREMISE, "Alleles of QUIL7 alter notochord length [1].", Verdict.ESCALATED),
        (GIVEN, "The level of QUIL7 is lower in morv3 mutants [1].", Verdict.PRESERVED),
        (GIVEN, "Lower QUIL7 contributes to the bent notochord of morv3 mutants [1].", Verdict.ESCALATED),
        (EPITHET, "QUIL7 was cloned in a screen for genes of fin regeneration [1].", Verdict.PRESERVED),
        ("QUIL7 is a putative fin regeneration factor.", "QUIL7 is a fin regeneration factor [1].", Verdict.ESCALATED),
        (HEDGED, "ZELK4 is implicated in pigment cell migration along the lateral line [1].", Verdict.PRESERVED),
        (HEDGED, "Second, that ZELK4 promotes pigment cell migration along the lateral line [1].", Verdict.PRESERVED),
    ],
)
def test_only_a_firm_restatement_of_what_is_doubted_is_escalated(source, citing, verdict):
    (link,) = links(citing, cited=mined("source", *dict.fromkeys((*SOURCE, source))))
    assert link.verdict is verdict
