"""Small LaTeX papers for the tests."""

import io
import tarfile
import zipfile

from certnano.readers import read_papers

BBL = r"""\begin{thebibliography}{2}
\providecommand{\natexlab}[1]{#1}
\expandafter\ifx\csname urlstyle\endcsname\relax \providecommand{\doi}[1]{doi: #1}\else
  \providecommand{\doi}{doi: \begingroup \urlstyle{rm}\Url}\fi
\bibitem[{Berg and Wu(2011)}]{berg}
Anna Berg and Bo~Wu. 2011.
\newblock \href{https://doi.org/10.1234/a_b%3C1}{Pruning keeps accuracy}.
\newblock In \emph{Proceedings of Things}.

\bibitem[{M{\"u}ller et~al.(2019{\natexlab{a}})M{\"u}ller, Wu, and Diaz}]{muller:19}
Carl M{\"u}ller, Bo~Wu, and Eva Diaz. 2019{\natexlab{a}}.
\newblock Small models vs. {BERT}.
\newblock \emph{arXiv preprint arXiv:1901.01234}.
\end{thebibliography}
"""

PROJECT = {
    "main.tex": r"""\documentclass{article}
\usepackage{natbib,own}
\input{macros}
\title{\system: Pruning\\ without Loss\thanks{Draft.}}
\author{Ana Lee\thanks{Equal.} \\ Hill University \And Bo van Dijk$^1$ \quad Chi Okafor \\ \texttt{c@example.org}}
\begin{document}
\maketitle
\begin{abstract} We present \system. \end{abstract}
\input{parts/intro}
\bibliography{missing}
\end{document}
""",
    "macros.tex": r"\newcommand{\system}{\textsc{Trim}\xspace}",
    "own.sty": r"\ProvidesPackage{own} stray words \def\gain#1{#1\% better}",
    "parts/intro.tex": r"""\section{Introduction}\label{sec:intro}
Pruning may keep accuracy~\citep{berg,muller:19}. % Is this so?
\system is \gain{12} (Section~\ref{sec:intro}).
""",
    "main.bbl": BBL,
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def tar(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def document(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def read(path):
    [paper] = read_papers(path)
    return paper


def read_body(folder, body, preamble="", **files):
    named = {name.replace("_", "."): content for name, content in files.items()}
    return read(write(folder, {"main.tex": document(body, preamble), **named}))


def texts(paper):
    return [sentence.text for sentence in paper.sentences]


def cites(paper):
    return [
        (sentence.text[citation.start : citation.end], citation.keys)
        for sentence in paper.sentences
        for citation in sentence.citations
    ]
