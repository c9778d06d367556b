import numpy as np
import pytest

from certnano.assertions.aspects import text_tokens
from certnano.assertions.heads import Head
from certnano.evaluation.assertions.measure import f1
from certnano.training.assertions.corpora import Part, part_of


def test_inference_reproduces_what_was_fitted(tmp_path):
    pytest.importorskip("sklearn")
    from certnano.training.assertions.fitting import fit, save, vectorise

    texts = ["Cells were washed.", "Cells were lysed.", "X binds Y.", "Z binds W, we think."]
    matrix, labels = vectorise(texts, 256), np.array([False, False, True, True])
    column = fit(matrix, labels, fewest_uses=1, inverse_penalty=10)
    save({"roles": column[:, None]}, tmp_path / "heads.npz")
    with np.load(tmp_path / "heads.npz") as stored:
        logits = Head(stored["roles"]).score([text_tokens(text) for text in texts])[:, 0]
    assert logits == pytest.approx((matrix @ column[:-1] + column[-1]) / 1000)
    assert list(logits > 0) == list(labels)


def test_a_fifth_of_documents_is_for_testing():
    assert sum(part_of(str(number)) is Part.TEST for number in range(2000)) == pytest.approx(400, abs=50)


def test_f1():
    measure = f1("set", "name", [(True, True), (True, False), (False, True), (False, True), (False, False)])
    assert (measure.n, measure.precision, measure.recall, measure.value) == (3, 0.5, 0.333, 0.4)


def test_shipped_heads_beat_the_baselines(cli, data):
    values = {
        (row["data"], row["measure"]): row["value"] for row in cli("evaluate", "assertions", data, "-f", "jsonl").rows
    }
    for name in ("SciDT", "CSAbstruct", "SciCite"):
        assert values[name, "claim detection"] > values[name, "baseline: every sentence claims"]
    assert values["SciDTB", "possible cuts on a unit boundary"] > 0.9
