"""Reading a mined folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self

import msgspec

from certnano.errors import OutputError
from certnano.folder import catalogue
from certnano.folder.layout import Layout, Stage
from certnano.folder.records import ChainRecord, DriftRecord, PaperRecord
from certnano.folder.summary import FORMAT, Summary
from certnano.model.drift import Chain, Link
from certnano.model.mined import MinedPaper
from certnano.model.paper import Reference


class OutputFolder:
    """A folder that ``mine`` wrote. Everything is read on demand, in the order of the works' IRIs."""

    def __init__(self, layout: Layout, summary: Summary) -> None:
        self.layout = layout
        self.summary = summary

    @classmethod
    def open(cls, path: Path) -> Self:
        layout = Layout(path)
        if not path.is_dir():
            raise OutputError(f"{path} is not a folder; give the folder that `certnano mine --out` wrote")
        if not layout.catalogue.is_file():
            raise OutputError(f"{path} holds no mined papers; run `certnano mine PAPERS --out {path}` first")
        if not layout.summary.is_file():
            raise OutputError(f"mining into {path} has not finished; run the same `certnano mine` command again")
        return cls(layout, read_summary(layout))

    @property
    def path(self) -> Path:
        return self.layout.root

    @property
    def complete(self) -> bool:
        """False while a run is under way, and after one that was interrupted."""
        with catalogue.connect(self.layout.catalogue) as connection:
            return catalogue.get_state(connection, "complete") == "yes"

    def works(self, stage: Stage = Stage.PAPERS) -> list[str]:
        with catalogue.connect(self.layout.catalogue) as connection:
            return catalogue.finished_works(connection, stage)

    def resolve(self, reference: Reference) -> str | None:
        """The IRI of the mined paper that a reference names."""
        with catalogue.connect(self.layout.catalogue) as connection:
            work = catalogue.resolve(connection, reference)
        return work if work and self.layout.analysis(Stage.PAPERS, work).exists() else None

    def paper_record(self, work: str) -> PaperRecord:
        return self.layout.load(Stage.PAPERS, work, PaperRecord)

    def paper(self, work: str) -> MinedPaper:
        return self.paper_record(work).mined

    def papers(self) -> Iterator[MinedPaper]:
        return map(self.paper, self.works())

    def drift_records(self) -> Iterator[DriftRecord]:
        return (self.layout.load(Stage.DRIFT, work, DriftRecord) for work in self.works(Stage.DRIFT))

    def links(self) -> Iterator[Link]:
        return (link for record in self.drift_records() for link in record.links)

    def chain_records(self) -> Iterator[ChainRecord]:
        return (self.layout.load(Stage.CHAINS, work, ChainRecord) for work in self.works(Stage.CHAINS))

    def chains(self) -> Iterator[Chain]:
        return (chain for record in self.chain_records() for chain in record.chains)

    def trig_files(self) -> list[Path]:
        """Papers, drift, chains, then the run's index. The publishing archive is not among them."""
        files = [self.layout.trig(stage, work) for stage in Stage for work in self.works(stage)]
        return [path for path in (*files, self.layout.index) if path.exists()]


def read_summary(layout: Layout) -> Summary:
    try:
        fields = msgspec.json.decode(layout.summary.read_bytes(), type=dict)
        if fields.get("certnano") and isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
            raise OutputError(
                f"{layout.root} was written by a newer certnano ({fields['certnano']}); upgrade to use it"
            )
        return msgspec.convert(fields, Summary)
    except msgspec.DecodeError as error:
        raise OutputError(f"{layout.summary} is not a summary that certnano wrote ({error}); move it away") from None
