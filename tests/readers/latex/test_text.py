import pytest

from tests.readers.latex.papers import PROJECT, cites, read, read_body, texts, write


def test_a_paper_with_inputs_its_own_macros_and_only_a_bbl(tmp_path):
    paper = read(write(tmp_path / "2104.01234v2", PROJECT))
    assert paper.title == "Trim: Pruning without Loss"
    assert paper.authors == ("Lee, Ana", "van Dijk, Bo", "Okafor, Chi")
    assert (paper.ids.arxiv, paper.year) == ("2104.01234", 2021)
    assert [(section.title, section.kind) for section in paper.sections] == [
        ("Abstract", "abstract"),
        ("Introduction", "introduction"),
    ]
    assert texts(paper) == [
        "We present Trim.",
        "Pruning may keep accuracy (Berg and Wu, 2011; Müller et al., 2019a).",
        "Trim is 12% better (Section 1).",
    ]
    assert cites(paper) == [("(Berg and Wu, 2011; Müller et al., 2019a)", ("berg", "muller:19"))]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"Na\"ive \'{e}tude, {\c c}a, \v{S}ime, \L{}ukasz", "Naïve étude, ça, Šime, Łukasz"),
        (r"``A''---b, 1--2, 5\,\%, R\&D\ldots", "“A”—b, 1–2, 5 %, R&D…"),
        ("one% hidden\n  two\n% more\nthree", "onetwo three"),
        (r"a \emph{b \textbf{c}} {\small d} \textcolor{red}{e} \vspace{2mm}\todo{fix}f", "a b c d e f"),
        (r"\vskip 0.1in \looseness=-1 a \unknown[x=1]{b}", "a b"),
        (
            r"\url{http://x.org/a_b%20~c} \href{http://y.org/#z}{link} \verb|\end{x}%|",
            r"http://x.org/a_b%20~c link \end{x}%",
        ),
        (r"$\alpha \leq 10^{-5}$ and \(\frac{n}{2}\) at $30^\circ$", "α≤10^-5 and n/2 at 30°"),
        (r"if $\unknown{x}$ holds", "if [formula] holds"),
        (r"so \begin{equation} a = b, \label{e} \end{equation} as in \eqref{e}", "so [formula], as in (1)"),
        (r"so \[ a \] and $$b$$ hold", "so [formula] and [formula] hold"),
        (r"a \iffalse b \ifx\c\d e \fi f \else g \fi h", "a g h"),
        ("a \\begin{comment}\nb\n\\end{comment} c \\begin{tikzpicture}\\node{x};\\end{tikzpicture}", "a c"),
        (r"fast, \eg, ours, as Lee \etal say", "fast, e.g., ours, as Lee et al. say"),
        (r"\IEEEPARstart{T}{his} takes \SI{5}{ms}", "This takes 5 ms"),
    ],
)
def test_markup(tmp_path, source, text):
    assert " ".join(texts(read_body(tmp_path, source))) == text


@pytest.mark.parametrize(
    ("preamble", "source", "text"),
    [
        (r"\newcommand*\two[2][x]{#1-#2}", r"\two{a} \two[b]{c} \two d", "x-a b-c x-d"),
        (r"\def\pair(#1,#2){#2 #1}", r"\pair(a,b)", "b a"),
        (r"\newcommand{\a}{x}\providecommand{\a}{y}\let\b\a\renewcommand{\a}{z}", r"\a\b", "zx"),
        (r"\let\old\emph\renewcommand{\emph}[1]{\old{#1!}}", r"\emph{a}", "a!"),
        (r"\newcommand{\make}[1]{\newcommand{#1}[1]{<##1>}}\make{\tag}", r"\tag{a}", "<a>"),
        (r"\NewDocumentCommand{\opt}{O{a} m}{#1#2}", r"\opt{b} \opt[c]{d}", "ab cd"),
        (r"\newenvironment{claim}[1]{Claim #1: }{ QED}", r"\begin{claim}{A}b\end{claim}", "Claim A: b QED"),
        (r"\newif\ifdraft\draftfalse\newcommand{\note}[1]{\ifdraft #1\fi}", r"a \note{secret}b", "a b"),
        (r"\newif\iffinal\finaltrue", r"\iffinal a\else b\fi", "a"),
        (r"\def\show{0}", r"\ifnum\show=1 a\else b\fi", "b"),
        (r"\newtoggle{long}\toggletrue{long}", r"\iftoggle{long}{a}{b}", "a"),
        (r"\newacronym{nn}{NN}{neural network}", r"\glspl{nn}", "NNs"),
        (r"\makeatletter\renewcommand\section{\@startsection{section}}\def\x{\@foo}", r"\section{A}\x b", "b"),
    ],
)
def test_macros(tmp_path, preamble, source, text):
    assert texts(read_body(tmp_path, source, preamble)) == [text]


def test_floats_and_footnotes_stand_apart_and_do_not_cut_the_sentence(tmp_path):
    body = r"""\section{Results}\subsection{Speed}
    Ours is\footnote{On one core.} fast (\cref{t}
    \begin{figure*}[t]\includegraphics[width=3cm]{a.pdf}\caption[Short]{Time by size.}\label{f}\end{figure*}
    \begin{table}\caption{Times.}\label{t}
    \begin{tabular}{@{}lr@{}}\toprule Model & Time \\
    \cmidrule(lr){1-2} \multicolumn{1}{c}{Ours} & 3 \\[2pt]\end{tabular}
    \end{table} and Figure~\ref{f}).
    \begin{itemize}\item It is small. \item It is simple.\end{itemize}
    \begin{acks}We thank you.\end{acks}"""
    assert [(section.title, section.kind, section.text) for section in read_body(tmp_path, body).sections] == [
        ("Speed", "results", "Ours is fast (Table 1 and Figure 1).\n\nIt is small.\n\nIt is simple."),
        ("Footnote", "other", "On one core."),
        ("Figure 1", "caption", "Time by size."),
        ("Table 1", "caption", "Times."),
        ("Table", "table", "Model | Time\n\nOurs | 3"),
        ("Acknowledgements", "back", "We thank you."),
    ]


@pytest.mark.parametrize(("doi", "kept"), [("10.1145/3.4", "10.1145/3.4"), ("10.1145/nnnnnnn.nnnnnnn", None)])
def test_a_stated_doi_unless_it_is_the_templates(tmp_path, doi, kept):
    assert read_body(tmp_path, "Text.", rf"\acmDOI{{{doi}}}").ids.doi == kept


def test_every_sample_has_a_title_and_cites_nearly_all_its_references(data):
    folders = sorted((data / "papers/latex").iterdir())
    assert folders
    for folder in folders:
        paper = read(folder)
        assert paper.title
        assert paper.ids.arxiv == folder.name
        assert len({key for _, keys in cites(paper) for key in keys}) >= 0.9 * len(paper.references) > 0
