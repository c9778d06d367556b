import re

from certnano.assertions import AssertionFinder
from certnano.model.certainty import Category, Certainty
from certnano.model.paper import SectionKind
from certnano.readers import loose_sentence


class WordListModel:
    """A predictable stand-in for the network, so that these tests are about splitting and labelling alone."""

    def predict(self, texts):
        return [self._judge(text) for text in texts]

    def _judge(self, text):
        if re.search(r"\b(might|possibly|perhaps|speculate|whether)\b", text):
            return Certainty(category=Category.C, score=0.2, probabilities=(0.0, 0.2, 0.8))
        if re.search(r"\b(may|probably|likely|suggest\w*|appears?)\b", text):
            return Certainty(category=Category.B, score=0.5, probabilities=(0.1, 0.8, 0.1))
        return Certainty(category=Category.A, score=0.9, probabilities=(0.9, 0.1, 0.0))


FINDER = AssertionFinder(WordListModel())


def analyse(text, kind=SectionKind.OTHER):
    return FINDER.analyse([loose_sentence(text)], [kind])[0]


def only(text, kind=SectionKind.OTHER):
    (assertion,) = analyse(text, kind)
    return assertion
