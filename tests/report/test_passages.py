from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from certnano.model.assertion import Cue
from certnano.report.passages import runs
from tests.report.records import quote


@given(st.text(max_size=60), st.data())
def test_runs_spell_the_sentence_whatever_the_cues(sentence, data):
    spans = st.lists(st.integers(0, len(sentence)), min_size=2, max_size=2).map(sorted)
    start, end = data.draw(spans)
    cues = tuple(Cue(text="", start=left, end=right) for left, right in data.draw(st.lists(spans, max_size=4)))
    found = runs(replace(quote(0), sentence=sentence, start=start, end=end, cues=cues))
    assert "".join(run.text for run in found) == sentence
    assert "".join(run.text for run in found if run.compared) == sentence[start:end]
    marked = [at for at in range(start, end) if any(cue.start <= at < cue.end for cue in cues)]
    assert "".join(run.text for run in found if run.cue) == "".join(sentence[at] for at in marked)


def test_a_huge_sentence_is_cut_around_its_clause():
    sentence = "x" * 50_000 + "it may bind" + "y" * 50_000
    found = runs(replace(quote(0, sentence), start=50_000, end=50_011))
    text = "".join(run.text for run in found)
    assert len(text) < 1000
    assert text[0] == text[-1] == "…"
    assert [run.text for run in found if run.cue] == ["may"]


def test_a_huge_clause_is_cut():
    text = "".join(run.text for run in runs(quote(0, "may " * 10_000)))
    assert len(text) < 1300
    assert text.endswith("…")
