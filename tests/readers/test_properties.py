"""Whatever is in a file, it is read consistently or refused with a cause."""

import contextlib
import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.errors import UnreadableError
from certnano.model.paper import Citation
from certnano.readers import loose_sentence
from certnano.readers.paragraph import Paragraph, tidy
from tests.readers.samples import BIOC_JSON, S2ORC, SAMPLES, assert_consistent, jats, read_all, xref

_PIECES = [
    *" \n\t.,;?()[]–-^*#|\xad\u200b\xa0²",
    "\n\n",
    ". ",
    "A",
    "mice",
    "1",
    "12",
    "Lee et al.",
    "2019",
    "References",
]
prose = st.lists(st.sampled_from(_PIECES), max_size=40).map("".join)
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=3) | prose.map(str.encode)), max_size=3
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 50) | prose | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "type"]), inner, max_size=2),
    max_leaves=3,
)
markup = st.recursive(
    prose | st.sampled_from([xref(1), xref(4), xref(2, "2019"), xref(3, ""), xref(9)]),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag}>",
        st.sampled_from(["p", "sec", "title", "sup", "fig", "caption", "tr", "td", "fn", "inline-formula", "ref"]),
        st.lists(inner, max_size=4),
    ),
    max_leaves=12,
)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mutants")

    def run(name, content):
        with contextlib.suppress(UnreadableError):
            for paper in read_all(folder, name, content):
                assert_consistent(paper)

    return run


@pytest.mark.parametrize("name", [*SAMPLES, "jats.xml.gz"])
@given(edits=edits, kept=st.just(1.0) | st.floats(0, 1))
def test_mutated_and_truncated_files(check, name, edits, kept):
    data = SAMPLES[name.removesuffix(".gz")].encode()
    data = gzip.compress(data, mtime=0) if name.endswith(".gz") else data
    for place, length, inserted in edits:
        start = int(place * len(data))
        data = data[:start] + inserted + data[start + length :]
    check(name, data[: int(kept * len(data))])


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith(".xml")])
def test_xml_with_any_one_element_missing_or_empty(check, name):
    source = SAMPLES[name]
    for element in re.finditer(r"(?=((<([\w-]+)[^>]*>).*?(</\3>)))", source, re.DOTALL):
        for replacement in ("", element[2] + element[4]):
            check(name, source[: element.start(1)] + replacement + source[element.end(1) :])


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


@pytest.mark.parametrize("source", [S2ORC, BIOC_JSON], ids=["s2orc", "bioc"])
@given(data=st.data())
def test_json_with_values_of_any_type(check, source, data):
    record = json.loads(source)
    slots = list(_slots(record))
    for place in data.draw(st.lists(st.integers(0, len(slots) - 1), min_size=1, max_size=4)):
        holder, key = slots[place]
        holder[key] = data.draw(values)
    check("a.json", json.dumps(record))


@given(markup)
def test_any_nesting_of_jats(check, body):
    check("a.xml", jats(f"<p>Text. {body}</p>"))


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@given(prose, prose)
def test_any_text(check, name, body, references):
    check(name, f"{body}\n\nReferences\n\n{references}")


@given(prose, prose, prose)
def test_tidying_keeps_a_span_on_its_words(before, inside, after):
    marker = f"X{inside}Y"
    span = Citation(start=len(before), end=len(before + marker), keys=("1",))
    tidied = Paragraph(before + marker + after, (span,)).tidied()
    assert tidied.text == tidy(before + marker + after)
    assert [tidied.text[citation.start : citation.end] for citation in tidied.citations] == [tidy(marker)]


@given(prose)
def test_the_markers_of_a_loose_sentence_lie_in_order_inside_it(text):
    bounds = [bound for citation in loose_sentence(text).citations for bound in (citation.start, citation.end)]
    assert [0, *bounds, len(text)] == sorted([0, *bounds, len(text)])
