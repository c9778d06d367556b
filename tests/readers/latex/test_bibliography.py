import pytest

from tests.readers.latex.papers import BBL, cites, read_body, texts

BIB = r"""@string{things = "Proceedings of Things"}
A stray remark by me@example.org.
@InProceedings{Berg,
  author = {van der Berg, Anna and Bo Wu and {Hill Lab and Friends} and others},
  title = "Pruning {"}keeps{"} 99% of {BERT} \& more",
  booktitle = things # " 3", year = 2011,
  doi = {https://doi.org/10.1234/A\_B},
}
@misc(muller:19, title={Small models}, author={M{\"u}ller, Carl}, date={2019-01-05}, eprint={1901.01234})
@book{uncited, title={Not in the paper}, year={2000}}
"""
BIBLATEX = r"""\refsection{0}\datalist[entry]{nty/global//global/global}
\entry{berg}{article}{}
  \name{author}{2}{}{%
    {{hash=1}{family={Berg},familyi={B\bibinitperiod},given={Anna\bibnamedelima M.},giveni={A\bibinitperiod}}}%
    {{hash=2}{family={Wu},given={Bo}}}%
  }
  \name{editor}{1}{}{{{hash=3}{family={Editor},given={Ed}}}}
  \field{title}{Pruning keeps {BERT} accurate}
  \field{year}{2011}
  \verb{doi}
  \verb 10.1234/a_
  \verb b
  \endverb
\endentry\enddatalist\endrefsection
"""


def test_a_bbl_gives_titles_authors_years_and_identifiers(tmp_path):
    berg, muller = read_body(tmp_path, r"See \cite{berg}.\bibliography{x}", main_bbl=BBL).references
    assert (berg.title, berg.year, berg.ids.doi) == ("Pruning keeps accuracy", 2011, "10.1234/a_b<1")
    assert berg.authors == ("Berg, Anna", "Wu, Bo")
    assert (muller.title, muller.year, muller.ids.arxiv) == ("Small models vs. BERT", 2019, "1901.01234")


@pytest.mark.parametrize(
    ("command", "named", "numeric"),
    [
        (r"\cite{berg}", "(Berg and Wu, 2011)", "[1]"),
        (r"\citet{muller:19}", "Müller et al. (2019a)", "Müller et al. [2]"),
        (r"\citep[see][p.~3]{berg}", "(see Berg and Wu, 2011, p. 3)", "[see 1, p. 3]"),
        (r"\parencite*{muller:19, berg}", "(Müller et al., 2019a; Berg and Wu, 2011)", "[2, 1]"),
        (r"\citealp{berg}", "Berg and Wu, 2011", "[1]"),
        (r"\citeauthor{berg}", "Berg and Wu", "Berg and Wu"),
    ],
)
@pytest.mark.parametrize("options", ["round", "numbers"])
def test_markers_look_as_they_are_printed(tmp_path, command, named, numeric, options):
    paper = read_body(tmp_path, f"So says {command} here.\n{BBL}", rf"\usepackage[{options}]{{natbib}}")
    [(marker, _)] = cites(paper)
    assert marker == (numeric if options == "numbers" else named)
    assert texts(paper) == [f"So says {marker} here."]


def test_a_bib_gives_the_cited_entries(tmp_path):
    body = r"A \cite{muller:19}. B \cite{berg,absent}.\bibliographystyle{unsrt}\bibliography{refs,gone}"
    paper = read_body(tmp_path, body, refs_bib=BIB)
    muller, berg = paper.references
    assert cites(paper) == [("[1]", ("muller:19",)), ("[2]", ("berg",))]
    assert (muller.authors, muller.year, muller.ids.arxiv) == (("Müller, Carl",), 2019, "1901.01234")
    assert (berg.title, berg.ids.doi) == ('Pruning "keeps" 99% of BERT & more', "10.1234/a_b")
    assert berg.authors == ("van der Berg, Anna", "Wu, Bo", "Hill Lab and Friends")
    assert "Proceedings of Things 3" in berg.text


def test_a_bib_adds_what_the_bbl_leaves_out(tmp_path):
    bbl = r"\begin{thebibliography}{1}\bibitem{berg} A.~Berg, Things \textbf{3}, 1 (2011).\end{thebibliography}"
    [berg] = read_body(tmp_path, r"A \cite{berg}.\bibliography{refs}", main_bbl=bbl, refs_bib=BIB).references
    assert (berg.text, berg.ids.doi) == ("A. Berg, Things 3, 1 (2011).", "10.1234/a_b")


def test_biblatex(tmp_path):
    preamble = r"\usepackage[style=authoryear]{biblatex}\addbibresource{refs.bib}"
    paper = read_body(tmp_path, r"\textcite{berg} agree.\printbibliography", preamble, main_bbl=BIBLATEX)
    [berg] = paper.references
    assert cites(paper) == [("Berg and Wu (2011)", ("berg",))]
    assert (berg.title, berg.ids.doi) == ("Pruning keeps BERT accurate", "10.1234/a_b")
    assert berg.authors == ("Berg, Anna M.", "Wu, Bo")


def test_a_key_with_no_entry_is_shown_and_cites_nothing(tmp_path):
    paper = read_body(tmp_path, r"So they say \cite{nobody}.")
    assert (texts(paper), cites(paper)) == (["So they say [nobody]."], [])
