import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certnano.assertions import classify_statements
from certnano.certainty import CertaintyModel
from certnano.certainty.classifier import UNJUDGED
from certnano.certainty.layout import NETWORK_FILE, SETTINGS_FILE, SHIPPED
from certnano.errors import ModelError

FRAMES = [
    ("{x} represses {y}{cite}.", "A"),
    ("We demonstrated{cite} that {x} binds {y} in vivo.", "A"),
    ("We could not find {x} in cells lacking {y}{cite}.", "A"),
    ("{x} does not need {y}{cite}.", "A"),
    ("Earlier studies{cite} suggest that {x} stabilises {y}.", "B"),
    ("{x}{cite} is thought to recruit {y}.", "B"),
    ("{x} may lower the level of {y}{cite}.", "B"),
    ("{x} might displace {y}{cite}.", "C"),
    ("It remains unclear whether {x} cleaves {y}{cite}.", "C"),
]
GENES = st.from_regex(r"[A-Z]{2,5}[0-9]{0,2}|[A-Z][a-z]{2}[0-9]|p[0-9]{2}|miR-[0-9]{2,3}(-5p)?", fullmatch=True)
GENES |= st.sampled_from(["cofilin", "β-catenin", "NF-κB", "MAY", "CAN", "WAS", "Notch", "sonic hedgehog", "14-3-3ζ"])
NUMBERS = st.integers(1, 300)
SURNAMES = st.sampled_from(["Okafor", "May", "Can", "Hope", "de la Cruz", "O'Neil", "Müller", "Li-Strong", "Long"])
MARKERS = st.one_of(
    st.builds(" [{}]".format, NUMBERS),
    st.builds(" [{}, {}–{}]".format, NUMBERS, NUMBERS, NUMBERS),
    st.builds(" ({})".format, NUMBERS),
    st.builds(" ({} et al., 20{:02})".format, SURNAMES, st.integers(0, 30)),
    st.builds(" (see {} and {}, 1998a; reviewed in {} 2004)".format, SURNAMES, SURNAMES, SURNAMES),
    st.sampled_from(["¹²", "³⁻⁵", " \\citep{may2006}", " [Oka06]", " (ref. 4)"]),
)


@pytest.fixture(scope="module")
def model():
    return CertaintyModel.load()


@pytest.mark.parametrize(("frame", "category"), FRAMES)
def test_category_follows_the_wording(model, frame, category):
    [result] = model.predict([frame.format(x="Abc1", y="DEF2", cite="")])
    assert result.category == category


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("Mice were weighed in May 2021.", "A"),
        ("The drug lowered the resting potential of the fibres.", "A"),
        ("Our parser can handle nested tables.", "A"),
        ("We propose a new algorithm for graph colouring.", "A"),
        ("Smokers were more likely to relapse than non-smokers.", "A"),
        ("Wider networks appear to generalise better.", "B"),
        ("Salt could widen the cracks.", "C"),
        ("We could not detect the protein.", "A"),
        ("perhaps by degrading cyclin E", "BC"),
        ("We conjecture that the bound is tight.", "C"),
    ],
)
def test_look_alikes_fragments_and_computer_science(model, text, categories):
    assert model.predict([text])[0].category in categories


def test_score_falls_as_hedges_grow(model):
    ladder = [
        "Rain erodes slopes.",
        "Rain probably erodes slopes.",
        "Rain may erode slopes.",
        "Rain might erode slopes.",
    ]
    scores = [result.score for result in model.predict(ladder)]
    assert scores == sorted(set(scores), reverse=True)


@settings(max_examples=200)
@given(st.sampled_from(FRAMES), GENES, GENES, MARKERS)
def test_a_marker_or_a_renamed_gene_changes_nothing(model, frame, x, y, marker):
    plain, changed = frame[0].format(x="Abc1", y="DEF2", cite=""), frame[0].format(x=x, y=y, cite=marker)
    before, after = model.predict([plain, changed])
    assert after == before
    [statement] = classify_statements([changed], model)
    assert statement.weakest.certainty.category == before.category


def test_results_do_not_depend_on_companions(model):
    hedges = ["may", "might", "can", "should", "will", "could", "must", "would", "does", "did"]
    verbs = ["reduce", "improve", "explain", "bind", "cause", "support", "block", "reflect"]
    texts = [f"{'Thus ' * n}it {hedge} {verb} growth" for hedge in hedges for verb in verbs for n in range(3)]
    assert model.predict(texts) == [model.predict([text])[0] for text in texts]


@given(st.text())
def test_any_text_gets_a_coherent_result(model, text):
    [result] = model.predict([text])
    assert 0 <= result.score <= 1
    assert sum(result.probabilities) == pytest.approx(1, abs=0.002)
    assert result.probabilities["ABC".index(result.category)] == max(result.probabilities)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \t",
        "[12].",
        "3.14",
        "Diese Daten legen nahe, dass p53 das Wachstum hemmen könnte.",
        "Es posible que la proteína inhiba el crecimiento.",
        "Ces résultats suggèrent que la protéine est active.",
        "这些结果表明p53可能抑制生长。",
        "Возможно, белок подавляет рост.",
    ],
)
def test_empty_and_foreign_statements_are_not_judged(model, text):
    assert model.predict([text]) == [UNJUDGED]


def test_a_hedge_at_the_end_of_a_very_long_statement_counts(model):
    plain = "The kinase binds to the receptor and " * 2000
    sure, hedged = model.predict([plain + "it blocks growth.", plain + "it might block growth."])
    assert (sure.category, hedged.category) == ("A", "C")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (NETWORK_FILE, None, "No such file"),
        (NETWORK_FILE, "not a network", "damaged"),
        (SETTINGS_FILE, "{}", "not a certainty model"),
        (SETTINGS_FILE, json.dumps({"format": 2, "name": "", "architecture": "default", "vocabulary": []}), "upgrade"),
    ],
)
def test_a_broken_model_folder_names_the_cause(tmp_path, name, content, cause):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / name).unlink()
    if content:
        (folder / name).write_text(content)
    with pytest.raises(ModelError, match=cause):
        CertaintyModel.load(folder)
