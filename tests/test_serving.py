import shutil
import threading
from http.client import HTTPConnection

import httpx
import pytest

from certnano.serving import MAX_QUERY_BYTES, FolderServer

COUNT = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"


@pytest.fixture(scope="module")
def server(mined_examples, tmp_path_factory):
    folder = shutil.copytree(mined_examples, tmp_path_factory.mktemp("served") / "out")
    with FolderServer(folder, 0) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False) as session:
        yield session


def count(reply):
    return int(reply.json()["results"]["bindings"][0]["n"]["value"])


def test_the_report_is_served_on_loopback_and_nothing_else(server, client):
    assert server.server_address[0] == "127.0.0.1"
    assert client.get("/").content == server.report.read_bytes()
    assert client.get("/summary.json").status_code == 404


def test_the_three_ways_to_send_a_query_agree(client):
    replies = (
        client.get("/sparql", params={"query": COUNT}),
        client.post("/sparql", data={"query": COUNT}),
        client.post("/sparql", content=COUNT, headers={"Content-Type": "application/sparql-query; charset=utf-8"}),
    )
    assert len({count(reply) for reply in replies}) == 1
    one_graph = client.get(
        "/sparql", params={"query": COUNT, "default-graph-uri": "http://purl.org/nanopub/admin/graph"}
    )
    assert 0 < count(one_graph) < count(replies[0])


def test_a_stored_query_gives_the_same_rows_over_http(server, cli):
    local = cli("query", server.report.parent, "escalations", "-f", "jsonl").rows
    assert local and cli("query", f"{server.url}/sparql", "escalations", "-f", "jsonl").rows == local


@pytest.mark.parametrize(
    ("query", "accept", "media_type", "part"),
    [
        ('SELECT ("é" AS ?a) {}', "text/csv", "text/csv", "a\r\né"),
        ("ASK {}", "text/csv;q=0.2, application/sparql-results+xml", "application/sparql-results+xml", ">true<"),
        ("ASK {}", "text/html", "application/sparql-results+json", "true"),
        ("CONSTRUCT { <urn:a> <urn:b> 1 } {}", "*/*", "text/turtle", "<urn:a>"),
    ],
)
def test_the_format_is_negotiated(client, query, accept, media_type, part):
    reply = client.post("/sparql", data={"query": query}, headers={"Accept": accept})
    assert reply.headers["Content-Type"].startswith(media_type) and part in reply.text


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"data": {"update": "CLEAR ALL"}}, 403),
        ({"content": "CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}}, 403),
        ({"data": {"query": "CLEAR ALL"}}, 400),
        ({"data": {"other": "1"}}, 400),
        ({"data": {"query": "ASK " + "{" * 5000}}, 400),
        ({"content": b"\xff", "headers": {"Content-Type": "application/sparql-query"}}, 400),
        ({"json": {"query": COUNT}}, 415),
        ({"data": {"query": COUNT}, "headers": {"Host": "rebound.invalid"}}, 403),
        ({"data": {"query": COUNT}, "headers": {"Origin": "http://other.invalid"}}, 403),
    ],
)
def test_bad_requests_are_refused(client, request_, status):
    assert client.post("/sparql", **request_).status_code == status
    assert count(client.get("/sparql", params={"query": COUNT})) > 0


def test_an_oversized_query_is_refused_unread(server):
    connection = HTTPConnection(*server.server_address)
    connection.request("POST", "/sparql", headers={"Content-Length": str(MAX_QUERY_BYTES + 1)})
    assert connection.getresponse().status == 413
    connection.close()


def test_federation_is_refused(server, client):
    reply = client.post("/sparql", data={"query": f"ASK {{ SERVICE <{server.url}/sparql> {{ ?s ?p ?o }} }}"})
    assert reply.status_code == 400 and "SERVICE" in reply.text


def test_a_port_in_use_is_explained(server, cli):
    outcome = cli("serve", server.report.parent, "--port", server.server_port)
    assert outcome.status == 1 and "--port" in outcome.err


def test_a_long_chain_of_operators_does_not_end_the_server(client):
    query = "ASK { FILTER(" + "!" * 30_000 + "true) }"
    reply = client.post("/sparql", content=query, headers={"Content-Type": "application/sparql-query"}, timeout=60)
    assert reply.json()["boolean"] is True
