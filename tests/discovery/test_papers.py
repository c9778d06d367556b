import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano import errors
from certnano.discovery.papers import read_paper_table, split


def table(labels, header="text,label"):
    return "\n".join([header, *(f"paper {index},{label}" for index, label in enumerate(labels))])


def test_spreadsheet_export(tmp_path):
    rows = [f'Abstract {i};"Intro; one\r\ntwo";{label}' for i, label in enumerate(["TRUE", "no", "4*", "0,0"] * 3)]
    (tmp_path / "p.csv").write_bytes("\r\n".join(["Abstract;Introduction; Label", *rows, ";;"]).encode("utf-8-sig"))
    papers = read_paper_table(tmp_path / "p.csv")
    assert papers.texts[0] == "Abstract 0\n\nIntro; one\ntwo"
    assert papers.classes().tolist() == [True, False] * 6


@pytest.mark.parametrize(
    "verb", [["keywords"], ["salient"], ["aspects"], ["train", "--out", "unused"]], ids=lambda v: v[0]
)
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table([1] * 12), "one class only: 12 of high rigour and 0 of low. Give at least 5 of each"),
        (table([1] * 11 + [0]), "too few papers of one class"),
        (table([1, 0], "text,grade"), "no column named label; its columns are text, grade. Name the right one"),
        (table([1, 0], "body,label"), "no column named text, abstract or introduction"),
        (table([1, 3.5]), "line 3: label is '3.5'; write 1 for high rigour and 0 for low"),
        (table([1, ""]), "line 3: label is empty"),
        ("text,label\n,1", "line 2: the paper has no text"),
        ("text,label\nsame,1\nsame,0", "lines 2 and 3 have the same text"),
        ("text,label", "holds no papers"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_table_names_cause_and_remedy(cli, tmp_path, verb, content, message):
    (tmp_path / "papers.csv").write_text(content)
    outcome = cli("rigour", *verb, tmp_path / "papers.csv")
    assert outcome.status == 1
    assert message in outcome.err


@pytest.mark.parametrize("verb", [["keywords"], ["salient"], ["train", "--out", "unused"]], ids=lambda v: v[0])
def test_missing_extra_names_the_remedy(cli, tmp_path, monkeypatch, verb):
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    (tmp_path / "papers.csv").write_text(table([1, 0] * 6))
    assert "pip install '.[gritlm]'" in cli("rigour", *verb, tmp_path / "papers.csv").err


@given(st.integers(5, 60), st.integers(5, 60), st.integers(0, 99))
def test_split_gives_every_part_both_classes(high, low, seed):
    classes = np.arange(high + low) < high
    parts = split(classes, [0.1, 0.1], seed)
    assert sorted(np.concatenate(parts)) == list(range(high + low))
    assert all(0 < classes[part].mean() < 1 for part in parts)
