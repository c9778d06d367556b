from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import certnano
from certnano.errors import InvalidNanopubError
from certnano.nanopubs.canonical import substitute
from certnano.nanopubs.nanopub import BASE, Graph, Nanopub, artifact_code
from certnano.nanopubs.parsing import parse_nanopubs, read_nanopubs
from certnano.nanopubs.terms import NPX, Literal
from certnano.nanopubs.trig import to_trig
from certnano.nanopubs.verification import computed_code, verify
from tests.nanopubs.samples import sample_nanopubs


def rehashed(nanopub):
    """What a forger would do: make the URI fit the changed content."""
    uri = BASE + computed_code(nanopub)
    head, assertion, provenance, pubinfo = (substitute(graph, nanopub.uri, uri) for graph in nanopub.graphs)
    return Nanopub(uri=uri, head=head, assertion=assertion, provenance=provenance, pubinfo=pubinfo)


def test_the_codes_of_the_public_test_suite_are_reproduced(data):
    suite = data / "nanopub" / "testsuite"
    files = [f for part in ("valid/signed", "valid/trusty", "transform/signed") for f in (suite / part).rglob("*.trig")]
    nanopubs = [nanopub for file in files for nanopub in read_nanopubs(file)]
    assert len(nanopubs) >= 119
    assert [computed_code(nanopub) for nanopub in nanopubs] == [artifact_code(nanopub.uri) for nanopub in nanopubs]


def test_the_public_test_suite_is_sorted_rightly(data):
    suite = data / "nanopub" / "testsuite"
    assert [r for r in certnano.validate([suite / "valid", suite / "valid/plain/simple1.xml"]) if not r.valid] == []
    failed = {result.file for result in certnano.validate(suite / "invalid") if not result.valid}
    assert failed == set((suite / "invalid").rglob("*.trig"))


def test_a_changed_literal_fails_hash_and_signature():
    (changed,) = parse_nanopubs(to_trig(sample_nanopubs()[0]).replace("may inhibit", "inhibits").encode())
    assert [problem.split()[1] for problem in verify(changed)] == ["content", "signature"]


def test_a_wrong_signature_fails_even_under_a_right_hash():
    (changed,) = parse_nanopubs(to_trig(sample_nanopubs()[0]).replace("may inhibit", "inhibits").encode())
    assert verify(rehashed(changed)) == ["its signature does not match its content and public key"]


def test_our_nanopubs_may_not_drop_their_signature(tmp_path):
    nanopub = sample_nanopubs()[0]
    kept = [triple for triple in nanopub.pubinfo.triples if not triple[0].endswith("/sig")]
    (tmp_path / "a.trig").write_text(to_trig(rehashed(replace(nanopub, pubinfo=Graph(nanopub.pubinfo.name, kept)))))
    (result,) = certnano.validate(tmp_path)
    assert result.problems == ("a certnano nanopublication must be signed and have a trusty URI",)


def test_a_key_that_is_not_one_fails():
    nanopub = sample_nanopubs()[0]
    triples = [(s, p, Literal("junk") if p == NPX.hasPublicKey else o) for s, p, o in nanopub.pubinfo.triples]
    assert "signature" in verify(rehashed(replace(nanopub, pubinfo=Graph(nanopub.pubinfo.name, triples))))[0]


@given(st.data())
def test_no_cut_file_passes(draw):
    text = to_trig(sample_nanopubs()[0]).encode().rstrip()
    with pytest.raises(InvalidNanopubError):
        (nanopub,) = parse_nanopubs(text[: draw.draw(st.integers(0, len(text) - 1))])
        if problems := verify(nanopub):
            raise InvalidNanopubError(problems[0])


def test_a_bom_and_crlf_change_nothing():
    nanopub = sample_nanopubs()[0]
    assert parse_nanopubs(to_trig(nanopub).replace("\n", "\r\n").encode("utf-8-sig")) == [nanopub]


def test_the_command_names_the_file_that_fails(cli, tmp_path):
    text = to_trig(sample_nanopubs()[0])
    (tmp_path / "good.trig").write_text(text)
    assert cli("validate", tmp_path).status == 0
    (tmp_path / "bad.trig").write_text(text.replace("CategoryB", "CategoryA"))
    (tmp_path / "junk.trig").write_bytes(b"\xff\x00")
    outcome = cli("validate", tmp_path, "--format", "jsonl")
    assert outcome.status == 1
    assert [row["valid"] for row in outcome.rows] == [False, True, False]
    assert "1 valid and signed, 0 valid but unsigned, 2 invalid" in outcome.err


@pytest.mark.parametrize(("name", "cause"), [("absent", "does not exist"), (".", "holds no .trig")])
def test_nothing_to_validate_is_a_failure(cli, tmp_path, name, cause):
    outcome = cli("validate", tmp_path / name)
    assert (outcome.status, cause in outcome.err) == (1, True)


@pytest.mark.parametrize(("category", "status"), [("B", 0), ("A", 1)])
def test_users_can_add_shapes(cli, tmp_path, category, status):
    (tmp_path / "a.trig").write_text(to_trig(sample_nanopubs()[0]))
    (tmp_path / "own.ttl").write_text(
        "@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix orca: <http://vocab.deri.ie/orca#> ."
        "[] a sh:NodeShape ; sh:targetObjectsOf orca:hasConfidenceLevel ;"
        f" sh:in (<http://w3id.org/orca-x#Category{category}>) ."
    )
    assert cli("validate", tmp_path, "--shapes", tmp_path / "own.ttl").status == status
