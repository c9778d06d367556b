import json

import pytest

from certnano.discovery.masking import mask_words, strip_identity


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Published as a conference paper at ICLR 2022 We prune.", "We prune."),
        ("Pruning works (Roe et al., 2019; Doe & Poe, 2020b).", "Pruning works."),
        ("Unlike Roe et al. (2019) we prune.", "Unlike we prune."),
        ("Write to a.roe@example.org or see https://example.org/x now.", "Write to or see now."),
        ("At the University of Nowhere and Erewhon State University we prune.", "At the and we prune."),
        ("We use Adam (Section 3) on 2048 images (CIFAR 10).", "We use Adam (Section 3) on 2048 images (CIFAR 10)."),
        ("School children took part.", "School children took part."),
    ],
)
def test_strips_what_identifies(text, expected):
    assert strip_identity(text, {}) == expected


def test_strips_the_rows_own_names():
    row = {"authors": "Roe, Ann; Bo Field", "venue": "Pruning Letters"}
    assert strip_identity("Ann Roe and Field left the field for Pruning Letters.", row) == "and left the field for."


def test_masks_whole_words_in_either_number():
    assert mask_words("Otters: an otter, not a trotter.", ["otter"]) == "[MASK]: an [MASK], not a trotter."


def test_command_masks_the_topic_and_keeps_the_method(cli, tmp_path):
    text = "We assume that volcanoes erupt lava when magma rises, and we compare with a simple baseline."
    (tmp_path / "in.csv").write_text(f'id,title,abstract,label\n7,Volcanoes,"{text}",1\n')
    assert not cli("rigour", "mask", tmp_path / "in.csv", "--out", tmp_path / "out.jsonl", "--topic-words", 4).status
    row = json.loads((tmp_path / "out.jsonl").read_text())
    assert set(row.pop("topic_words")) == {"volcanoes", "erupt", "lava", "magma"}
    assert row == {
        "id": "7",
        "label": "1",
        "text": "We assume that [MASK] [MASK] [MASK] when [MASK] rises, and we compare with a simple baseline.",
    }


def test_command_does_not_overwrite_its_input(cli, write_papers):
    path = write_papers(["Some text."], [True])
    assert "is the input" in cli("rigour", "mask", path, "--out", path).err
