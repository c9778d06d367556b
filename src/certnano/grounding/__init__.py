"""Entities and relations in assertions, named by the user's vocabularies."""

from certnano.grounding.grounder import Grounder, load_grounder
from certnano.grounding.predicates import RELATIONS
from certnano.grounding.vocabulary.files import vocabulary_digest

__all__ = ["RELATIONS", "Grounder", "load_grounder", "vocabulary_digest"]
