"""CPU time and coverage of rigour profiles on a folder of papers: python benchmarks/rigour.py FOLDER"""

import sys
import time
from pathlib import Path

import numpy as np

from certnano.encoders import load_encoder
from certnano.readers import discover, read_papers
from certnano.rigour import HeadLabeller, Profiler, load_criteria
from certnano.rigour.profile import opening

EVERY_NTH = 3

papers = [paper for path in discover([Path(sys.argv[1])]) for paper in read_papers(path)]
encoder, criteria = load_encoder(), load_criteria()

start = time.process_time()
labeller = HeadLabeller(criteria)
labels = [labeller.label([sentence.text for sentence in paper.sentences]) for paper in papers]
total = sum(map(len, labels))
print(f"Labeller: {total:,} sentences of {len(papers)} papers in {time.process_time() - start:.1f} CPU seconds")
shares = [sum(map(bool, found)) / len(found) for found in labels if found]
over_half = sum(share > 0.5 for share in shares)
print(f"Labelled with no section known: {np.median(shares):.0%} of the median paper; over half in {over_half} papers")

start = time.process_time()
profiler = Profiler(encoder, criteria)
profiles = [profiler.profile(paper) for paper in papers]
print(f"Profiles, labels included: {time.process_time() - start:.1f} CPU seconds")
quoted = sum(len({index for each in profile.criteria for index in each.sentences}) for profile in profiles)
print(f"Labelled in profiles: {quoted / total:.0%} of all sentences")

queries = encoder.encode([criteria.query(members) for members in criteria.sets.values()])
whole = encoder.encode([" ".join(opening(paper)) for paper in papers[::EVERY_NTH]]) @ queries.T
sampled = np.array([[each.similarity for each in profile.sets] for profile in profiles[::EVERY_NTH]])
for name, one, other in zip(criteria.sets, whole.T, sampled.T, strict=True):
    print(f"{name} set, sample against whole opening, {len(one)} papers: r = {np.corrcoef(one, other)[0, 1]:.2f}")
