"""Papers and claims made of plain sentences, and a small vocabulary in several formats."""

from pathlib import Path

from certnano.grounding import predicates
from certnano.model.assertion import Assertion, Role
from certnano.model.certainty import Category, Certainty
from certnano.model.paper import Origin, Paper, Sentence

VOCABULARIES = Path(__file__).parent / "vocabularies"
ROLES = Path(__file__).parents[2] / "examples" / "vocabularies" / "roles.tsv"
FIGURE_7 = (
    "Consequently miRNAs have been demonstrated to act either as oncogenes (e.g., miR-155,miR-17–5p and miR-21) "
    "or tumor suppressors (e.g., miR-34,miR-15a,miR-16–1 and let-7)."
)
_SURE = Certainty(category=Category.A, score=1.0, probabilities=(1.0, 0.0, 0.0))
_VERBS = {iri: name.lower() for name, iri in vars(predicates).items() if name.isupper() and isinstance(iri, str)}


def paper_of(*sentences):
    made = (Sentence(text=one, section=0, start=0) if isinstance(one, str) else one for one in sentences)
    return Paper(origin=Origin(name="paper.txt", format="text", sha256=""), sentences=tuple(made))


def claim(paper, index, **changes):
    text = paper.sentences[index].text
    fields = {"text": text, "sentence": index, "start": 0, "end": len(text), "role": Role.CLAIM, "certainty": _SURE}
    return Assertion(**fields | changes)


def ground(grounder, *sentences, **changes):
    """The last sentence as one assertion, grounded within a paper of all of them."""
    paper = paper_of(*sentences)
    return grounder.ground(paper, [claim(paper, len(sentences) - 1, **changes)])[0]


def labels(assertion):
    return [mention.label for mention in assertion.mentions]


def relations(assertion):
    """Such as "LATS2 inhibits YAP1" and "LATS2 not binds TP53", sorted."""
    label = {mention.iri: mention.label for mention in assertion.mentions}
    return sorted(
        f"{label[triple.subject]} {negation}{_VERBS[triple.predicate]} {label[triple.object]}"
        for negation, triples in (("", assertion.triples), ("not ", assertion.denied))
        for triple in triples
    )
