"""All the relations of one sentence."""

from collections.abc import Sequence

from certnano.grounding.mentions.spans import Entity
from certnano.grounding.relations.descriptions import description_statements
from certnano.grounding.relations.nominal import nominal_statements
from certnano.grounding.relations.statements import Statement, could_be_related
from certnano.grounding.relations.tokens import tokenise
from certnano.grounding.relations.verbal import verbal_statements
from certnano.model.paper import Sentence

MAX_TOKENS = 200
"""Anything longer is a table or a list that was read as a sentence."""


def find_statements(sentence: Sentence, entities: Sequence[Entity]) -> list[Statement]:
    if not could_be_related(entities):
        return []
    tokens = tokenise(sentence, entities)
    if len(tokens) > MAX_TOKENS:
        return []
    return [
        statement
        for index in range(len(tokens))
        for read in (verbal_statements, nominal_statements, description_statements)
        for statement in read(tokens, index)
    ]
