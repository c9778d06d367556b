from email.parser import BytesParser

import pytest

from certnano.errors import ServiceError, UnreadableError
from certnano.readers import grobid, read_papers
from tests.fetching.server import Answer, serving

ROUTE = "/api/processFulltextDocument"
PDF = b"%PDF-1.4 a confidential manuscript"
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<div><head>Results</head><p>Heat slows yeast.</p></div></body></text></TEI>"""


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(grobid, "_BUSY_SECONDS", 0.001)
    with serving(lambda request: Answer(body=TEI) if request.path == ROUTE else Answer(404)) as server:
        yield server


@pytest.mark.parametrize("ending", ["", "/", "/api", ROUTE])
def test_a_pdf_is_sent_with_consolidation_off(server, tmp_path, ending):
    (tmp_path / "a.pdf").write_bytes(PDF)
    [paper] = read_papers(tmp_path / "a.pdf", grobid=server.url + ending)
    assert [sentence.text for sentence in paper.sentences] == ["Heat slows yeast."]
    [request] = server.requests
    form = BytesParser().parsebytes(f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode() + request.body)
    fields = {
        part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
        for part in form.get_payload()
    }
    assert fields["input"] == PDF
    assert fields["consolidateHeader"] == fields["consolidateCitations"] == fields["consolidateFunders"] == b"0"


def test_a_busy_server_is_asked_again(server):
    server.scripted[ROUTE] = [Answer(503), Answer(503)]
    assert grobid.to_tei(PDF, server.url) == TEI.encode()
    assert PDF in server.requests[2].body


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(204), "no text"),
        (Answer(500, "[NO_BLOCKS] empty"), "probably a scan"),
        (Answer(500, "Oops"), "HTTP 500"),
    ],
)
def test_a_pdf_that_grobid_cannot_read_is_sent_once(server, answer, cause):
    server.scripted[ROUTE] = [answer]
    with pytest.raises(UnreadableError, match=cause):
        grobid.to_tei(PDF, server.url)
    assert len(server.requests) == 1


def test_the_manuscript_follows_no_redirect_and_no_proxy(server, monkeypatch):
    with serving() as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        server.scripted[ROUTE] = [Answer(307, headers={"Location": elsewhere.url})]
        with pytest.raises(ServiceError, match="HTTP 307; check that --grobid"):
            grobid.to_tei(PDF, server.url)
    assert elsewhere.requests == []
