from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.encoders import load_encoder, prepare_encoder
from certnano.model.paper import Origin, Paper, Section, SectionKind, Sentence
from certnano.rigour import Criteria, Profiler, load_criteria, profiler_stamp
from certnano.rigour.profile import spread_sample
from tests.encoders.tiny import WordEncoder, save_mistral


def paper_of(*sections):
    return Paper(
        origin=Origin(name="paper.txt", format="text", sha256=""),
        sections=tuple(Section(title=kind, kind=SectionKind(kind), text=text) for kind, text in sections),
        sentences=tuple(Sentence(text=text, section=index, start=0) for index, (_, text) in enumerate(sections)),
    )


@pytest.fixture(scope="module")
def profiler():
    return Profiler(load_encoder(), load_criteria())


def test_quotes_point_at_the_papers_sentences(profiler):
    limitation = "A limitation of our study is the small number of patients."
    profile = profiler.profile(
        paper_of(("abstract", "We study naps."), ("table", limitation), ("discussion", limitation))
    )
    by_name = {evidence.name: evidence for evidence in profile.criteria}
    assert by_name["Limitations"].sentences == (2,)
    assert by_name["Reproducibility"].sentences == ()
    assert [each.name for each in profile.sets] == ["REF", "ICLR", "ACL"]


def test_similarity_comes_from_the_abstract_and_introduction(profiler):
    sharing = "We share our code, data and protocols so that others can reproduce the results."
    opening, ending = (
        {each.name: each.similarity for each in profiler.profile(paper_of(*sections)).criteria}
        for sections in (
            [("abstract", "Otters eat fish."), ("introduction", sharing)],
            [("abstract", "Otters eat fish."), ("discussion", sharing)],
        )
    )
    assert opening["Reproducibility"] > ending["Reproducibility"] + 0.2


def test_paper_without_sentences(profiler):
    profile = profiler.profile(paper_of())
    assert {(each.similarity, each.sentences) for each in profile.criteria} == {(0.0, ())}


def test_stamp_follows_encoder_and_criteria(profiler):
    encoder = prepare_encoder()
    assert profiler.stamp == profiler_stamp(encoder, load_criteria())
    assert profiler.stamp.sha256 != profiler_stamp(encoder, Criteria(definitions={"A": "a"})).sha256
    assert profiler.stamp.sha256 != profiler_stamp(replace(encoder, sha256="0"), load_criteria()).sha256


def test_instructed_encoder_reads_the_whole_opening():
    encoder, text = WordEncoder(follows_instructions=True), "word " * 500 + "end"
    profile = Profiler(encoder, load_criteria()).profile(paper_of(("abstract", "Start."), ("introduction", text)))
    assert f"Start. {text}" in encoder.seen
    assert {each.method for each in profile.criteria} == {"cosine"}


@given(st.lists(st.integers(1, 40), min_size=1, max_size=30), st.integers(1, 200))
def test_sample_keeps_order_and_fills_its_budget(lengths, budget):
    sentences = [" ".join([str(index)] * length) for index, length in enumerate(lengths)]
    words = [int(word) for sentence in spread_sample(sentences, budget) for word in sentence.split()]
    assert words == sorted(words)
    assert len(words) == min(budget, sum(lengths))


@pytest.fixture
def manuscript(tmp_path):
    path = tmp_path / "paper.md"
    path.write_text(
        "# Naps\n\n## Abstract\n\nWe study naps.\n\n## Methods\n\nWe assume that the errors are independent.\n"
    )
    return path


def test_profile_command(cli, manuscript):
    rows = {row["criterion"]: row for row in cli("rigour", "profile", manuscript, "-f", "jsonl").rows}
    assert rows["Assumptions"]["quotes"] == ["We assume that the errors are independent."]
    table = cli("rigour", "profile", manuscript)
    assert "not detected" in table.out
    assert "no grade of the science" in table.err


def test_profile_command_with_gritlm(cli, manuscript, tmp_path):
    (tmp_path / "model").mkdir()
    rows = cli("rigour", "profile", manuscript, "--encoder", save_mistral(tmp_path / "model"), "-f", "jsonl").rows
    assert {row["method"] for row in rows} == {"cosine"}
    assert sum(row["sentences"] for row in rows) <= 2
