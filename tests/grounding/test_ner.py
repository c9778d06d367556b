"""The same code that runs scispaCy's models, on a pipeline and a knowledge base built here."""

import pytest

from certnano.errors import InputError, ModelError
from certnano.grounding import load_grounder
from tests.grounding.helpers import VOCABULARIES, ground, labels, relations

pytest.importorskip("scispacy")

CONCEPTS = [
    ("C9000001", "Fablostatin", ["fablostatin"]),
    ("D900002", "Quillon growth factor", ["quillon growth factor"]),
    ("C9000003", "Wren protein 1", ["wrenase"]),
    ("C9000004", "Wren protein 2", ["wrenase"]),
    ("C9000005", "Large kinase", ["LATS2"]),
]


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    import spacy

    nlp = spacy.blank("en")
    entities = ["fablostatin", "quillon growth factor", "QGF", "wrenase", "LATS2", "CAT", "growth"]
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ENTITY", "pattern": text} for text in entities])
    folder = tmp_path_factory.mktemp("models") / "tiny+ner"
    nlp.to_disk(folder)
    return folder


@pytest.fixture(scope="module")
def linked(pipeline):
    """A grounder whose linker is registered under a name, as scispaCy's own are."""
    import nmslib
    from scispacy import candidate_generation
    from scispacy.linking_utils import Entity, KnowledgeBase
    from sklearn.feature_extraction.text import TfidfVectorizer

    knowledge = KnowledgeBase([Entity(*concept) for concept in CONCEPTS])
    aliases = sorted(knowledge.alias_to_cuis)
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3))
    index = nmslib.init(method="brute_force", space="cosinesimil_sparse", data_type=nmslib.DataType.SPARSE_VECTOR)
    index.addDataPointBatch(vectorizer.fit_transform(aliases))
    index.createIndex()

    class Paths:
        get_ann_index = staticmethod(lambda ef_search: index)
        get_tfidf_vectorizer = staticmethod(lambda: vectorizer)
        get_concept_aliases = staticmethod(lambda: aliases)

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(candidate_generation.DEFAULT_PATHS, "tiny", Paths)
        patch.setitem(candidate_generation.DEFAULT_KNOWLEDGE_BASES, "tiny", lambda: knowledge)
        return load_grounder([VOCABULARIES], ner=f"{pipeline}+tiny")


def test_linked_entities_take_part_in_triples(linked):
    assertion = ground(linked, "We added quillon growth factor (QGF).", "So fablostatin inhibits QGF.")
    assert relations(assertion) == ["Fablostatin inhibits Quillon growth factor"]
    assert [mention.iri for mention in assertion.mentions] == [
        "http://identifiers.org/umls/C9000001",
        "http://id.nlm.nih.gov/mesh/D900002",
    ]


def test_the_linker_abstains_on_ties_and_weak_matches_and_yields_to_vocabularies(linked):
    assert labels(ground(linked, "Both wrenase and LATS2 slow growth.")) == ["LATS2"]


def test_a_recognised_symbol_is_trusted(grounder, pipeline):
    text = "The mice lack CAT."
    assert labels(ground(grounder, text)) == []
    assert labels(ground(load_grounder([VOCABULARIES], ner=str(pipeline)), text)) == ["CAT"]


def test_the_stamp_names_the_model_but_not_its_folder(linked):
    assert linked.stamp.name.endswith(", tiny+ner+tiny")


def test_unknown_models_and_linkers_are_refused(pipeline):
    with pytest.raises(ModelError, match="cannot load the spaCy pipeline 'en_absent'"):
        load_grounder([], ner="en_absent")
    with pytest.raises(InputError, match=r"no linker named 'other'.*umls"):
        load_grounder([], ner=f"{pipeline}+other")
