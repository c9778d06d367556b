"""One small fictional paper in every format that is read here, and helpers for looking at the result."""

import json

from certnano.readers import read_papers

TITLE = "Zorbin restrains growth in glassfish"
CITING = "Zorbin may bind Quelin [1]."
REFERENCE_TITLE = "Quelin is a membrane protein of glassfish"


def jats(body="", *, front="", back="", references=6, after=""):
    entries = "".join(
        f'<ref id="r{number}"><label>{number}</label><element-citation><article-title>Study number {number}'
        f"</article-title></element-citation></ref>"
        for number in range(1, references + 1)
    )
    return (
        '<article xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink">'
        f"<front><article-meta>{front}</article-meta></front><body>{body}</body>"
        f"<back>{back}<ref-list>{entries}</ref-list></back>{after}</article>"
    )


def xref(number, text=None):
    return f'<xref ref-type="bibr" rid="r{number}">{number if text is None else text}</xref>'


def texts(paper):
    return [sentence.text for sentence in paper.sentences if not sentence.heading]


def markers(paper):
    return [(s.text[c.start : c.end], list(c.keys)) for s in paper.sentences for c in s.citations]


def kinds(paper):
    return {s.text: paper.sections[s.section].kind for s in paper.sentences if not s.heading}


def read_all(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_papers(path))


def read(folder, name, content):
    (paper,) = read_all(folder, name, content)
    return paper


def assert_consistent(paper):
    """Offsets select the quoted text, nothing but spaces lies between sentences, and every key is a reference."""
    keys = {reference.key for reference in paper.references}
    ends = [0] * len(paper.sections)
    for sentence in paper.sentences:
        text = paper.sections[sentence.section].text
        assert sentence.text == sentence.text.strip() != ""
        assert sentence.start >= ends[sentence.section]
        assert not text[ends[sentence.section] : sentence.start].strip()
        ends[sentence.section] = sentence.start + len(sentence.text)
        assert text[sentence.start : ends[sentence.section]] == sentence.text
        position = 0
        for citation in sentence.citations:
            assert position <= citation.start < citation.end <= len(sentence.text)
            assert citation.keys and set(citation.keys) <= keys
            position = citation.end
    assert ends == [len(section.text) for section in paper.sections]
    repr(paper).encode()


JATS = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) v1.1//EN" "JATS-archivearticle1.dtd">
<article xmlns:xlink="http://www.w3.org/1999/xlink"><front><article-meta>
<article-id pub-id-type="doi">10.5555/Zorbin</article-id><article-id pub-id-type="pmid">99000001</article-id>
<title-group><article-title>Zorbin restrains growth in <italic>glassfish</italic></article-title></title-group>
<contrib-group><contrib contrib-type="author"><name><surname>Núñez</surname><given-names>Ada</given-names></name>
</contrib><contrib contrib-type="editor"><name><surname>Editor</surname></name></contrib></contrib-group>
<pub-date pub-type="epub"><year>2021</year></pub-date><pub-date pub-type="collection"><year>2022</year></pub-date>
<permissions><license xlink:href="http://creativecommons.org/licenses/by/4.0"/></permissions>
<abstract><p>Growth fell by 10–20%.</p></abstract></article-meta></front>
<body><sec><title>Introduction</title><p>Zorbin may bind
Quelin [<xref ref-type="bibr" rid="r1">1</xref>]. We tested this.</p></sec></body>
<back><ref-list><ref id="r1"><mixed-citation>Lee A, Wu B. {REFERENCE_TITLE}. J Fict Biol. 2019;3:1-9.
doi:10.5555/quelin</mixed-citation></ref></ref-list></back></article>
"""

TEXT = f"""{TITLE}
DOI: 10.5555/Zorbin
Year: 2021
Authors: Ada Núñez

Abstract

Growth fell by 10–20%.

Introduction

{CITING} We tested this.

References

1. Lee A, Wu B. {REFERENCE_TITLE}. J Fict Biol. 2019;3:1-9. doi:10.5555/quelin
"""

MARKDOWN = f"""---
title: {TITLE}
doi: https://doi.org/10.5555/Zorbin
year: 2021
licence: CC-BY-4.0
authors: [Ada Núñez]
---

# {TITLE}

## Abstract

Growth fell by **10–20%**.

## Introduction

*Zorbin* may bind
Quelin [1]. We tested this.

## References

1. Lee A, Wu B. {REFERENCE_TITLE}. *J Fict Biol*. 2019;3:1-9. [Link](https://doi.org/10.5555/quelin)
"""

TEI = f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>{TITLE}</title></titleStmt>
<publicationStmt><date type="published" when="2021-03-04"/></publicationStmt><sourceDesc><biblStruct><analytic><author>
<persName><forename>Ada</forename><surname>Núñez</surname></persName></author></analytic>
<idno type="DOI">10.5555/Zorbin</idno></biblStruct></sourceDesc></fileDesc>
<profileDesc><abstract><div><p>Growth fell by 10–20%.</p></div></abstract></profileDesc></teiHeader>
<text><body><div><head n="1">Introduction</head><p><s>Zorbin may bind Quelin <ref type="bibr" target="#b0">[1]</ref>.</s
><s>We tested this.</s></p></div></body><back><div type="references"><listBibl><biblStruct xml:id="b0"><analytic>
<title level="a">{REFERENCE_TITLE}</title><author><persName><forename>A</forename><surname>Lee</surname></persName>
</author><idno type="DOI">10.5555/quelin</idno></analytic><monogr><imprint><date when="2019"/></imprint></monogr>
</biblStruct></listBibl></div></back></text></TEI>
"""

_PASSAGES = [
    (
        {
            "type": "front",
            "article-id_doi": "10.5555/Zorbin",
            "year": "2021",
            "name_0": "surname:Núñez;given-names:Ada",
        },
        TITLE,
    ),
    ({"type": "abstract", "section_type": "ABSTRACT"}, "Growth fell by 10–20%."),
    ({"type": "title_1", "section_type": "INTRO"}, "Introduction"),
    ({"type": "paragraph", "section_type": "INTRO"}, f"{CITING} We tested this."),
    ({"type": "title", "section_type": "REF"}, "References"),
    (
        {"type": "ref", "pub-id_doi": "10.5555/quelin", "year": "2019", "name_0": "surname:Lee;given-names:A"},
        REFERENCE_TITLE,
    ),
]
BIOC_JSON = json.dumps(
    {"documents": [{"id": "PMC9900001", "passages": [{"infons": infons, "text": text} for infons, text in _PASSAGES]}]},
    indent=1,
    ensure_ascii=False,
)
BIOC_XML = "<collection><document><id>PMC9900001</id>{}</document></collection>".format(
    "".join(
        "<passage>{}<text>{}</text></passage>".format(
            "".join(f'<infon key="{key}">{value}</infon>' for key, value in infons.items()), text
        )
        for infons, text in _PASSAGES
    )
)

S2ORC_PARSE = {
    "abstract": [{"text": "Growth fell by 10–20%.", "cite_spans": []}],
    "body_text": [
        {
            "section": "Introduction",
            "text": f"{CITING} We tested this.",
            "cite_spans": [{"start": 23, "end": 26, "text": "[1]", "ref_id": "BIBREF0"}],
        }
    ],
    "bib_entries": {
        "BIBREF0": {
            "title": REFERENCE_TITLE,
            "year": 2019,
            "authors": [{"first": "A", "middle": [], "last": "Lee"}],
            "other_ids": {"DOI": ["10.5555/quelin"]},
        }
    },
}
S2ORC_METADATA = {
    "title": TITLE,
    "year": "2021",
    "doi": "10.5555/Zorbin",
    "authors": [{"first": "Ada", "last": "Núñez"}],
}
S2ORC = json.dumps({"paper_id": "1", "metadata": S2ORC_METADATA, **S2ORC_PARSE}, indent=1, ensure_ascii=False)


def pubmed_record(pmid, abstract="<AbstractText>Growth fell by 10–20%.</AbstractText>"):
    return f"""<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><JournalIssue><PubDate>
<MedlineDate>2021 Mar-Apr</MedlineDate></PubDate></JournalIssue></Journal><ArticleTitle>{TITLE}.</ArticleTitle>
<Abstract>{abstract}</Abstract><AuthorList><Author><LastName>Núñez</LastName><ForeName>Ada</ForeName></Author>
</AuthorList></Article></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/Zorbin</ArticleId>
</ArticleIdList><ReferenceList><Reference><Citation>J Fict Biol. 2019;3:1-9</Citation><ArticleIdList>
<ArticleId IdType="doi">10.5555/quelin</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>
</PubmedArticle>"""


def pubmed(*records):
    return f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>"


FULL_TEXTS = {
    "jats.xml": JATS,
    "text.txt": TEXT,
    "text.md": MARKDOWN,
    "tei.xml": TEI,
    "bioc.json": BIOC_JSON,
    "bioc.xml": BIOC_XML,
    "s2orc.json": S2ORC,
}
SAMPLES = FULL_TEXTS | {"pubmed.xml": pubmed(pubmed_record(99000001))}
