import pytest

from certnano.drift import Corrections
from certnano.errors import InputError
from certnano.model.assertion import Role
from certnano.model.drift import Verdict
from tests.drift.papers import FIRM, HEDGED, OVERSTATED, SOURCE, linker, mined, work

HEADER = "paper,text,category,cited,verdict,cited_text,person"
METHOD = "Larvae were mounted in agarose [1]."


@pytest.fixture
def load(tmp_path):
    def write(*rows, header=HEADER):
        path = tmp_path / "corrections.csv"
        path.write_text("\n".join((header, *rows)), encoding="utf-8")
        return Corrections.load(path)

    return write


def run(corrections):
    cited = corrections.apply_to_paper(mined("source", *SOURCE))
    citer = corrections.apply_to_paper(mined("citer", OVERSTATED, METHOD, "Eggs sink in the lateral current."))
    links = corrections.apply_to_links(cited, linker().link(cited, [(citer, {"1": cited.work})]))
    return citer, links, corrections.unmatched([cited, citer], links)


def test_no_corrections_change_nothing():
    _, links, unmatched = run(Corrections())
    assert [(link.verdict, link.corrected_by) for link in links] == [
        (Verdict.ESCALATED, None),
        (Verdict.UNALIGNED, None),
    ]
    assert unmatched == []


def test_a_corrected_category_changes_the_verdict(load):
    _, (link, _), unmatched = run(load("https://doi.org/10.5555/SOURCE,“zelk4  might promote”,a,,,,Reviewer 2"))
    assert (link.cited.certainty.category, link.cited.certainty.corrected_by) == ("A", "Reviewer 2")
    assert (link.verdict, link.corrected_by, unmatched) == (Verdict.PRESERVED, None, [])


def test_a_person_can_see_a_hedge_that_has_no_cue(load):
    corrections = load("10.5555/source,Loss of TORVA2,C,,,,Reviewer 2")
    cited = corrections.apply_to_paper(mined("source", *SOURCE))
    (link,) = linker().link(cited, [(mined("citer", f"{FIRM[:-1]} [1]."), {"1": cited.work})])
    assert link.verdict is Verdict.ESCALATED


@pytest.mark.parametrize(("verdict", "cited"), [("preserved", HEDGED), ("Unaligned", None)])
def test_a_verdict_is_overruled(load, verdict, cited):
    _, (link, other), unmatched = run(load(f"10.5555/citer,{OVERSTATED},,10.5555/source,{verdict},,Reviewer 2"))
    assert (link.verdict, link.corrected_by, link.strength) == (verdict.lower(), "Reviewer 2", 0)
    assert (link.cited and link.cited.sentence) == cited
    assert (other.corrected_by, unmatched) == (None, [])


def test_a_link_that_a_person_aligns_joins_two_claims(load):
    citer, (_, link), unmatched = run(load("10.5555/citer,in agarose,,10.5555/source,preserved,in tricaine,Reviewer 2"))
    assert (link.verdict, link.confidence, unmatched) == (Verdict.PRESERVED, 1, [])
    assert "tricaine" in link.cited.text
    assert citer.assertions[1].role is Role.CLAIM


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("10.5555/absent,ZELK4,A,,,", "no paper https://doi.org/10.5555/absent"),
        ("10.5555/citer,never written,A,,,", "text is in no assertion"),
        ("10.5555/citer,lateral,C,,,", "in 2 sentences"),
        ("10.5555/citer,Eggs sink,,10.5555/source,unaligned,", "does not cite"),
        ("10.5555/citer,ZELK4,,10.5555/absent,unaligned,", "no paper"),
        ("10.5555/citer,ZELK4,,10.5555/source,softened,never written", "cited_text is in no assertion"),
    ],
)
def test_a_row_that_matches_nothing_is_reported_and_changes_nothing(load, row, cause):
    citer, links, (message,) = run(load(f"{row},Reviewer 2"))
    assert "line 2 matches nothing" in message
    assert cause in message
    assert (citer, links) == run(Corrections())[:2]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("10.5555/a,words,D,,,,Reviewer 2", "use A, B or C"),
        ("10.5555/a,words,,10.5555/b,wrong,,Reviewer 2", "use one of"),
        ("10.5555/a,words,,,escalated,,Reviewer 2", "both the cited paper and the verdict"),
        ("10.5555/a,words,,,,,Reviewer 2", "corrects nothing"),
        ("10.5555/a,words,A,,,,", "person cell is empty"),
        ("10.5555/a,...,A,,,,Reviewer 2", "no words"),
    ],
)
def test_a_malformed_row_is_refused_with_its_line(load, row, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        load(row)


def test_a_table_needs_only_the_columns_that_it_uses(load):
    citer, _, _ = run(load("10.5555/citer;Eggs sink;B;Reviewer 2;why", header="Paper;Text;Category;Person;Note"))
    assert citer.assertions[-1].certainty.corrected_by == "Reviewer 2"


def test_the_digest_follows_the_rows_about_a_paper(load):
    row = "10.5555/citer,ZELK4,,10.5555/source,unaligned,,Reviewer 2"
    before, after = load(row), load("10.5555/other,words,A,,,,Reviewer 2", row)
    changed = load(row.replace("unaligned", "preserved"))
    assert before.digest(work("other")) == "" != after.digest(work("other"))
    for name in ("citer", "source"):
        assert before.digest(work(name)) == after.digest(work(name)) != changed.digest(work(name))
