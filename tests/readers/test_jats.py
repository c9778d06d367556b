import pytest

from certnano.model.paper import Identifiers
from tests.readers.samples import JATS, jats, kinds, markers, read, read_all, texts, xref


@pytest.fixture
def article(tmp_path):
    return lambda *body, **parts: read(tmp_path, "a.xml", jats(*body, **parts))


def test_metadata(tmp_path):
    paper = read(tmp_path, "a.xml", JATS)
    assert paper.ids == Identifiers(doi="10.5555/zorbin", pmid="99000001")
    assert paper.licence == "https://creativecommons.org/licenses/by/4.0/"


def test_the_doi_of_the_article_is_preferred_to_that_of_its_version(article):
    front = (
        '<article-id pub-id-type="doi" specific-use="version">10.5555/a.3</article-id>'
        '<article-id pub-id-type="doi">10.5555/a</article-id>'
    )
    assert article("<p>Text.</p>", front=front).ids.doi == "10.5555/a"


def test_lists_boxes_captions_and_tables_are_each_read_once(article):
    paper = article(
        "<sec><title>Results</title><p>No citation here.<list><list-item><p>An item.</p><list><list-item>"
        "<p>An inner item.</p></list-item></list></list-item></list>After the list.</p>"
        "<boxed-text><caption><title>Box</title></caption><p>In a box.</p></boxed-text>"
        "<p>A sentence <fig><label>Figure 1</label><caption><title>A title.</title><p>A caption.</p></caption></fig>"
        "around a figure<fn><p>A footnote.</p></fn>.</p>"
        "<table-wrap><caption><p>Of a table.</p></caption><table><tr><td>Gene</td><td><p>Zor1</p></td></tr></table>"
        "<table-wrap-foot><fn><p>Under a table.</p></fn></table-wrap-foot></table-wrap></sec>",
        after="<floats-group><fig><caption><p>Afloat.</p></caption></fig></floats-group>",
    )
    assert len(paper.sentences) == len(kinds(paper))
    assert kinds(paper) == {
        **dict.fromkeys(["No citation here.", "An item.", "An inner item.", "After the list."], "results"),
        **dict.fromkeys(["In a box.", "A sentence around a figure."], "results"),
        **dict.fromkeys(["A title.", "A caption.", "Of a table.", "Afloat."], "caption"),
        **dict.fromkeys(["Gene | Zor1", "Under a table."], "table"),
        "A footnote.": "back",
    }


def test_reviews_are_left_out_and_back_matter_is_marked(article):
    paper = article(
        "<p>Ours.</p>",
        front='<abstract abstract-type="executive-summary"><p>A digest.</p></abstract>',
        back="<ack><p>Thanks.</p></ack><sec><title>Methods</title><p>We did.</p></sec>",
        after="<sub-article><body><p>The reviewers doubt it.</p></body></sub-article>",
    )
    assert kinds(paper) == {"A digest.": "back", "Ours.": "other", "Thanks.": "back", "We did.": "methods"}


def test_subsections_inherit_their_kind(article):
    paper = article(
        "<p>Untitled.</p><sec><title>2. Results</title><sec><title>Methods agree</title><p>Inner.</p></sec></sec>"
        '<sec sec-type="materials|methods"><title>How we worked</title><p>Typed.</p></sec>',
        front="<abstract><sec><title>Results</title><p>Short.</p></sec></abstract>",
    )
    assert kinds(paper) == {"Short.": "abstract", "Untitled.": "introduction", "Inner.": "results", "Typed.": "methods"}


@pytest.mark.parametrize(
    ("source", "marker", "numbers"),
    [
        (f"[{xref(3)}–{xref(6)}]", "[3–6]", [3, 4, 5, 6]),
        (f"{xref(1, '[1]')}-{xref(3, '[3]')}", "[1]-[3]", [1, 2, 3]),
        (f"({xref(1)}, {xref(4, '4–6')})", "(1, 4–6)", [1, 4, 5, 6]),
        ('<xref ref-type="bibr" rid="r2 r5">2,5</xref>', "2,5", [2, 5]),
        (f"<sup>{xref(1)}{xref(2)}</sup>", "1,2", [1, 2]),
        (xref(4, ""), "[4]", [4]),
        (f"({xref(1, 'Lee, 2019')}; {xref(2, 'Wu et al., 2020')})", "(Lee, 2019; Wu et al., 2020)", [1, 2]),
        (f"Lee et al. ({xref(1, '2019')})", "Lee et al. (2019)", [1]),
        (f"{xref(1, 'Lee (2019')})", "Lee (2019)", [1]),
    ],
)
def test_markers(article, source, marker, numbers):
    assert markers(article(f"<p>As in {source} it binds.</p>")) == [(marker, [f"r{number}" for number in numbers])]


def test_a_superscript_after_the_full_stop_belongs_to_the_first_sentence(article):
    paper = article(f"<p>It binds in mice.<sup>{xref(12)}</sup> We next left.</p>", references=12)
    assert texts(paper) == ["It binds in mice.12", "We next left."]
    assert [[citation.keys for citation in sentence.citations] for sentence in paper.sentences] == [[("r12",)], []]


def test_isotopes_and_powers_are_not_citations(article):
    paper = article(
        "<p>We fed <sup>13</sup>C to 10<sup>5</sup> cells in 2 m<sup>2</sup> of Ca<sup>2+</sup>.</p>", references=13
    )
    assert texts(paper) == ["We fed 13C to 10^5 cells in 2 m2 of Ca2+."]
    assert markers(paper) == []


def test_a_marker_does_not_run_into_a_name(article):
    assert texts(article(f"<p>It binds p53<sup>{xref(2)}</sup> tightly.</p>")) == ["It binds p53^2 tightly."]


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        (
            "<mml:math><mml:msup><mml:mi>R</mml:mi><mml:mn>2</mml:mn></mml:msup><mml:mo>=</mml:mo><mml:mn>0.9</mml:mn></mml:math>",
            "R^2=0.9",
        ),
        (f"<mml:math>{'<mml:mi>x</mml:mi><mml:mo>.</mml:mo>' * 30}<mml:mi>y</mml:mi></mml:math>", "[formula]"),
        (r"<tex-math>\documentclass{minimal}\begin{document}$$\frac{a}{b}$$\end{document}</tex-math>", "[formula]"),
        ("<inline-graphic/>", "[formula]"),
    ],
)
@pytest.mark.parametrize("tag", ["inline-formula", "disp-formula"])
def test_a_formula_leaves_its_sentence_whole(article, formula, shown, tag):
    assert texts(article(f"<p>The fit gave <{tag}>{formula}</{tag}> in all mice.</p>")) == [
        f"The fit gave {shown} in all mice."
    ]


def _entry(key, surname, more=""):
    return (
        f'<ref id="{key}"><element-citation><person-group><name><surname>{surname}</surname><given-names>A'
        f"</given-names></name></person-group><year>2013</year><article-title>On fish</article-title>"
        f"<source>J Fict</source>{more}</element-citation></ref>"
    )


def test_reference_identifiers_come_from_tags_links_and_text(article):
    more = (
        '<pub-id pub-id-type="pmid">123</pub-id><comment>arXiv:2004.10150v2, PMC99001</comment>'
        '<ext-link xlink:href="https://doi.org/10.5555/A%3Cb%3E">Link</ext-link>'
    )
    (reference,) = article(
        "<p>Text.</p>", back=f"<ref-list>{_entry('a', 'Lee', more)}</ref-list>", references=0
    ).references
    assert reference.ids == Identifiers(doi="10.5555/a<b>", pmid="123", pmcid="PMC99001", arxiv="2004.10150")
    assert reference.text.startswith("Lee A. 2013. On fish. J Fict")


def test_a_link_that_contradicts_its_own_text_follows_the_text(article):
    back = f"<ref-list>{_entry('r1', 'Lee')}{_entry('r2', 'Roy')}</ref-list>"
    assert markers(article(f"<p>It binds ({xref(1, 'Roy, 2013')}).</p>", back=back, references=0)) == [
        ("(Roy, 2013)", ["r2"])
    ]


def test_markers_are_found_in_an_article_that_tags_none(article):
    assert markers(article("<p>It binds [2,3].</p>")) == [("[2,3]", ["r2", "r3"])]


def test_a_set_of_articles_in_a_namespace(tmp_path):
    articles = "".join(jats(f"<p>Paper {number}.</p>") for number in (1, 2))
    source = f'<pmc-articleset xmlns="https://jats.nlm.nih.gov/ns/archiving/1.3/">{articles}</pmc-articleset>'
    assert [texts(paper) for paper in read_all(tmp_path, "a.xml", source)] == [["Paper 1."], ["Paper 2."]]
