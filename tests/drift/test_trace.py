import csv
import io
import json

import pytest

from certnano.drift.tracing import claim_of
from tests.drift.papers import FIRM, HEDGED, OVERSTATED, SOURCE, TITLE

TWO = "Loss of TORVA2 may shorten the dorsal fin [12], but " + OVERSTATED.replace("[1]", "[2]")


@pytest.fixture(params=["\n\n"])
def paper(tmp_path, request):
    path = tmp_path / "paper.txt"
    path.write_text(f"{TITLE}\n\n" + request.param.join(SOURCE), encoding="utf-8")
    return path


@pytest.fixture
def trace(cli, paper, tmp_path):
    def run(*records):
        path = tmp_path / "claims.jsonl"
        path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        return cli("trace", paper, "--claims", path, "--format", "jsonl")

    return run


@pytest.mark.parametrize("paper", ["\n", "\n\n", " "], indirect=True)
def test_one_row_for_each_claim(cli, paper):
    claims = f"{OVERSTATED}\n\nInterest rates determine the price of housing.\n"
    first, second = cli("trace", paper, "--claims", "-", "--format", "jsonl", stdin=claims).rows
    assert (first["claim"], first["category"], first["verdict"]) == (OVERSTATED, "A", "escalated")
    assert first["candidates"][0]["text"] == HEDGED
    assert first["candidates"][0]["category"] == first["cited_category"] != "A"
    assert (second["verdict"], second["cited_text"], len(second["candidates"])) == ("unaligned", None, 5)
    assert second["candidates"][0]["similarity"] < first["candidates"][0]["similarity"]


def test_the_marker_says_which_citation_is_meant(trace):
    first, second = trace(
        {"claim": TWO, "marker": "12", "marker_start": TWO.index("12")},
        {"claim": TWO, "marker": "2", "marker_start": TWO.rindex("2")},
    ).rows
    assert (first["candidates"][0]["text"], second["candidates"][0]["text"]) == (FIRM, HEDGED)
    assert first["verdict"] != second["verdict"] == "escalated"
    assert first["category"] == second["category"] != second["citing_category"]


@pytest.mark.parametrize(("marker", "start"), [("2", None), (2, None), ("2", 0), ("2", float(TWO.rindex("2")))])
def test_a_marker_is_found_without_its_exact_offset(marker, start):
    assert claim_of(TWO, marker, start).marker[0] == TWO.rindex("2")


@pytest.mark.parametrize(("marker", "start"), [(None, None), ("Lee, 2010", None), ("", 10_000), ("", None)])
def test_without_a_marker_the_whole_sentence_is_meant(marker, start):
    assert claim_of(TWO, marker, start).marker is None


def test_csv_is_flat(cli, paper):
    (row,) = csv.DictReader(io.StringIO(cli("trace", paper, "--claims", "-", "-f", "csv", stdin=OVERSTATED).out))
    assert (row["verdict"], row["cited_text"]) == ("escalated", HEDGED)


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([], "holds no claims"),
        ([{"claim": OVERSTATED}, {"text": OVERSTATED}], 'line 2: expected the citing sentence as text under "claim"'),
        ([{"claim": OVERSTATED, "marker_start": "early"}], "a whole number"),
        ([{"claim": "word " * 3000}], "over 10,000 characters"),
    ],
)
def test_bad_claims_get_one_message(trace, records, cause):
    outcome = trace(*records)
    assert (outcome.status, outcome.out) == (1, "")
    assert cause in outcome.err


def test_json_is_not_taken_for_sentences(cli, paper):
    outcome = cli("trace", paper, "--claims", "-", stdin=json.dumps({"claim": OVERSTATED}))
    assert outcome.status == 1
    assert ".jsonl" in outcome.err


def test_an_unreadable_paper_is_named(cli, tmp_path):
    (tmp_path / "cut.xml").write_text("<article><body><p>Cut")
    outcome = cli("trace", tmp_path / "cut.xml", "--claims", "-", stdin=OVERSTATED)
    assert outcome.status == 1
    assert "cut.xml" in outcome.err


def test_a_missing_model_is_named(cli, paper, tmp_path):
    outcome = cli("trace", paper, "--claims", "-", "--model", tmp_path / "none", stdin=OVERSTATED)
    assert outcome.status == 1
    assert "certainty model" in outcome.err


def test_a_jats_paper_is_traced(cli, examples):
    (path,) = examples.glob("bio-2012*")
    sentence = cli("read", path, "--format", "jsonl").rows[0]["sentences"][2]["text"]
    (row,) = cli("trace", path, "--claims", "-", "--format", "jsonl", stdin=sentence).rows
    assert row["candidates"][0]["text"] == sentence
