"""Statements a second on one core, in CPU time: the network alone, and all of ``classify``.

python benchmarks/certainty.py FILE

FILE holds a statement a line. Anything after a tab is ignored, so a labelled file will do.
"""

import sys
import time
from pathlib import Path

from certnano.assertions import classify_statements
from certnano.certainty import CertaintyModel
from certnano.userfiles import read_lines

statements = [line.partition("\t")[0] for line in read_lines(Path(sys.argv[1]))]
model = CertaintyModel.load()
print(f"{len(statements):,} statements of {sum(len(text.split()) for text in statements) / len(statements):.0f} words")
for name, run in {
    "CertaintyModel.predict": model.predict,
    "classify": lambda texts: [statement.as_row() for statement in classify_statements(texts, model)],
}.items():
    run(statements[:10])
    start = time.process_time()
    run(statements)
    print(f"{name}: {len(statements) / (time.process_time() - start):,.0f} a second")
