import gzip

import pytest

from certnano.fetching import folder
from certnano.grounding.starter import STARTER_SETS
from certnano.readers import discover, read_papers
from tests.fetching.server import Answer, article
from tests.readers.latex.papers import PROJECT, document, tar
from tests.readers.pdf.typesetting import long_paper


def papers(*numbers):
    return [f"PMC100{number}.xml" for number in numbers]


def statuses(outcome):
    return {row["id"]: row["status"] for row in outcome.rows}


def test_each_kind_of_identifier_and_each_paper_once(fetch, files, server, tmp_path):
    outcome = fetch("https://doi.org/10.1234/P1", "PMID:2", "pmc1003", "1", "3")
    assert outcome.status == 0
    assert statuses(outcome) == {"10.1234/p1": "fetched", "PMID:2": "fetched", "PMC1003": "fetched"}
    assert files() == papers(1, 2, 3)
    assert len(server.paths("fullText")) == 3
    assert [path.name for path in discover([tmp_path / "corpus"])] == files()


def test_a_list_of_identifiers(fetch, files):
    assert fetch("--ids", "-", stdin='\ufeffDOI\r\n"10.1234/p1"\r\n\r\n# later\r\n2\r\n').status == 0
    assert files() == papers(1, 2)


def test_a_bad_identifier_stops_the_run_before_any_request(fetch, server):
    assert fetch("1", "yeast").status == 2
    assert "line 2: 'yeast' is not a DOI" in fetch("--ids", "-", stdin="1\nyeast").err
    assert fetch().status == 2
    assert server.requests == []


def test_what_cannot_be_had_is_listed_with_its_cause(fetch, server):
    server.scripted["/PMC1002/fullTextXML"] = [Answer(404)]
    server.scripted["/PMC1003/fullTextXML"] = [Answer(200, " ")]
    outcome = fetch("1", "2", "3", "4", "10.1234/p99")
    assert outcome.status == 0
    assert [(row["status"], row["note"]) for row in outcome.rows[1:]] == [
        ("unavailable", "Europe PMC has no open-access full text"),
        ("unavailable", "Europe PMC has no open-access full text"),
        ("unavailable", "it is not in Europe PMC's open-access subset"),
        ("unavailable", "Europe PMC does not know it"),
    ]
    assert fetch("1", "4", "--strict").status == fetch("4").status == 1


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        (["--depth", 1], [1, 2, 3, 5, 7]),
        (["--depth", 1, "--direction", "citing"], [1, 2, 3, 5]),
        (["--depth", 1, "--direction", "cited"], [1, 7]),
        (["--depth", 2, "--direction", "citing"], [1, 2, 3, 5, 6]),
        (["--depth", 9], [1, 2, 3, 5, 6, 7]),
        (["--depth", 9, "--limit", 3], [1, 2, 3]),
    ],
)
@pytest.mark.parametrize("start", ["10.1234/p1", "PMC1001"])
def test_citations_are_followed(fetch, files, start, options, numbers):
    outcome = fetch(start, *options)
    assert files() == papers(*numbers)
    assert ("Stopped at --limit" in outcome.err) is ("--limit" in options)


def test_rows_say_how_a_paper_was_reached(fetch):
    rows = {row["id"]: (row["status"], row["via"]) for row in fetch("1", "--depth", 1).rows}
    assert rows["PMID:4"] == ("unavailable", "cites 10.1234/p1")
    assert rows["A book on yeast"] == ("unavailable", "cited by 10.1234/p1")


def test_a_query_is_paged_only_as_far_as_needed(fetch, files, server):
    fetch("--query", "yeast", "--limit", 4)
    assert (files(), len(server.paths("search"))) == (papers(1, 2, 3, 5), 3)
    fetch("--query", "yeast")
    assert files() == papers(1, 2, 3, 5, 6, 7, 8)


def test_a_query_with_no_hits(fetch):
    outcome = fetch("--query", "nothing")
    assert (outcome.status, outcome.rows) == (1, [])
    assert "no hits" in outcome.err


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"errCode": 404, "errMsg": "Invalid page size"}, "Invalid page size"),
        ({"version": "6.9"}, "rejected the request"),
        ("<html>Down for repairs</html>", "not JSON"),
    ],
)
@pytest.mark.parametrize("asked", [["1"], ["--query", "yeast"]])
def test_an_error_in_a_successful_reply_is_not_zero_hits(fetch, server, body, cause, asked):
    server.scripted["/search"] = [Answer(body=body)]
    [row] = fetch(*asked).rows
    assert row["status"] == "failed"
    assert cause in row["note"]
    assert fetch(*asked).status == 0


@pytest.mark.parametrize("body", ["<html>Sorry</html>", article(1)[:-40], "<errorBean><errMsg>No</errMsg></errorBean>"])
def test_what_is_not_a_whole_article_is_not_saved(fetch, files, server, body):
    server.scripted["/PMC1001/fullTextXML"] = [Answer(body=body)]
    assert statuses(fetch("PMC1001")) == {"PMC1001": "failed"}
    assert files() == []


def test_a_record_cannot_name_a_file_or_a_route(fetch, files, server):
    row = {"id": "../../x", "source": "MED", "pmcid": "../../x"}
    server.scripted["/search"] = [Answer(body={"resultList": {"result": [row]}})]
    fetch("--query", "x", "--depth", 1)
    assert (files(), server.paths()) == ([], ["/search"])


def test_throttling_is_waited_out(fetch, files, server, clock):
    server.scripted["/search"] = [Answer(429, headers={"Retry-After": 7}), Answer(503)]
    assert fetch("1").status == 0
    assert (files(), clock.sleeps) == (papers(1), [7, 2, 0.2])


def test_a_rerun_asks_only_for_what_is_missing(fetch, files, server, tmp_path):
    server.scripted["/PMC1003/fullTextXML"] = [Answer(500)] * 5
    first = fetch("1", "--depth", 1)
    assert statuses(first)["PMID:3"] == "failed"
    assert "again to retry" in first.err
    with (tmp_path / "corpus/.certnano-fetch.jsonl").open("a") as journal:
        journal.write('\n["cut off by a kill", 17')
    server.requests.clear()
    second = fetch("1", "--depth", 1)
    assert (statuses(second)["PMID:1"], statuses(second)["PMID:3"]) == ("present", "fetched")
    assert (server.paths("fullText"), server.paths("search")) == (["/PMC1003/fullTextXML"], [])
    assert files() == papers(1, 2, 3, 5, 7)


def test_answers_are_forgotten_in_time(fetch, server, monkeypatch):
    fetch("4")
    monkeypatch.setattr(folder, "REMEMBERED_SECONDS", -1)
    fetch("4")
    assert len(server.paths("search")) == 2


def test_a_service_that_keeps_failing_is_left_alone(fetch, server):
    server.scripted["/search"] = [Answer(502)] * 99
    outcome = fetch(*range(1, 9))
    assert (outcome.status, list(statuses(outcome).values())) == (1, ["failed"] * 8)
    assert len(server.requests) == 15


@pytest.mark.parametrize(
    ("body", "encoding", "suffix"),
    [
        (tar(PROJECT), "x-gzip", ".tar.gz"),
        (tar(PROJECT), "gzip", ".tar"),
        (gzip.compress(document("Text.").encode()), "x-gzip", ".tex.gz"),
        (long_paper(2), "identity", ".pdf"),
    ],
    ids=["archive", "unpacked on the way", "one file", "PDF"],
)
def test_an_arxiv_submission_is_named_for_its_bytes_and_can_be_read(
    fetch, files, server, tmp_path, body, encoding, suffix
):
    server.scripted["/src/cs/0101001v2"] = [Answer(body=body, headers={"Content-Encoding": encoding})]
    fetch("cs/0101001v2")
    assert files() == [f"arXiv-cs0101001v2{suffix}"]
    [paper] = read_papers(tmp_path / "corpus" / files()[0])
    assert paper.sentences
    assert statuses(fetch("cs/0101001v2")) == {"arXiv:cs/0101001v2": "present"}


def test_arxiv_is_asked_slowly_and_not_at_all_after_a_403(fetch, server, clock):
    server.scripted["/src/2104.00002"] = [Answer(403)]
    server.scripted["/src/2104.00003"] = [Answer(body=tar(PROJECT))]
    asked = ("2104.00001", "2104.00002", "2104.00003", "PMC1001")
    assert list(statuses(fetch(*asked)).values()) == ["unavailable", "unavailable", "failed", "fetched"]
    assert (server.paths("src"), clock.sleeps) == (["/src/2104.00001", "/src/2104.00002"], [3])
    assert list(statuses(fetch(*asked)).values()) == ["unavailable", "unavailable", "fetched", "present"]


def test_vocabularies(fetch, files, server):
    first, second, third, *rest = (vocabulary.file_name for vocabulary in STARTER_SETS["biomedical"])
    server.scripted = {f"/{name}": [Answer(body="id\tname\n")] for name in (first, *rest)}
    server.scripted[f"/{second}"] = [Answer(body="<!DOCTYPE html><p>Moved</p>")]
    outcome = fetch("--vocabularies", "biomedical")
    assert [row["status"] for row in outcome.rows[:3]] == ["fetched", "failed", "failed"]
    assert outcome.rows[0]["note"].startswith("licence: ")
    assert files() == sorted([first, *rest])
    server.requests.clear()
    fetch("--vocabularies", "biomedical")
    assert server.paths() == [f"/{second}", f"/{third}"]


def test_vocabularies_do_not_go_into_a_corpus(fetch):
    assert fetch("1", "--vocabularies", "cs").status == 2
