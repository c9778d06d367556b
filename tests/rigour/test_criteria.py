import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.errors import InputError
from certnano.rigour import Criteria, load_criteria


def test_default_has_the_papers_criteria_and_sets_in_other_words(data):
    ours, theirs = load_criteria(), load_criteria(data / "rigour" / "criteria.json")
    assert set(ours.names) == set(theirs.names)
    assert ours.sets == theirs.sets
    assert all(ours.definitions[name] != theirs.definitions[name] for name in ours.names)


def test_default_credits_its_source():
    criteria = load_criteria()
    assert len(criteria.names) == 16
    assert "James" in criteria.credit


def test_query_appends_definitions():
    criteria = Criteria(definitions={"A": "Refers to a.", "B": "Refers to b."})
    assert criteria.query(["A", "B"]) == "A: Refers to a. B: Refers to b."


def test_file_saved_on_windows(tmp_path):
    path = tmp_path / "criteria.json"
    path.write_bytes(load_criteria().to_json().replace("\n", "\r\n").encode("utf-16"))
    assert load_criteria(path).digest == load_criteria().digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('["Biases"]', "has no definitions"),
        ('{"definitions": {}}', "defines 0 criteria"),
        ('{"definitions": {"A": 3}}', "'A' needs a name and a definition"),
        ('{"definitions": {"A": "a", "a": "b"}}', "names a twice"),
        ('{"definitions": {"A": "a"}, "salient_sets": {"S": []}}', "salient_sets must hold"),
        ('{"definitions": {"A": "a"}, "salient_sets": {"S": ["B"]}}', "no criterion named B; choose from A"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_file_names_the_cause(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=rf"bad.json: .*{message}"):
        load_criteria(tmp_path / "bad.json")


@given(
    st.recursive(
        st.none() | st.integers() | st.text(max_size=3),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=3), inner),
        max_leaves=6,
    )
)
def test_any_json_is_refused_or_survives_a_round_trip(value):
    for document in ({"definitions": value}, {"definitions": {"A": "a"}, "salient_sets": value}):
        try:
            criteria = Criteria.from_json(json.dumps(document))
        except InputError:
            continue
        assert Criteria.from_json(criteria.to_json()) == criteria
