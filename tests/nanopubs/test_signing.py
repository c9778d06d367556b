import os
import subprocess
from dataclasses import replace

import nanopub_sign
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.errors import InputError, InvalidNanopubError
from certnano.nanopubs.canonical import canonical_text
from certnano.nanopubs.drafts.index import mint_index
from certnano.nanopubs.drafts.paper import paper_draft
from certnano.nanopubs.minting import Minter, fixed_date
from certnano.nanopubs.nanopub import BASE, Graph
from certnano.nanopubs.parsing import parse_nanopubs
from certnano.nanopubs.terms import CN, NPX, RDF, XSD, Literal
from certnano.nanopubs.trig import to_trig
from certnano.nanopubs.verification import verify
from tests.nanopubs.samples import identity, mined_paper, mint_corpus, new_minter, sample_nanopubs

AWKWARD = [
    ('He said """no""" } . <script>', "10.5555/(sici)1097<1::aid>3.0.co;2-#"),
    ("back\\slash \\n and\nnew\r\nlines\t\x00\x1b", "10.5555/a[1]%20b"),
    ("α-Überall 😀 \ue000 \u2028 \ufeff", 'https://doi.org/10.5555/Ü"{x}|^`\\.'),
    ("https://w3id.org/np/ /assertion", "10.5555/plain"),
]


@pytest.mark.parametrize(("text", "doi"), AWKWARD)
def test_nanopub_sign_accepts_awkward_text_and_dois(text, doi):
    for nanopub in parse_nanopubs(mint_corpus(text, doi).trig()):
        assert nanopub_sign.Nanopub(to_trig(nanopub)).check().info()["signature"]


@pytest.mark.skipif("CERTNANO_NANOPUB_JAR" not in os.environ, reason="set CERTNANO_NANOPUB_JAR to nanopub-java's jar")
def test_nanopub_java_accepts_awkward_and_mined_files(tmp_path, mined_examples):
    for number, (text, doi) in enumerate(AWKWARD):
        (tmp_path / f"{number}.trig").write_bytes(mint_corpus(text, doi).trig())
    files = [*tmp_path.glob("*.trig"), *mined_examples.rglob("*.trig")]
    command = ["java", "-Dfile.encoding=UTF-8", "-jar", os.environ["CERTNANO_NANOPUB_JAR"], "check", "-v", *files]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for nanopub in (nanopub for file in files for nanopub in parse_nanopubs(file.read_bytes())):
        assert f"Signed and trusty: {nanopub.uri}" in printed


@given(st.text(min_size=1).filter(str.strip))
def test_any_text_comes_back_whole_and_verifies(text):
    minter = new_minter()
    minter.mint(paper_draft(mined_paper("10.5555/x", text)))
    (nanopub,) = parse_nanopubs(minter.trig())
    assert verify(nanopub) == []
    assert Literal(text) in [term for _, _, term in nanopub.assertion.triples]


def test_literals_sort_by_utf16_code_units():
    text = canonical_text([Graph("g", [("s", "p", Literal("\ue000")), ("s", "p", Literal("😀"))])]).decode()
    assert text.index("😀") < text.index("\ue000")


def test_no_subject_and_predicate_has_two_literals():
    for nanopub in sample_nanopubs():
        pairs = [(s, p) for s, p, o in nanopub.triples() if isinstance(o, Literal)]
        assert len(pairs) == len(set(pairs))


@pytest.mark.parametrize(
    "value",
    [Literal("2023-02-29", XSD.date), Literal("nan", XSD.decimal), Literal("1.5", XSD.integer), "not an IRI"],
)
def test_an_ill_formed_value_is_never_kept(value):
    draft, minter = paper_draft(mined_paper("10.5555/x", "X binds Y")), new_minter()
    with pytest.raises(InvalidNanopubError, match="not a valid"):
        minter.mint(replace(draft, assertion=[*draft.assertion, (CN.a, CN.b, value)]))
    assert minter.uris == []


def test_a_draft_that_violates_a_shape_is_never_kept():
    draft = paper_draft(mined_paper("10.5555/x", "X binds Y"))
    with pytest.raises(InvalidNanopubError, match="SHACL"):
        new_minter().mint(replace(draft, provenance=[t for t in draft.provenance if t[1] != CN.sourceChecksum]))


def test_an_unchanged_draft_keeps_its_date_and_uri():
    same, other = (paper_draft(mined_paper("10.5555/x", text)) for text in ("X binds Y", "X binds Z"))
    first = new_minter()
    uris = first.mint(same), new_minter().mint(other)
    later = Minter(identity(), earlier=first.dates)
    assert later.mint(same) == uris[0]
    assert later.mint(other) != uris[1]


def test_long_indexes_are_paged():
    minter = new_minter()
    members = [f"{BASE}RA{number:043}" for number in range(2001)]
    last = mint_index("Many", minter.mint, elements=members, example=False)
    pages = parse_nanopubs(minter.trig())
    assert [o for page in pages for o in page.assertion.objects(page.uri, NPX.includesElement)] == members
    assert [NPX.IncompleteIndex in page.info(RDF.type) for page in pages] == [True, True, False]
    assert (pages[2].uri, pages[2].assertion.objects(last, NPX.appendsIndex)) == (last, [pages[1].uri])


def test_long_chains_are_paged():
    nanopubs = parse_nanopubs(mint_corpus(steps=250).trig())
    pages = [nanopub for nanopub in nanopubs if CN.ChainNanopub in nanopub.info(RDF.type)]
    positions = [int(o.text) for page in pages for _, p, o in page.assertion.triples if p == CN.position]
    assert (len(pages), positions) == (3, list(range(1, 251)))


def test_a_bad_source_date_epoch_is_named(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "yesterday")
    with pytest.raises(InputError, match="SOURCE_DATE_EPOCH"):
        fixed_date()
