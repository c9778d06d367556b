import gzip
import subprocess
import sys
import zipfile

import pytest

from certnano.errors import InputError
from certnano.grounding import load_grounder, vocabulary_digest
from certnano.grounding.starter import STARTER_SETS
from certnano.grounding.vocabulary import formats
from certnano.grounding.vocabulary.files import vocabulary_files
from certnano.grounding.vocabulary.formats import read_names
from certnano.locations import cache_folder
from tests.grounding.helpers import VOCABULARIES, ground

IRI = "http://purl.obolibrary.org/obo/CL_9000001"
OBO = """format-version: 1.2
import: http://127.0.0.1:9/other.obo

[Term]
id: CL:9000001
name: quillon cell ! a comment
def: "Not a name." [isbn 123]
synonym: "quillocyte" EXACT []
synonym: "wandering cell" BROAD []
[Term]
id: CL:9000002
name: old cell
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""
TURTLE = f"""@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
<urn:o> a owl:Ontology ; owl:imports <http://127.0.0.1:9/other.owl> ; rdfs:label "cells" .
<{IRI}> rdfs:label "quillon cell"@en-GB, "Quillonzelle"@de ; oio:hasExactSynonym "quillocyte" .
<urn:old> rdfs:label "old cell" ; owl:deprecated true .
<urn:part> a owl:ObjectProperty ; rdfs:label "part of" .
"""
OWL = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY obo "http://purl.obolibrary.org/obo/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#">
<skos:Concept rdf:about="&obo;CL_9000001">
<skos:prefLabel>quillon cell</skos:prefLabel><skos:altLabel>quillocyte</skos:altLabel></skos:Concept>
</rdf:RDF>
"""
TABLE = "id,name,synonyms\nCL:9000001,quillon cell,quillocyte\n"
SAME_TERM = {
    "cells.obo": OBO.encode(),
    "CELLS.OBO": OBO.replace("\n", "\r\n").encode("utf-8-sig"),
    "cells.obo.gz": gzip.compress(OBO.encode()),
    "cells.ttl": TURTLE.encode(),
    "turtle.owl": TURTLE.encode(),
    "cells.owl": OWL.encode(),
    "cells.csv": TABLE.encode(),
    "excel.csv": ("sep=;\nCell types;;\n;;\n" + TABLE.replace(",", ";").replace("name", " Name ")).encode(),
    "unicode.txt": TABLE.replace(",", "\t").encode("utf-16"),
    "headless.tsv": f"{IRI}\tquillon cell\tquillocyte\npart_of\tpart of\n".encode(),
}
BOMB = '<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><rdf:RDF>&b;</rdf:RDF>'
BROKEN = {
    "empty.obo": (b"\n", "it is empty"),
    "header.obo": (b"format-version: 1.2\n", "no term with a name"),
    "prose.obo": (b"[Term]\nid: CL:1\nnot a tag\n", "line 3 is not OBO"),
    "no-id.obo": (b"[Term]\nname: cell\n", "line 1: it has no id"),
    "cut.obo": (b'[Term]\nid: CL:1\nname: cell\nsynonym: "cut of', "not in quotes"),
    "page.owl": (b"<!DOCTYPE html><html>404</html>", "web page"),
    "cut.owl": (OWL[:-30].encode(), "cut off"),
    "bomb.owl": (BOMB.encode(), "too deeply nested"),
    "functional.owl": (b"Prefix(:=<urn:x>)\nOntology()", "save it as RDF/XML or Turtle"),
    "cut.ttl": (TURTLE[:-20].encode(), "not valid Turtle.*line 6"),
    "columns.csv": (b"colour,size\nred,1\n", "no header with a column of identifiers"),
    "unnamed.csv": (b"id,kind\nCL:1,anatomy\n", "no header with a column of identifiers"),
    "prefix.csv": (b"id,name\nCL:1,cell\nZZ:1,thing\n", "line 3: 'ZZ:1'.*write the full IRI"),
    "space.csv": (b"id,name\nhttps://example.org/a b,thing\n", "not a valid IRI"),
    "comma.csv": (b"id,name\nCL:1,cell,big\n", "line 2: 3 cells under 2 columns"),
    "quote.csv": (b'id,name,synonyms\nCL:1,cell,"big\nCL:2,other,\n', "line 2: a quote is not closed"),
    "kind.csv": (b"id,name,kind\nCL:1,cell,animal\n", "not one of gene"),
    "latin.csv": ("id,name\nCL:1,café\n".encode("latin-1"), "UTF-8"),
    "genome.fa": (b">chr1\nACGT\n", "not a miRBase header"),
    "cut.obo.gz": (gzip.compress(OBO.encode())[:-20], "damaged"),
    "text.zip": (b"not an archive", "damaged"),
    "names.xlsx": (b"PK\x03\x04\x00", "must end in one of"),
}


def write(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def names(path):
    return {(name.text, name.term.iri, name.term.label) for name in read_names(path)}


@pytest.mark.parametrize("name", SAME_TERM)
def test_every_format_gives_the_same_names(tmp_path, name):
    expected = {("quillon cell", IRI, "quillon cell"), ("quillocyte", IRI, "quillon cell")}
    assert names(write(tmp_path, name, SAME_TERM[name])) == expected


def test_a_zip_archive_is_read_whatever_its_name(tmp_path):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("__MACOSX/._cells.obo", "")
        archive.writestr("cells.obo", OBO)
    assert len(names(tmp_path / "download.zip")) == 2


@pytest.mark.parametrize(
    ("name", "content", "iri"),
    [
        ("a.obo", "[Term]\nid: FPLX:ERK\nname: ERK", "http://identifiers.org/fplx/ERK"),
        ("a.obo", "[Term]\nid: ZZ:1\nname: ERK", "http://purl.obolibrary.org/obo/ZZ_1"),
        ("a.obo", "idspace: ZZ https://example.org/z/\n[Term]\nid: ZZ:1\nname: ERK", "https://example.org/z/1"),
        ("a.tsv", "ID\tCOMPOUND_ID\tTYPE\tNAME\n5\t7\tNAME\tERK", "http://purl.obolibrary.org/obo/CHEBI_7"),
        ("a.txt", 'hgnc_id\tsymbol\tname\talias_symbol\nHGNC:5\tA1\tone\t"B1|ERK"', "http://identifiers.org/hgnc/5"),
        ("a.tsv", "mirbase_id\tmirbase_name\tlabel\nMI0000001\tERK\tx", "http://identifiers.org/mirbase/MI0000001"),
        ("a.fa", ">ERK MIMAT0000001 x\nACGU", "http://identifiers.org/mirbase.mature/MIMAT0000001"),
        (
            "a.nt",
            '<urn:a> <http://www.w3.org/2000/01/rdf-schema#label> "ERK" .\n'
            '<urn:b> <http://www.w3.org/2000/01/rdf-schema#label> "other" .\n'
            "<urn:a> <http://cso.kmi.open.ac.uk/schema/cso#preferentialEquivalent> <urn:b> .\n",
            "urn:b",
        ),
    ],
)
def test_iris_are_each_vocabularys_own(tmp_path, name, content, iri):
    assert {found for text, found, _ in names(write(tmp_path, name, content)) if text == "ERK"} == {iri}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_named_with_its_cause(tmp_path, name):
    content, cause = BROKEN[name]
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        load_grounder([VOCABULARIES, write(tmp_path, name, content)])


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        load_grounder([tmp_path / "absent.obo"])
    write(tmp_path, "README.txt", "Put vocabularies here.")
    with pytest.raises(InputError, match="holds no vocabulary"):
        load_grounder([tmp_path])


def test_a_vocabulary_is_compiled_once_and_again_if_its_cache_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("CERTNANO_CACHE", str(tmp_path / "cache"))
    path, reads = write(tmp_path, "cells.obo", OBO), []
    monkeypatch.setattr(formats, "read_names", lambda file: reads.append(file) or read_names(file))
    load_grounder([path])
    load_grounder([path])
    assert len(reads) == 1
    (compiled,) = (cache_folder() / "vocabularies").iterdir()
    compiled.write_bytes(compiled.read_bytes()[:-9])
    assert ground(load_grounder([path]), "Quillocytes divide.").mentions[0].iri == IRI
    assert len(reads) == 2


def test_the_digest_follows_content_order_and_model_but_not_place(tmp_path):
    cells, table = write(tmp_path, "cells.obo", OBO), write(tmp_path, "table.csv", TABLE)
    digest = vocabulary_digest([cells, table], None)
    assert digest == vocabulary_digest([tmp_path], None) == load_grounder([tmp_path]).stamp.sha256
    assert digest == vocabulary_digest([write(tmp_path, "copy.obo", OBO), table], None)
    others = {vocabulary_digest([table, cells], None), vocabulary_digest([cells, table], "model")}
    write(tmp_path, "table.csv", TABLE + "CL:2,other,\n")
    assert len({digest, *others, vocabulary_digest([cells, table], None)}) == 4


def test_a_cached_vocabulary_needs_no_parser():
    load_grounder([VOCABULARIES])
    script = (
        "import sys, pathlib, certnano.grounding as g; g.load_grounder([pathlib.Path(sys.argv[1])]);"
        "print(*{'spacy', 'curies', 'obonet', 'pyoxigraph'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, VOCABULARIES], text=True).strip() == ""


@pytest.mark.parametrize("starter", STARTER_SETS.values(), ids=STARTER_SETS)
def test_a_folder_of_starter_files_is_taken_whole(tmp_path, starter):
    for file in starter:
        write(tmp_path, file.file_name, "")
    assert len(vocabulary_files([tmp_path])) == len(starter)


def test_obo_and_owl_editions_of_an_ontology_agree(data):
    folder = data / "papers" / "concepts" / "vocab"
    assert names(folder / "DO_cancer_slim.obo") == names(folder / "DO_cancer_slim.owl")
