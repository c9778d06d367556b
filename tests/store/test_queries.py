import json
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st

import certnano
from certnano.errors import QueryError
from certnano.folder import OutputFolder
from certnano.nanopubs.identity import generate_key, identity_of, load_identity
from certnano.nanopubs.minting import Minter
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft
from certnano.nanopubs.terms import NPX, PROV, RDFS, Literal
from certnano.store import open_store, refuse_federation
from certnano.store.sparql import bind
from certnano.store.stored import expand, stored_queries
from tests.pipeline.corpora import write_paper

OXIGRAPH = Path(sys.executable).with_name("oxigraph")
VOCABULARY = "".join(f"[Term]\nid: EX:{n}\nname: {name}\n\n" for n, name in enumerate(["zorbin", "quaxin"], start=1))


@pytest.fixture(scope="module")
def folder(examples, tmp_path_factory):
    """The examples, and two papers that disagree."""
    root = tmp_path_factory.mktemp("queries")
    corpus = shutil.copytree(examples, root / "corpus")
    write_paper(corpus, "yes.md", "10.5555/yes", "Zorbin inhibits quaxin.")
    write_paper(corpus, "no.md", "10.5555/no", "Zorbin does not inhibit quaxin.")
    (root / "terms.obo").write_text("format-version: 1.2\nontology: ex\n\n" + VOCABULARY)
    certnano.mine(corpus, root / "out", jobs=1, ontologies=root / "terms.obo")
    return root / "out"


@pytest.fixture(scope="module")
def endpoint(folder):
    """The real Oxigraph server, holding what Nanopub Query would."""
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{listener.getsockname()[1]}"
    with subprocess.Popen([OXIGRAPH, "serve", "-b", address], stderr=subprocess.DEVNULL) as server:
        try:
            quads = open_store(folder).dump(format=pyoxigraph.RdfFormat.N_QUADS)
            with httpx.Client(transport=httpx.HTTPTransport(retries=8), timeout=60) as client:
                time.sleep(0.2)
                headers = {"Content-Type": "application/n-quads"}
                client.post(f"http://{address}/store", content=quads, headers=headers).raise_for_status()
            yield f"http://{address}/query"
        finally:
            server.kill()


@pytest.mark.parametrize("name", stored_queries())
def test_each_stored_query_gives_the_same_rows_locally_and_over_http(folder, endpoint, name):
    rows = certnano.query(folder, name)
    assert rows
    assert certnano.query(endpoint, name) == rows


@pytest.mark.parametrize("name", stored_queries())
def test_no_stored_query_pairs_up_unrelated_nanopubs(folder, tmp_path, name):
    """Such a join is harmless on the examples and takes minutes on a hundred papers, so count rows in the plan."""
    open_store(folder)
    (store,) = OutputFolder.open(folder).layout.derived.glob("stores/*")
    plan = tmp_path / "plan.json"
    command = ["query", "-l", store, "--query", expand(stored_queries()[name], {}), "--results-format", "tsv"]
    subprocess.run([OXIGRAPH, *command, "--explain-file", plan, "--stats"], check=True, capture_output=True)

    def most_rows(step):
        return max([step.get("number of results", 0), *map(most_rows, step.get("children", []))])

    bound = max(OutputFolder.open(folder).summary.nanopubs, len(certnano.query(folder, name)))
    assert 0 < most_rows(json.loads(plan.read_text())["plan"]) <= bound


def test_queries_agree_with_the_exports(folder):
    exported = {row["nanopub"]: row for row in certnano.export(folder, "drift") if row["verdict"] == "escalated"}
    queried = certnano.query(folder, "escalations")
    assert sorted((row["nanopub"], row["cited_text"]) for row in queried) == sorted(
        (uri, row["cited_text"]) for uri, row in exported.items()
    )
    assertions = list(certnano.export(folder, "assertions"))
    assert sum(row["assertions"] for row in certnano.query(folder, "certainty")) == len(assertions)
    hedged = certnano.query(folder, "assertions", parameters={"category": "c"})
    assert {row["nanopub"] for row in hedged} == {row["nanopub"] for row in assertions if row["category"] == "C"}
    history = certnano.query(folder, "claim-history")
    assert len(history) == sum(len(row["dois"]) for row in certnano.export(folder, "chains"))


def test_a_denied_relation_is_a_disagreement_and_never_a_triple(folder):
    (row,) = certnano.query(folder, "disagreements")
    assert (row["paper"][-3:], row["other_paper"][-2:]) == ("yes", "no")
    assert [r["paper"][-3:] for r in certnano.query(folder, "triple-history", parameters={"entity": "Quaxin"})] == [
        "yes"
    ]
    assert len(certnano.query(folder, "entity", parameters={"entity": row["subject"]})) == 2
    assert {r["doi"]: r["affirmed"] for r in certnano.export(folder, "triples")} == {
        "10.5555/yes": True,
        "10.5555/no": False,
    }


def test_trust_limits_the_keys(endpoint):
    assert certnano.query(endpoint, "escalations", trusted=[load_identity().public_key])
    assert certnano.query(endpoint, "escalations", trusted=["0" * 64]) == []


@pytest.mark.parametrize("own_key", [True, False])
def test_only_its_own_key_withdraws_a_nanopub(folder, tmp_path, own_key):
    copy = shutil.copytree(folder, tmp_path / "copy")
    first = certnano.query(copy, "escalations")[0]
    identity = load_identity() if own_key else identity_of(generate_key())
    minter = Minter(identity)
    minter.mint(
        Draft(
            assertion=[(identity.agent, NPX.retracts, first["nanopub"])],
            provenance=[(ASSERTION, PROV.wasAttributedTo, identity.agent)],
            pubinfo=[(THIS, RDFS.label, Literal("Retraction"))],
        )
    )
    (copy / "published").mkdir()
    (copy / "published" / "retraction.trig").write_bytes(minter.trig())
    assert (first in certnano.query(copy, "escalations")) != own_key


@given(st.text(alphabet=st.sampled_from([*"\"'\\{}#$\n\r u02U", "😀"])))
def test_a_parameter_stays_text(value):
    query = bind("SELECT ?v ?w { BIND ($v AS ?v) BIND ('$v' AS ?w) } # $v", {"v": value})
    (row,) = pyoxigraph.Store().query(query)
    assert (row["v"].value, row["w"].value) == (value, "$v")


@pytest.mark.parametrize("clause", ["SERVICE <http://127.0.0.1:9/>", "service#\nSILENT?s", "SERVICE cn:x"])
def test_federation_is_refused(clause):
    with pytest.raises(QueryError, match="SERVICE"):
        refuse_federation(f"SELECT * {{ {clause} {{ ?s ?p ?o }} }}")


def test_a_query_can_come_from_a_file_and_may_mention_services(cli, folder, tmp_path):
    query = tmp_path / "own.rq"
    query.write_text('SELECT (COUNT(*) AS ?service) { ?s rdfs:label "SERVICE <x> {" }', encoding="utf-16")
    assert cli("query", folder, query, "--format", "jsonl").rows == [{"service": 0}]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["SELECT ?x WHERE {"], "not valid SPARQL"),
        (["DROP ALL"], "not valid SPARQL"),
        (["escalation"], "those are"),
        (["escalations", "--param", "year=1"], "its parameters are paper"),
        (["ASK " + "{" * 5000], "nests"),
    ],
)
def test_a_bad_query_gets_one_message(cli, folder, arguments, words):
    outcome = cli("query", folder, *arguments)
    assert (outcome.status, len(outcome.err.splitlines()), words in outcome.err) == (1, 1, True)


@pytest.mark.parametrize(("route", "query"), [("query", "SELECT ?x {"), ("nothing", "ASK {}"), ("query", "DROP ALL")])
def test_a_remote_failure_gets_one_message(cli, endpoint, route, query):
    outcome = cli("query", endpoint.replace("query", route), query)
    assert (outcome.status, len(outcome.err.splitlines())) == (1, 1)
