import gzip
import io
import random
import tarfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.errors import UnreadableError
from certnano.model.paper import Origin
from certnano.readers import discover
from certnano.readers.latex import is_latex_folder, sources
from certnano.readers.latex.reader import read_sources
from tests.readers.latex.papers import PROJECT, document, read, read_body, tar, texts, write, zipped

ORIGIN = Origin(name="paper", format="latex", sha256="0" * 64)
NESTED = {f"paper/{name}": text for name, text in PROJECT.items()}


def content(path):
    return replace(read(path), origin=ORIGIN)


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.tar.gz", tar(PROJECT)), ("a.tar", tar(NESTED, "w")), ("e-print", tar(PROJECT)), ("a.zip", zipped(NESTED))],
    ids=["tar.gz", "tar", "no extension", "zip"],
)
def test_an_archive_reads_like_its_folder(tmp_path, name, data):
    assert content(write(tmp_path, {name: data}) / name) == content(write(tmp_path / "folder", PROJECT))


def test_the_main_file_alone_finds_the_files_beside_it(tmp_path):
    assert content(write(tmp_path / "p", PROJECT) / "main.tex") == content(tmp_path / "p")


def test_one_gzipped_file_with_an_old_arxiv_id(tmp_path):
    paper = read(
        write(tmp_path, {"arXiv-cs0101001.gz": gzip.compress(document("Text.").encode())}) / "arXiv-cs0101001.gz"
    )
    assert (texts(paper), paper.ids.arxiv, paper.year) == (["Text."], "cs/0101001", 2001)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("é", "e\u0301").encode(),
        lambda text: text.replace("%", "\\usepackage[latin1]{inputenc}%").encode("latin-1"),
        lambda text: text.encode().replace(b"%", b"% caf\xe9"),
    ],
    ids=["BOM and CRLF", "UTF-16", "decomposed", "declared Latin-1", "stray byte in a comment"],
)
def test_encodings(tmp_path, encode):
    assert texts(read(write(tmp_path, {"a.tex": encode(document("Café\nau lait.", "%"))}))) == ["Café au lait."]


def test_the_paper_is_chosen_over_its_supplement(tmp_path):
    files = {"a-supplement.tex": document("More. " * 99), "z.tex": document("The paper.")}
    assert texts(read(write(tmp_path, files))) == ["The paper."]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (PROJECT | {"unused.pdf": "x"}, True),
        ({"a.tex": document(r"\includegraphics{plot}"), "plot.pdf": "x", "a.pdf": "x"}, True),
        ({"a.tex": document("A."), "b.tex": document("B.")}, False),
        ({"a.tex": document("A."), "other.pdf": "x"}, False),
        (PROJECT | {"more/PMC1.xml": "x"}, False),
        ({"part.tex": "% \\documentclass{article}"}, False),
    ],
)
def test_a_paper_is_told_from_a_corpus(tmp_path, files, expected):
    assert is_latex_folder(write(tmp_path, files)) is expected


def test_a_corpus_yields_each_latex_folder_once(tmp_path):
    write(tmp_path, NESTED | {"loose.tex": document("A."), "b.xml": "x"})
    assert [path.name for path in discover([tmp_path])] == ["b.xml", "loose.tex", "paper"]


@pytest.mark.parametrize("name", ["{secret}", "../secret", "parts/../../secret.tex", "link"])
def test_nothing_outside_the_paper_is_read(tmp_path, name):
    secret = write(tmp_path, {"secret.tex": "Private words."}) / "secret.tex"
    folder = write(tmp_path / "paper", {"main.tex": document(rf"A. \input{{{name.format(secret=secret)}}}")})
    (folder / "link.tex").symlink_to(secret)
    with pytest.raises(UnreadableError, match="outside the paper"):
        read(folder)


def test_a_bibliography_outside_the_paper_is_not_opened(tmp_path):
    write(tmp_path, {"refs.bib": "@book{a, title={Private words}}"})
    assert read_body(tmp_path / "paper", r"A \cite{a}.\bibliography{../refs}").references == ()


@pytest.mark.parametrize("pack", [tar, zipped])
@pytest.mark.parametrize("name", ["../escaped.tex", "a/../../escaped.tex", "/escaped.tex"])
def test_an_archive_path_that_leads_outside(tmp_path, pack, name):
    path = write(tmp_path / "corpus", {"a": pack(PROJECT | {name: "x"})}) / "a"
    with pytest.raises(UnreadableError, match="leads out"):
        read(path)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_a_link_in_an_archive_is_not_followed(tmp_path):
    secret = write(tmp_path, {"secret.tex": "Private words."}) / "secret.tex"
    source = document(r"A. \input{link}").encode()
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        link, main = tarfile.TarInfo("link.tex"), tarfile.TarInfo("main.tex")
        link.type, link.linkname, main.size = tarfile.SYMTYPE, str(secret), len(source)
        archive.addfile(link)
        archive.addfile(main, io.BytesIO(source))
    assert texts(read(tmp_path / "a.tar")) == ["A."]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tex", document(r"\a", r"\def\a{\a x\a}"), "expand without end"),
        ("a.tex", document(r"\a{x}", r"\def\a#1{\a{#1#1}}"), "expand without end"),
        ("a.tex", document(r"\input{a}"), "includes itself"),
        ("a.tex", document("{" * 200), "nested deeper"),
        ("a.tex", document(r"\begin{figure}" * 200), "nested deeper"),
        ("a.tex", document("Some text.")[:-10], "cut off"),
        ("a.tex", r"\section{Only a part} Text.", "part of a paper"),
        ("a.tex", document("Café.").encode("cp1252"), "line 4 of a.tex is not UTF-8 text"),
        ("a.tar.gz", tar(PROJECT)[:-30], "cut off"),
        ("a.zip", zipped(PROJECT)[:-30], "damaged"),
        ("a.tar.gz", tar({"main.tex": " " * 20_000_000}), "times its size"),
        ("a.zip", zipped({"notes.txt": "x"}), "no .tex file"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_refusals(tmp_path, name, data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(write(tmp_path, {name: data}) / name)


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_FILES", "limit of 2 files"), ("MAX_SOURCE_BYTES", "sources are larger")]
)
def test_limits_on_an_archive(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(sources, limit, 2)
    with pytest.raises(UnreadableError, match=cause):
        read(write(tmp_path, {"a.zip": zipped(PROJECT)}) / "a.zip")


def assert_read_or_refused(reader):
    try:
        paper = reader()
    except UnreadableError:
        return
    for sentence in paper.sentences:
        assert paper.sections[sentence.section].text.startswith(sentence.text, sentence.start)
        assert all(0 <= citation.start < citation.end <= len(sentence.text) for citation in sentence.citations)


SCRAPS = r"""{ } [ ] $ $$ % & # #1 ## ^ _ ~ \ \\ \def \newcommand \let \a \iffalse \ifx \ifnum \else \fi \begin \end
\input \cite{berg} \citet \section \caption \footnote \item \label \ref \bibitem \newblock \verb \url \frac \"
\usepackage \begin{table} \begin{tabular} \end{tabular} \begin{equation} \begin{abstract} \appendix \newif \author
\endinput @"""


@given(
    st.lists(
        st.tuples(st.sampled_from(sorted(PROJECT)), st.floats(0, 1), st.integers(0, 5), st.sampled_from(SCRAPS.split()))
    )
)
def test_mutated_source(edits):
    files = dict(PROJECT)
    for name, where, removed, added in edits:
        cut = int(where * len(files[name]))
        files[name] = files[name][:cut] + added + files[name][cut + removed :]
    encoded = {name: text.encode() for name, text in files.items()}
    assert_read_or_refused(lambda: read_sources(sources.Sources("main.tex", encoded.get), ORIGIN))


@pytest.mark.parametrize("seed", range(40))
def test_mutated_archive(tmp_path, seed):
    chance = random.Random(seed)
    data = bytearray(zipped(PROJECT) if seed % 2 else tar(PROJECT, "w").rstrip(b"\0"))
    for _ in range(3):
        data[chance.randrange(len(data))] = chance.randrange(256)
    path = write(tmp_path, {"a": bytes(data[: chance.randrange(1, len(data))] if seed % 5 == 0 else data)}) / "a"
    assert_read_or_refused(lambda: read(path))
