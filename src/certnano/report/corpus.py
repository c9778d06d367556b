"""The report on a mined folder."""

from pathlib import Path

from certnano.folder import OutputFolder
from certnano.report.contents import Contents
from certnano.report.outline import read_outline
from certnano.report.rendering import write_page


def write_report(folder: OutputFolder, path: Path) -> None:
    """Write the page, reading one paper at a time."""
    contents = Contents()
    contents.add_links(folder.links())
    contents.add_chains(folder.chains())
    contents.add_papers(read_outline(folder, work) for work in folder.works())
    write_page("report.html", path, contents, summary=folder.summary)
