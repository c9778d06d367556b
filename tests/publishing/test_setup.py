import base64

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from certnano.errors import IdentityError
from certnano.nanopubs.identity import create_key, load_identity, parse_orcid
from tests.publishing.conftest import ORCID
from tests.publishing.standin import NPX

PERSON = "--orcid", ORCID, "--name", 'Zoë "Test": User'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CERTNANO_PROFILE", str(tmp_path / "nanopub"))
    return tmp_path / "nanopub"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_library_and_certnano_load_the_new_profile(cli, folder):
    from nanopub import load_profile

    assert cli("setup", *PERSON).status == 0
    profile, identity = load_profile(folder / "profile.yml"), load_identity()
    assert (profile.orcid_id, profile.name) == (identity.agent, PERSON[3])
    assert identity.agent == f"https://orcid.org/{ORCID}"
    assert (profile.public_key, base64.b64decode(profile.private_key)) == (identity.public_key, identity.private_key)
    assert (folder / "id_rsa").stat().st_mode & 0o077 == 0


def test_the_librarys_profile_is_adopted_untouched(cli, folder):
    from nanopub import Profile

    Profile(orcid_id=f"https://orcid.org/{ORCID}", name="Test User").store(folder)
    before = contents(folder)
    assert cli("setup").status == 0
    assert contents(folder).items() > before.items()


def test_javas_profile_and_key_are_adopted(cli, folder):
    create_key(folder / "mine")
    (folder / "profile.yaml").write_text(yaml.safe_dump({"orcid_id": ORCID, "private_key": str(folder / "mine")}))
    before = load_identity()
    assert "--name" in cli("setup").err
    assert cli("setup", "--name", "Test User").status == 0
    assert (folder / "profile.yml").exists() and load_identity() == before


@pytest.mark.parametrize(
    ("options", "status"), [((), 0), (PERSON, 0), (("--orcid", "0000-0002-1694-233X"), 1), (("--bot",), 1)]
)
def test_a_second_setup_changes_nothing(cli, folder, options, status):
    cli("setup", *PERSON)
    before = contents(folder)
    assert cli("setup", *options).status == status
    assert contents(folder) == before


@given(st.sampled_from([i for i, c in enumerate(ORCID) if c != "-"]), st.integers(1, 9))
def test_any_mistyped_digit_is_caught(position, shift):
    with pytest.raises(IdentityError, match="check digit"):
        parse_orcid(f"{ORCID[:position]}{(int(ORCID[position]) + shift) % 10}{ORCID[position + 1 :]}")


def test_an_orcid_is_taken_as_people_write_it():
    assert parse_orcid(" http://orcid.org/0000-0002-1694-233x/") == "https://orcid.org/0000-0002-1694-233X"


def test_a_wrong_orcid_creates_nothing(cli, folder):
    assert cli("setup", "--orcid", "0000-0002-1825-0098", "--name", "Test User").status == 1
    assert not folder.exists()


def test_the_introduction_is_published_when_asked(cli, folder, registry, production):
    assert cli("setup", *PERSON, "--publish", "--server", registry.url).status == 0
    assert list(registry.having(NPX + "declaredBy").values()) == [[load_identity().agent]]
    assert cli("setup", "--publish", "--server", production.url).status == 1
    assert not production.posts
    assert cli("setup", "--publish", "--server", production.url, "--production").status == 0
    assert production.uris == registry.uris


def test_a_bot_signs_and_its_introduction_goes_along(project, folder, registry):
    assert project.cli("setup", "--bot", "--orcid", ORCID, "--name", "Test bot").status == 0
    assert project.cli("setup", "--bot", "--orcid", ORCID).status == 0
    project.resign()
    outcome = project.publish(registry, "--yes", "--kind", "paper")
    ((introduction, owners),) = registry.having("http://purl.org/vocab/frbr/core#owner").items()
    assert owners == [f"https://orcid.org/{ORCID}"]
    for uri in (row["nanopub"] for row in outcome.rows if row["kind"] != "definition"):
        for predicate in NPX + "signedBy", "http://purl.org/dc/terms/creator":
            assert registry.objects(uri, predicate) == [f"{introduction}/bot"]


def test_the_private_key_appears_nowhere(project, registry, monkeypatch, tmp_path):
    identity = load_identity()
    key = base64.b64encode(identity.private_key).decode()
    published = project.publish(registry, "--yes")
    last = published.rows[-1]["nanopub"]
    outcomes = [published, project.cli("setup"), project.retract(registry, last, "--yes")]
    outcomes.append(project.cli("setup", "--publish", "--server", registry.url))
    assert not any(outcome.status for outcome in outcomes)
    broken = tmp_path / "broken"
    broken.mkdir()
    monkeypatch.setenv("CERTNANO_PROFILE", str(broken))
    (broken / "id_rsa").write_text(key[:-9])
    for profile in f"orcid_id: {ORCID}", f"orcid_id: {ORCID}\nprivate_key: {key}", f"[{key}", f"orcid_id: {key}", key:
        (broken / "profile.yml").write_text(profile)
        failures = project.cli("setup", "--name", "Test User"), project.publish(registry, "--yes")
        assert all("E401" in failure.err for failure in failures)
        outcomes += failures
    files = [data for path, data in project.files().items() if path.name != "id_rsa"]
    said = [repr(identity), *(outcome.out + outcome.err for outcome in outcomes)]
    everything = b"".join([*files, *registry.stored.values(), *(text.encode() for text in said)])
    assert not any(key[start : start + 24].encode() in everything for start in range(420, len(key) - 24, 24))
    assert identity.private_key[-64:] not in everything
