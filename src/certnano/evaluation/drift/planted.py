"""Model-written restatements of hedged claims in the linking papers.

A row of ``planted.tsv`` names a paper and the number of a hedged sentence in it. In the claim, ``{firm|hedged}`` gives
the planted escalation and its control. The rules were tuned on the development part, and never on the test part.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from certnano.userfiles import read_table

_CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Plant:
    paper: str
    sentence: int
    part: str
    firm: str
    hedged: str


def read_plants() -> list[Plant]:
    return [
        Plant(
            paper=row.cells["paper"],
            sentence=int(row.cells["sentence"]),
            part=row.cells["part"],
            firm=_CHOICE.sub(r"\1", row.cells["claim"]),
            hedged=_CHOICE.sub(r"\2", row.cells["claim"]),
        )
        for row in read_table(Path(__file__).with_name("planted.tsv"))
    ]
