import bz2
import gzip
import io
import lzma
import os
import tarfile
import zipfile
from dataclasses import replace

import pytest

from certnano.errors import UnreadableError
from certnano.readers import FORMAT_RANK, limits, read_papers
from tests.readers import samples
from tests.readers.samples import FULL_TEXTS, JATS, SAMPLES, jats, kinds, markers, read, read_all, texts


@pytest.mark.parametrize("name", FULL_TEXTS)
def test_every_format_gives_the_same_paper(tmp_path, name):
    paper = read(tmp_path, name, FULL_TEXTS[name])
    (reference,) = paper.references
    assert paper.origin.format == name.partition(".")[0] in FORMAT_RANK
    assert (paper.ids.doi, paper.title, paper.year) == ("10.5555/zorbin", samples.TITLE, 2021)
    assert paper.authors == ("Núñez, Ada",)
    assert kinds(paper) == {
        "Growth fell by 10–20%.": "abstract",
        samples.CITING: "introduction",
        "We tested this.": "introduction",
    }
    assert markers(paper) == [("[1]", [reference.key])]
    assert (reference.ids.doi, reference.title, reference.year) == ("10.5555/quelin", samples.REFERENCE_TITLE, 2019)
    assert reference.authors[0] == "Lee, A"


SAVED_AS = {
    "bom": lambda name, text: (name, text.encode("utf-8-sig")),
    "utf-16": lambda name, text: (name, text.encode("utf-16")),
    "utf-16 declared": lambda name, text: (name, ("\ufeff" + text.replace("UTF-8", "UTF-16")).encode("utf-16-be")),
    "crlf": lambda name, text: (name, text.replace("\n", "\r\n")),
    "leading blank lines": lambda name, text: (name, "\n\n" + text),
    "whole numbers with a point": lambda name, text: (name, text.replace('"year": 2019', '"year": 2019.0')),
    "no-break spaces": lambda name, text: (name, text.replace("# ", "#\xa0").replace("may ", "may\xa0")),
    "upper-case name": lambda name, text: (name.upper(), text),
    "gzip": lambda name, text: (name.replace(".xml", ".nxml") + ".gz", gzip.compress(text.encode())),
    "bzip2": lambda name, text: (name + ".bz2", bz2.compress(text.encode())),
    "xz": lambda name, text: (name + ".xz", lzma.compress(text.encode(), preset=0)),
    "unpacked by a browser": lambda name, text: (name + ".gz", text),
    "no extension": lambda name, text: ("paper", text),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", SAMPLES)
def test_how_a_file_was_saved_does_not_matter(tmp_path, name, way):
    clean = read(tmp_path, name, SAMPLES[name])
    saved = read(tmp_path, *SAVED_AS[way](name, SAMPLES[name]))
    assert replace(saved, origin=clean.origin) == clean


@pytest.mark.parametrize("doctype", ["", '<!DOCTYPE article SYSTEM "missing.dtd">'])
def test_named_entities_need_no_dtd(tmp_path, doctype):
    paper = read(tmp_path, "a.xml", doctype + jats("<p>TNF-&alpha; and &bgr; fell 3&ndash;5&nbsp;h &amp; &lt;1.</p>"))
    assert texts(paper) == ["TNF-α and β fell 3–5 h & <1."]


def test_entities_are_read_across_the_pieces_of_a_large_file(tmp_path):
    paper = read(tmp_path, "a.xml", jats("<p>" + "A&ndash;b. " * 30_000 + "</p>"))
    assert set(texts(paper)) == {"A–b."}


def test_a_declared_encoding_and_prefixes_left_to_the_dtd_are_read(tmp_path):
    source = (
        '<?xml version="1.0" encoding="ISO-8859-1"?><article><body><p>Café <mml:math>x</mml:math>.</p></body></article>'
    )
    assert texts(read(tmp_path, "a.xml", source.encode("latin-1"))) == ["Café x."]


def _tar(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def _zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


@pytest.mark.parametrize(("name", "pack"), [("a.tar.gz", _tar), ("a.zip", _zip)])
def test_articles_are_read_from_an_archive_without_unpacking_it(tmp_path, name, pack):
    folder = tmp_path / "inner"
    folder.mkdir()
    files = {"manifest.xml": "<files/>", "../a.nxml": JATS, "b/b.xml": samples.TEI, "b/figure.png": "x"}
    assert [paper.origin.format for paper in read_all(folder, name, pack(files))] == ["jats", "tei"]
    assert sorted(path.name for path in tmp_path.rglob("*")) == [name, "inner"]


def _bomb():
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(12))
    return f'<!DOCTYPE article [<!ENTITY e0 "boom">{levels}]>' + jats("<p>&e12;</p>")


REFUSED = {
    "empty": ("a.xml", "", "empty"),
    "blank": ("a.txt", " \n\n", "empty"),
    "html": ("a.xml", "<!DOCTYPE html><html><title>429 Too Many Requests</title>", "HTML page.*429 Too Many"),
    "html as pdf": ("a.pdf", "<html><body><article>Sign in</article></body></html>", "HTML page"),
    "error text": ("a.xml", "Service unavailable", "not XML.*Service unavailable"),
    "error xml": ("a.xml", "<pmc-articleset><error>No such id</error></pmc-articleset>", "error message.*No such id"),
    "other xml": ("a.xml", "<svg/>", "root element is <svg>"),
    "cut xml": ("a.xml", JATS[:900], "cut off"),
    "broken xml": ("a.xml", jats("<p>a <b>b</p>"), "not well-formed.*line 1"),
    "cut json": ("a.json", samples.S2ORC[:300], "cut off"),
    "broken json": ("a.json", '{\n"body_text": [1 2]}', "not valid JSON.*line 2"),
    "other json": ("a.json", '{"message": "Forbidden"}', "keys are message"),
    "cut gzip": ("a.xml.gz", gzip.compress(JATS.encode())[:200], "cut off"),
    "cut utf-16": ("a.txt", "Some text.".encode("utf-16")[:-1], "UTF-16"),
    "latin-1 text": ("a.txt", "Café au lait.".encode("latin-1"), "line 1 is not in the UTF-8"),
    "binary": ("a.txt", b"abc\0def", "NUL"),
    "word": ("a.docx", b"PK\x03\x04", "save it as PDF"),
    "unknown": ("a.xyz", "Some text.", r"\.xyz is not a format"),
    "no text": ("a.xml", jats(), "no abstract and no body"),
    "front matter": ("a.md", "---\nyear: 2020\ntitle: A: b\n---\nText.", "not valid YAML at line 3"),
    "entity bomb": ("a.xml", _bomb(), "entities expand"),
    "gzip bomb": ("a.txt.gz", gzip.compress(b"a" * 12_000_000), "200 times"),
    "zip bomb": ("a.zip", _zip({"a.xml": " " * 12_000_000}), "200 times"),
    "deep xml": ("a.xml", jats("<p>" * 300 + "</p>" * 300), "deeper than the limit of 256"),
    "deep json": ("a.json", '{"a":' + "[" * 50_000 + "]" * 50_000 + "}", "nested too deeply"),
    "many lines": ("a.txt", "a\n" * 200_001, "200,000 lines"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(tmp_path, case):
    name, content, cause = REFUSED[case]
    with pytest.raises(UnreadableError, match=cause):
        read_all(tmp_path, name, content)


@pytest.mark.parametrize(
    "declaration",
    ['[<!ENTITY x SYSTEM "{}">]', '[<!ENTITY % outer SYSTEM "{}.dtd"> %outer;]', 'SYSTEM "{}.dtd"'],
)
@pytest.mark.parametrize("padding", [0, 300_000])
def test_no_other_file_is_read(tmp_path, declaration, padding):
    (tmp_path / "other").write_text("Leaked.")
    (tmp_path / "other.dtd").write_text('<!ENTITY x "Leaked.">')
    doctype = f"<!--{' ' * padding}--><!DOCTYPE article {declaration.format((tmp_path / 'other').as_uri())}>"
    with pytest.raises(UnreadableError, match=r"[Ee]ntity"):
        read_all(tmp_path, "a.xml", doctype + jats("<p>&x;</p>"))


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        *(("MAX_DOCUMENT_BYTES", name) for name in ("jats.xml", "text.txt", "s2orc.json")),
        *(("MAX_NODES", name) for name in ("jats.xml", "s2orc.json")),
        ("MAX_PAPER_CHARACTERS", "text.md"),
        ("MAX_COLLECTION_BYTES", "pubmed.xml"),
    ],
)
def test_each_limit_is_enforced(tmp_path, monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(UnreadableError, match="the limit of"):
        read_all(tmp_path, name, SAMPLES[name])


def test_a_pipe_is_refused_rather_than_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.txt")
    with pytest.raises(UnreadableError, match="not a regular file"):
        list(read_papers(tmp_path / "a.txt"))
