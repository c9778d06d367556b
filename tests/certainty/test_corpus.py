import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from certnano.errors import ServiceError
from certnano.training.certainty import corpus, fetch_corpus, read_labelled
from certnano.training.certainty.examples import Example

EXPECTED = [Example("Rain, in spring, erodes slopes.", "A"), Example("Frost might split rocks.", "C")]
PAPERS_FORM = b"Rain, in spring, erodes slopes.\t1\nFrost might split rocks.\t3\n"


@pytest.mark.parametrize(
    "content",
    [
        PAPERS_FORM,
        b"\xef\xbb\xbfRain, in spring, erodes slopes.\ta\r\n\r\nFrost might split rocks.\t3.0\t\r\n",
        b'id,Text,Category\n1,"Rain, in spring, erodes slopes.",A\n2,Frost might split rocks.,C\n',
        b"category;text\n1;Rain, in spring, erodes slopes.\nC;Frost might split rocks.\n",
        "text\tcategory\nRain, in spring, erodes slopes.\tA\nFrost might split rocks.\tC".encode("utf-16"),
    ],
)
def test_each_form_gives_the_same_statements(tmp_path, content):
    (tmp_path / "labels").write_bytes(content)
    assert read_labelled(tmp_path / "labels") == EXPECTED


@pytest.mark.parametrize("command", [("train", "--out", "model"), ("evaluate",)])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Rain falls.\t1\n\nSnow falls.\t4\n", "line 3: the label '4' is not"),
        (b"Rain falls.\t1\nSnow falls. 2\n", "line 2: no tab"),
        (b"Rain falls.\t1\nSnow falls.\t\n", "line 2: the label is missing"),
        (b"Rain falls.\t1\n\t2\n", "line 2: the statement is empty"),
        (b"Rain falls.\t1\nSn\xf6w falls.\t2\n", "line 2 is not in the UTF-8"),
        (b"text,category\nRain falls.,A\nSnow falls.,sure\n", "line 3: the label 'sure'"),
        (b"text,grade\nRain falls.,A\n", "no column named category"),
        (b"text,category\n", "holds no statements"),
        (b"", "holds no statements"),
        (b"Rain falls.\t1\nSnow falls.\t1\n", "every statement is labelled A"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause(cli, tmp_path, monkeypatch, command, content, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "labels.tsv").write_bytes(content)
    outcome = cli(*command, "--data", "labels.tsv")
    assert outcome.status == 1
    assert message in outcome.err
    assert not (tmp_path / "model").exists()


def test_an_unwritable_folder_is_refused_before_training(cli, tmp_path):
    (tmp_path / "labels.tsv").write_bytes(PAPERS_FORM)
    outcome = cli("train", "--data", tmp_path / "labels.tsv", "--out", tmp_path / "labels.tsv" / "model")
    assert outcome.status == 1
    assert "not a writable folder" in outcome.err


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that the pinned address serves."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(corpus, "SOURCE", f"http://127.0.0.1:{server.server_port}/corpus.csv")
    monkeypatch.setattr(corpus, "SHA256", hashlib.sha256(PAPERS_FORM).hexdigest())
    monkeypatch.setenv("CERTNANO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield tmp_path / "corpus.csv"
    server.shutdown()
    server.server_close()


def test_the_corpus_is_fetched_once(served):
    served.write_bytes(PAPERS_FORM)
    first = fetch_corpus()
    served.unlink()
    assert fetch_corpus() == first
    assert read_labelled(first) == EXPECTED


def test_a_changed_corpus_is_refused(served):
    served.write_bytes(PAPERS_FORM + b"Hail falls.\t2\n")
    with pytest.raises(ServiceError, match="checksum"):
        fetch_corpus()


def test_a_missing_corpus_points_to_the_data_option(served):
    with pytest.raises(ServiceError, match=r"404.*--data"):
        fetch_corpus()


def test_the_pinned_checksum_is_that_of_the_papers_corpus(data):
    path = data / "certainty/statements-3221.tsv"
    assert hashlib.sha256(path.read_bytes()).hexdigest() == corpus.SHA256
    assert len(read_labelled(path)) == 3221
