import pytest

from certnano.publishing.archive import Archive
from certnano.publishing.retraction import routes
from tests.publishing.conftest import ORCID
from tests.publishing.standin import NPX, StandIn


def by_kind(outcome, kind):
    return [row for row in outcome.rows if row["kind"] == kind]


def flag(project):
    (row,) = project.query("escalations")
    return row["nanopub"]


def claims(project):
    return sorted(row["text"] for row in project.query("assertions"))


def test_a_changed_result_supersedes_and_so_do_its_dependants(project, registry):
    first = project.publish(registry, "--yes")
    old_flag, archived = flag(project), {p: data for p, data in project.files().items() if "published" in p.parts}
    project.become("shifted")
    mined_claims = claims(project)
    second = project.publish(registry, "--yes")
    assert second.status == 0
    superseded = {old: new for new, olds in registry.having(NPX + "supersedes").items() for old in olds}
    assert {row["kind"] for row in first.rows if row["nanopub"] in superseded} == {
        *("paper", "assertion", "drift", "chain", "index")
    }
    assert {row["status"] for row in by_kind(second, "assertion")} == {"confirmed", "confirmed earlier"}
    assert flag(project) == superseded[old_flag]
    (source,) = registry.objects(superseded[old_flag], "https://w3id.org/certnano#citedNanopub")
    assert source in superseded.values()
    assert claims(project) == mined_claims
    assert all(path.read_bytes().startswith(data) for path, data in archived.items())
    assert project.cli("validate", project.out).status == 0
    assert "0 to send" in project.publish(registry).err


def test_a_selection_takes_published_dependants_along(project, registry):
    project.publish(registry, "--yes")
    project.become("shifted")
    outcome = project.publish(registry, "--kind", "assertion")
    assert all(row["supersedes"] for kind in ("drift", "chain") for row in by_kind(outcome, kind))
    assert by_kind(outcome, "drift") and by_kind(outcome, "chain")
    with StandIn() as other:
        assert not by_kind(project.publish(other, "--kind", "assertion"), "drift")


def test_a_new_date_is_no_new_result(project, registry, monkeypatch):
    project.publish(registry, "--yes")
    project.become("shifted")
    project.publish(registry, "--yes")
    before = claims(project)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    project.resign()
    assert "0 to send" in project.publish(registry, "--yes").err
    assert claims(project) == before
    with StandIn() as other:
        outcome = project.publish(other, "--yes")
        assert (outcome.status, other.uris) == (0, {row["nanopub"] for row in outcome.rows})
        assert other.uris < registry.uris


def test_a_server_that_missed_a_version_still_sees_its_own_superseded(project, registry, production):
    options = "--verdict", "escalated", "--yes", "--production"
    (oldest,) = by_kind(project.publish(production, *options), "drift")
    project.become("shifted")
    (between,) = by_kind(project.publish(registry, *options), "drift")
    project.become("first")
    (newest,) = by_kind(project.publish(production, *options), "drift")
    assert oldest["nanopub"] in production.objects(newest["nanopub"], NPX + "supersedes")
    assert between["nanopub"] not in production.uris


def test_another_key_cannot_supersede_or_retract(project, registry, monkeypatch, tmp_path):
    project.publish(registry, "--yes")
    old_flag = flag(project)
    monkeypatch.setenv("CERTNANO_PROFILE", str(tmp_path / "other"))
    project.cli("setup", "--orcid", ORCID, "--name", "Test User")
    assert "certnano resign" in project.publish(registry, "--yes").err
    project.become("shifted")
    project.resign()
    outcome = project.publish(registry, "--yes")
    assert outcome.status == 0
    assert "Only the same key can supersede" in outcome.err
    refused = project.retract(registry, old_flag, "--yes")
    assert refused.status == 1 and "only the same key" in refused.err
    assert not registry.having(NPX + "supersedes") and not registry.having(NPX + "retracts")


def test_a_retraction_withdraws_what_rests_on_it_and_keeps_it_out(project, registry):
    project.publish(registry, "--yes")
    target, before = flag(project), project.files()
    dry = project.retract(registry, target[-45:])
    assert [row["kind"] for row in dry.rows] == ["drift", "chain"]
    assert project.files() == before and not registry.having(NPX + "retracts")
    assert project.retract(registry, target, "--yes", "--reason", 'a "false" flag').status == 0
    retracted = [uri for (uri,) in registry.having(NPX + "retracts").values()]
    assert sorted(retracted) == sorted(row["nanopub"] for row in dry.rows)
    assert project.query("escalations") == []
    assert project.cli("validate", project.out).status == 0
    assert "Nothing to retract" in project.retract(registry, target, "--yes").err
    project.become("shifted")
    outcome = project.publish(registry, "--yes")
    assert "you retracted" in outcome.err
    assert not any(row["label"].startswith("Escalated") for row in outcome.rows)
    project.publish(registry, "--yes", "--include-retracted")
    assert flag(project) in registry.uris - {target}


def test_an_interrupted_retraction_resumes(project, registry):
    project.publish(registry, "--yes", "--verdict", "escalated")
    target = flag(project)
    registry.fault = lambda method, code: "drop" if method == "POST" else None
    assert project.retract(registry, target, "--yes").status == 1
    registry.fault = lambda method, code: None
    assert project.retract(registry, target, "--yes").status == 0
    assert list(registry.having(NPX + "retracts").values()) == [[target]]


def test_a_retraction_is_routed_to_every_server_that_had_its_target(project, registry, production):
    for server in registry, production:
        project.publish(server, "--yes", "--verdict", "escalated", "--production")
    target = flag(project)
    project.retract(registry, target, "--yes")
    with Archive(project.out / "published") as archive:
        assert routes(archive, [archive.entries[target]]) == {production.url: [archive.retractions[target].uri]}


def test_what_is_no_longer_mined_is_named_and_can_be_withdrawn(project, registry):
    project.publish(registry, "--yes")
    target = flag(project)
    (project.root / "papers" / "citing.md").unlink()
    project.mine()
    assert "--stale" in project.publish(registry).err
    assert project.retract(registry, "--stale", "--yes").status == 0
    assert [target] in registry.having(NPX + "retracts").values()
    assert "--stale" not in project.publish(registry).err


@pytest.mark.parametrize("name", ["RA" + "x" * 43, "nonsense"])
def test_only_what_was_published_can_be_retracted(project, registry, name):
    outcome = project.retract(registry, name, "--yes")
    assert outcome.status == 1 and "was not published" in outcome.err
