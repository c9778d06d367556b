import shutil
from collections import Counter

import pytest

from certnano.folder import OutputFolder, catalogue
from certnano.folder.locking import locked
from certnano.nanopubs.definitions import definition_files
from certnano.nanopubs.parsing import parse_nanopubs, read_nanopubs
from certnano.publishing import publication
from certnano.publishing.inventory import is_open, references
from certnano.publishing.registry import PRODUCTION_REGISTRIES, TEST_REGISTRY
from certnano.publishing.targets import chosen_urls
from tests.publishing.standin import NPX, StandIn

CITED = "10.99999/certnano.cs.2021"


def uris_in(files):
    return {nanopub.uri for file in files for nanopub in read_nanopubs(file)}


def kinds(outcome):
    return Counter(row["kind"] for row in outcome.rows if row["kind"] != "definition")


def test_everything_arrives_once_and_after_what_it_refers_to(project, registry):
    outcome = project.publish(registry, "--yes")
    assert outcome.status == 0
    assert registry.uris == uris_in([*OutputFolder.open(project.out).trig_files(), *definition_files()])
    assert {(row["nanopub"], row["status"]) for row in outcome.rows} == {(uri, "confirmed") for uri in registry.uris}
    arrived = set()
    for text in registry.stored.values():
        (nanopub,) = parse_nanopubs(text)
        assert set(references(nanopub)) & registry.uris <= arrived
        arrived.add(nanopub.uri)
    registry.requests.clear()
    before = project.files()
    assert project.publish(registry, "--yes").status == 0
    assert registry.requests == [("GET", "/")]
    assert project.files() == before


def test_a_dry_run_sends_and_writes_nothing(project, registry):
    before = project.files()
    outcome = project.publish(registry, "--verdict", "escalated")
    assert (outcome.status, registry.requests) == (0, [("GET", "/")])
    assert project.files() == before
    assert registry.url in outcome.err and "--yes" in outcome.err
    assert {row["status"] for row in outcome.rows} == {"to send"}
    assert kinds(outcome) == kinds(project.publish(registry, "--verdict", "escalated", "--yes"))


def test_an_unreachable_server_allows_a_dry_run_only(project, registry):
    registry.fault = lambda method, code: "cut"
    dry, real = project.publish(registry), project.publish(registry, "--yes")
    assert (dry.status, real.status) == (0, 1)
    assert dry.rows and "cannot be reached" in dry.err
    assert not (project.out / "published").exists()


def test_the_default_is_the_test_registry():
    assert chosen_urls([], production=False) == [TEST_REGISTRY]
    assert chosen_urls([], production=True) == list(PRODUCTION_REGISTRIES)
    assert chosen_urls(["http://127.0.0.1:1/np/", "HTTP://127.0.0.1:1"], production=False) == ["http://127.0.0.1:1"]


@pytest.mark.parametrize("declared", [False, None])
def test_production_must_be_asked_for(project, declared):
    with StandIn(test=declared) as server:
        outcome = project.publish(server, "--yes")
        assert (outcome.status, server.posts) == (1, {})
        assert "--production" in outcome.err
        assert "not yet registered" in project.publish(server, "--production").err
        assert project.publish(server, "--yes", "--production").status == 0


def test_production_refuses_examples_and_anonymous_keys(cli, mined_examples, tmp_path, production):
    folder = shutil.copytree(mined_examples, tmp_path / "out")
    outcome = cli("publish", folder, "--server", production.url, "--production", "--yes")
    assert (outcome.status, production.posts) == (1, {})
    assert "anonymous" in outcome.err and "are examples" in outcome.err


def test_a_test_registry_is_no_stand_by_for_production(project, registry, production):
    outcome = project.publish(production, "--server", registry.url, "--production", "--yes")
    assert (outcome.status, registry.posts, production.posts) == (1, {}, {})


def test_a_selection_brings_its_references_and_an_index(project, registry):
    outcome = project.publish(registry, "--verdict", "escalated", "--yes")
    assert kinds(outcome) == {"drift": 1, "assertion": 2, "selection": 1}
    (members,) = registry.having(NPX + "includesElement").values()
    assert set(members) == {row["nanopub"] for row in outcome.rows if row["kind"] in ("drift", "assertion")}
    assert "0 to send" in project.publish(registry, "--verdict", "escalated").err


def test_selection_by_category_kind_paper_and_query(project, registry):
    def claims(*options):
        outcome = project.publish(registry, *options)
        assert set(kinds(outcome)) == {"assertion", "selection"}
        return {row["nanopub"] for row in outcome.rows if row["kind"] == "assertion"}

    rows = project.cli("export", project.out, "assertions", "-f", "jsonl").rows
    assert claims("--category", "a") == {row["nanopub"] for row in rows if row["category"] == "A"}
    of_cited = {row["nanopub"] for row in rows if row["doi"] == CITED}
    assert claims("--paper", f"https://doi.org/{CITED.upper()}", "--kind", "assertion") == of_cited
    query = "SELECT ?graph (1 AS ?n) { ?graph prov:wasDerivedFrom $work ; orca:hasBasis ?basis }"
    assert claims("--query", query, "--param", f"work=<https://doi.org/{CITED}>") == of_cited


@pytest.mark.parametrize("options", [["--paper", "10.99999/absent"], ["--query", "SELECT (1 AS ?n) {}"]])
def test_an_empty_selection_is_an_error(project, registry, options):
    assert project.publish(registry, "--yes", *options).status == 1
    assert not registry.posts


def test_quotes_without_an_open_licence_are_held_with_all_that_refer_to_them(project, registry):
    cited = project.root / "papers" / "cited.md"
    cited.write_text(cited.read_text().replace("https://creativecommons.org/publicdomain/zero/1.0/", "© A publisher"))
    project.mine()
    everything = project.publish(registry, "--include-unlicensed")
    outcome = project.publish(registry, "--yes")
    held = {row["nanopub"] for row in everything.rows} - registry.uris
    assert f"{len(held)} held back" in outcome.err and "--include-unlicensed" in outcome.err
    assert not {"drift", "chain"} & set(kinds(outcome))
    assert set(registry.having("http://www.w3.org/ns/oa#exact")) and not any(
        b"We speculate" in text for text in registry.stored.values()
    )
    assert project.publish(registry, "--yes", "--include-unlicensed").status == 0
    assert held <= registry.uris


@pytest.mark.parametrize(
    ("licence", "verdict"),
    [
        ("https://creativecommons.org/licenses/by-nc-nd/4.0/", True),
        ("CC BY-NC", True),
        ("CC0", True),
        ("Public domain", True),
        ("Not in the public domain", False),
        ("http://arxiv.org/licenses/nonexclusive-distrib/1.0/", False),
        ("NO-CC CODE", False),
    ],
)
def test_open_licences(licence, verdict):
    assert is_open(licence) is verdict


def test_a_changed_file_stops_everything(project, registry):
    file = next((project.out / "drift").rglob("*.trig"))
    file.write_text(file.read_text().replace("cn:Escalated", "cn:Softened"))
    outcome = project.publish(registry, "--yes")
    assert (outcome.status, registry.posts) == (1, {})
    assert "does not match" in outcome.err


def test_a_date_in_the_future_stops_everything(project, registry, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "9000000000")
    assert "future" in project.publish(registry, "--yes", "--kind", "paper").err
    assert not registry.posts


def test_the_quota_is_warned_of(project, registry, monkeypatch):
    assert "quota" not in project.publish(registry).err
    monkeypatch.setattr(publication, "SMALLEST_QUOTA", 25)
    assert "quota" in project.publish(registry).err


def test_a_busy_or_unfinished_folder_is_refused(project, registry):
    layout = OutputFolder.open(project.out).layout
    with locked(layout):
        assert "another certnano command" in project.publish(registry, "--yes").err
    with catalogue.connect(layout.catalogue) as connection:
        catalogue.set_state(connection, "complete", "no")
        connection.commit()
    assert "has not finished" in project.publish(registry, "--yes").err
    assert not registry.posts


@pytest.mark.parametrize(("name", "text"), [("format.json", '{"format": 2}'), ("000001.jsonl", "{")])
def test_an_archive_that_cannot_be_understood_is_left_alone(project, registry, name, text):
    project.publish(registry, "--yes", "--kind", "paper")
    (project.out / "published" / name).write_text(text)
    before = project.files()
    assert "E300" in project.publish(registry, "--yes").err
    assert project.files() == before
