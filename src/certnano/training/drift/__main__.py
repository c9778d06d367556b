"""``python -m certnano.training.drift DATA``: fit on all linking papers and replace the shipped weights."""

import sys
from pathlib import Path

from certnano.assertions import AssertionFinder
from certnano.certainty import CertaintyModel
from certnano.drift.weights import SHIPPED
from certnano.encoders import load_encoder
from certnano.training.drift.data import read_background, read_linking
from certnano.training.drift.fit import Trainer


def main(data: Path) -> None:
    finder = AssertionFinder(CertaintyModel.load())
    papers = read_linking(data, finder)
    SHIPPED.write_bytes(Trainer(papers, read_background(data), finder, load_encoder()).fit(papers).as_json())
    print(f"Wrote {SHIPPED}", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
