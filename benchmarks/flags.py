"""Escalations between the parts of real papers, to read and judge: python benchmarks/flags.py PATH...

Escalations between papers are too rare to sample. So each firm claim of an abstract, introduction, results or
discussion is traced, as if it were a citation, against the rest of its own paper. Flags are printed as JSON Lines.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from certnano.assertions import AssertionFinder
from certnano.certainty import CertaintyModel
from certnano.drift import Linker
from certnano.drift.tracing import Claim, Trace, as_cited, trace
from certnano.errors import UnreadableError
from certnano.model.assertion import Role
from certnano.model.certainty import Category
from certnano.model.drift import Verdict
from certnano.model.paper import Paper, SectionKind
from certnano.readers import discover, read_papers

PARTS = SectionKind.ABSTRACT, SectionKind.INTRODUCTION, SectionKind.RESULTS, SectionKind.DISCUSSION


def traces(paper: Paper, finder: AssertionFinder, linker: Linker) -> Iterator[Trace]:
    firm = [
        paper.sentences[one.sentence]
        for one in finder.find(paper)
        if one.role is Role.CLAIM and one.certainty.category is Category.A
    ]
    for part in PARTS:
        claims = dict.fromkeys(one.text for one in firm if paper.sections[one.section].kind is part)
        rest = tuple(one for one in paper.sentences if paper.sections[one.section].kind is not part)
        if claims and rest:
            yield from trace(as_cited(replace(paper, sentences=rest), finder), map(Claim, claims), finder, linker)


def papers(paths: list[Path]) -> Iterator[Paper]:
    for file in discover(paths):
        try:
            yield from read_papers(file)
        except UnreadableError as error:
            print(f"Skipped {file.name}: {error}", file=sys.stderr)


def main() -> None:
    finder = AssertionFinder(CertaintyModel.load())
    linker, verdicts = Linker(finder), []
    for paper in papers([Path(path) for path in sys.argv[1:]]):
        for traced in traces(paper, finder, linker):
            verdicts.append(traced.link.verdict)
            if traced.link.verdict is Verdict.ESCALATED:
                row = traced.as_row()
                shown = {name: row[name] for name in ("strength", "claim", "citing_text", "cited_text")}
                print(json.dumps({"file": paper.origin.name, **shown}, ensure_ascii=False), flush=True)
    print(f"{verdicts.count(Verdict.ESCALATED)} flags in {len(verdicts):,} sentences", file=sys.stderr)


if __name__ == "__main__":
    main()
