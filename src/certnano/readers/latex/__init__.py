"""LaTeX papers: a folder, one ``.tex`` file, or an archive such as arXiv's. Nothing is compiled or unpacked to disk."""

from pathlib import Path

from certnano.model.paper import Origin, Paper
from certnano.readers.latex.folders import is_latex_folder

__all__ = ["is_latex_folder", "read_latex"]


def read_latex(path: Path, origin: Origin) -> Paper:
    from certnano.readers.latex.reader import read_sources
    from certnano.readers.latex.sources import open_sources

    return read_sources(open_sources(path), origin)
