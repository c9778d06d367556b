"""Relations that a verb states, in the active or the passive."""

from collections.abc import Iterator

from certnano.grounding import predicates as p
from certnano.grounding.relations import words as w
from certnano.grounding.relations.clauses import Clause, clause_of, free_phrase_to
from certnano.grounding.relations.mood import is_put_forward, is_taken_as_fact
from certnano.grounding.relations.phrases import Phrase, is_adverb, is_content, phrase_from
from certnano.grounding.relations.statements import Statement, statements
from certnano.grounding.relations.tokens import Tokens
from certnano.grounding.vocabulary.terms import Kind

_DIRECT = ""
# For verbs that are not plainly transitive: what follows the verb, and the predicate that it then has.
_ACTIVE: dict[str, dict[str, str]] = {
    "bind": {_DIRECT: p.BINDS, "to": p.BINDS, "with": p.BINDS},
    **{
        verb: {"with": p.BINDS}
        for verb in ("interact", "associate", "dimerize", "heterodimerize", "coimmunoprecipitate")
    },
    "form": {"a complex with": p.BINDS, "complexes with": p.BINDS, "a heterodimer with": p.BINDS},
    "lead": {"to": p.CAUSES},
    "result": {"in": p.CAUSES},
    "correlate": {"with": p.ASSOCIATED_WITH},
    **{verb: dict.fromkeys(("to", "in", "at", "within"), p.LOCATED_IN) for verb in ("localize", "localise", "reside")},
    "participate": {"in": p.INVOLVED_IN},
    "contribute": {"to": p.INVOLVED_IN},
    "improve": {_DIRECT: p.IMPROVES, "over": p.OUTPERFORMS, "upon": p.OUTPERFORMS},
    "perform": {"better than": p.OUTPERFORMS},
    **{verb: {} for verb in ("link", "locate", "express", "involve", "implicate", "require", "evaluate", "benchmark")},
    **{verb: {} for verb in ("achieve", "reach", "obtain", "attain")},
}
# Passives whose subject stays the subject of the triple.
_STATES: dict[str, dict[str, str]] = {
    "bind": {"to": p.BINDS},
    "associate": {"with": p.ASSOCIATED_WITH},
    "correlate": {"with": p.ASSOCIATED_WITH},
    "link": {"to": p.ASSOCIATED_WITH, "with": p.ASSOCIATED_WITH},
    **{verb: dict.fromkeys(("to", "in", "at", "within"), p.LOCATED_IN) for verb in ("localize", "localise", "locate")},
    "express": {"in": p.EXPRESSED_IN, "by": p.EXPRESSED_IN},
    "involve": {"in": p.INVOLVED_IN},
    "implicate": {"in": p.INVOLVED_IN},
    "require": {"for": p.INVOLVED_IN},
    "evaluate": {"on": p.EVALUATED_ON},
    "benchmark": {"on": p.EVALUATED_ON},
}
_REPORTS_SCORES = frozenset(("outperform", "surpass", "beat", "outscore", "achieve", "reach", "obtain", "attain"))
_ESSENTIAL = frozenset(("essential", "necessary", "critical", "crucial", "important"))
_BRING_ABOUT = ("induce", "trigger", "elicit", "evoke")
_SIGNED = (p.ACTIVATES, p.INHIBITS)
_AFTER = ("after", "following", "upon")
_SCORE_WORDS = 10


def verbal_statements(tokens: Tokens, index: int) -> Iterator[Statement]:
    word = tokens.word(index)
    if word in w.BE or word in ("has", "have"):
        yield from _copular(tokens, index)
    elif verb := w.VERBS.get(word):
        if verb.lemma == "play":
            yield from _plays_a_role(tokens, index)
        elif (
            verb.lemma in ("evaluate", "benchmark")
            and tokens.word(index - 1 - is_adverb(tokens.word(index - 1))) == "we"
        ):
            yield from _evaluation(tokens, index)
        elif verb.predicate:
            yield from _of_verb(tokens, index, verb, verb.predicate)


def _of_verb(tokens: Tokens, index: int, verb: w.Verb, predicate: str) -> Iterator[Statement]:
    position = tokens[index].start
    if predicate == p.REGULATES:
        predicate = w.SIGNS.get(tokens.word(index - 1), predicate)
    after = _after_adverbs(tokens, _last_coordinated(tokens, index) + 1)
    transitive = _DIRECT in _ACTIVE.get(verb.lemma, {_DIRECT: predicate})
    clause = clause_of(tokens, index)
    if verb.form is w.Form.PAST and tokens.word(after) == "by" and transitive:
        if clause and clause.passive:
            agents = phrase_from(tokens, after + 1)
            yield from _checked(verb, agents, predicate, clause.subject, position, clause.denied)
        elif is_taken_as_fact(tokens, index):
            agents = phrase_from(tokens, after + 1, verb_may_follow=True)
            yield from _checked(verb, agents, predicate, free_phrase_to(tokens, index), position, False)
    elif clause and clause.passive and predicate in _SIGNED and tokens.word(after) in _AFTER:
        agents = phrase_from(tokens, after + 1)
        if agents and agents.aspects & (w.GAINS - w.MEASURES):
            yield from _checked(verb, agents, predicate, clause.subject, position, clause.denied)
    elif tokens.reads(index, "bound", "to") and not (clause and clause.passive):
        if is_taken_as_fact(tokens, index):
            partners = phrase_from(tokens, index + 2, verb_may_follow=True)
            yield from statements(free_phrase_to(tokens, index), p.BINDS, partners, position)
    elif clause:
        frames = _STATES.get(verb.lemma, {}) if clause.passive else _ACTIVE.get(verb.lemma, {_DIRECT: predicate})
        for link, linked in frames.items():
            if tokens.reads(after, *link.split()):
                yield from _with_objects(tokens, verb, clause, linked, after + len(link.split()), position)
        if verb.lemma in _REPORTS_SCORES and not clause.passive and not clause.denied:
            yield from _benchmarks(tokens, clause, index)


def _with_objects(
    tokens: Tokens, verb: w.Verb, clause: Clause, predicate: str, start: int, position: int
) -> Iterator[Statement]:
    if (predicate == p.CAUSES or verb.lemma in _BRING_ABOUT) and (change := _change(tokens, start)):
        yield from statements(clause.subject, change[0], phrase_from(tokens, change[1]), position, denied=clause.denied)
        return
    objects = phrase_from(tokens, start, of_may_follow=predicate in (p.LOCATED_IN, p.EXPRESSED_IN))
    yield from _checked(verb, clause.subject, predicate, objects, position, clause.denied)
    if objects and not clause.denied:
        contrast = objects.end + (tokens.word(objects.end) == ",")
        if tokens.reads(contrast, "but", "not"):
            spared = phrase_from(tokens, contrast + 2 + (tokens.word(contrast + 2) == tokens.word(start - 1)))
            yield from _checked(verb, clause.subject, predicate, spared, position, True)


def _change(tokens: Tokens, index: int) -> tuple[str, int] | None:
    """The sign of "a marked decrease in Y" or "reduced Y levels", and where Y begins."""
    while tokens.word(index) in w.DETERMINERS or tokens.word(index) in w.MODIFIERS:
        index += 1
    word = tokens.word(index)
    if (sign := w.EVENT_NOUNS.get(word)) in _SIGNED and sign and tokens.word(index + 1) in ("of", "in"):
        return sign, index + 2
    if (verb := w.VERBS.get(word)) and verb.form is w.Form.PAST and verb.predicate in _SIGNED and verb.predicate:
        return verb.predicate, index + 1
    return None


def _checked(
    verb: w.Verb, subjects: Phrase | None, predicate: str, objects: Phrase | None, position: int, denied: bool
) -> Iterator[Statement]:
    """Leave out what a verb of many senses says of kinds for which it has another."""
    for statement in statements(subjects, predicate, objects, position, denied=denied):
        kind = statement.object.term.kind
        if verb.lemma == "produce" and kind is Kind.OTHER:
            continue
        if predicate == p.HAS_FUNCTION and kind is not Kind.FUNCTION:
            continue
        if predicate == p.ACTIVATES and kind is Kind.DISEASE and verb.lemma not in ("induce", "trigger", "drive"):
            continue
        if verb.lemma == "target" and statement.subject.term.kind not in (Kind.MICRORNA, Kind.OTHER):
            continue
        yield statement


def _copular(tokens: Tokens, index: int) -> Iterator[Statement]:
    """As in "X is essential for Y", "X is superior to Y", "X has kinase activity"."""
    after = _after_adverbs(tokens, index + 1)
    denied = tokens.word(after) == "not"
    after = _after_adverbs(tokens, after + denied)
    if tokens.word(index) not in w.BE:
        entity = tokens[after].entity
        predicate, start = p.HAS_FUNCTION, after
        if not entity or entity.term.kind is not Kind.FUNCTION:
            return
    elif tokens.word(after) in _ESSENTIAL and tokens.word(after + 1) == "for":
        predicate, start = p.INVOLVED_IN, after + 2
    elif tokens.reads(after, "superior", "to") or tokens.reads(after, "better", "than"):
        predicate, start = p.OUTPERFORMS, after + 2
    elif tokens.reads(after, "found", "in") or tokens.reads(after, "present", "in"):
        predicate, start = p.LOCATED_IN, after + 2
    else:
        return
    if (clause := clause_of(tokens, index)) and not (denied and clause.denied):
        objects = phrase_from(tokens, start)
        yield from statements(clause.subject, predicate, objects, tokens[index].start, denied=denied or clause.denied)


def _plays_a_role(tokens: Tokens, index: int) -> Iterator[Statement]:
    noun = index + 1 + (tokens.word(index + 1) in ("a", "an"))
    noun += tokens.word(noun) in _ESSENTIAL or tokens.word(noun) in ("key", "major", "central", "pivotal")
    if (
        tokens.word(noun) in ("role", "roles")
        and tokens.word(noun + 1) == "in"
        and (clause := clause_of(tokens, index))
    ):
        objects = phrase_from(tokens, noun + 2)
        yield from statements(clause.subject, p.INVOLVED_IN, objects, tokens[index].start, denied=clause.denied)


def _benchmarks(tokens: Tokens, clause: Clause, verb: int) -> Iterator[Statement]:
    """The data set in "X achieves 91.2 F1 on Y" and "X outperforms Z by two points on Y"."""
    for index in range(verb + 1, verb + _SCORE_WORDS):
        if tokens.word(index) == "on":
            if tokens.word(index - 1) not in ("based", "trained", "pretrained", "finetuned"):
                yield from statements(
                    clause.subject, p.EVALUATED_ON, phrase_from(tokens, index + 1), tokens[verb].start
                )
            return
        if not is_content(tokens[index]) and tokens.word(index) not in ("a", "an", "the", "of", "by", "%", "and"):
            return


def _evaluation(tokens: Tokens, verb: int) -> Iterator[Statement]:
    """As in "We evaluate X on Y"."""
    systems = phrase_from(tokens, verb + 1)
    if systems and tokens.word(systems.end) == "on" and is_put_forward(tokens, verb, verb):
        yield from statements(systems, p.EVALUATED_ON, phrase_from(tokens, systems.end + 1), tokens[verb].start)


def _last_coordinated(tokens: Tokens, verb: int) -> int:
    """The verb whose object this one shares, as in "binds to and activates Y"."""
    conjunction = verb + 1 + (tokens.word(verb + 1) in ("to", "with"))
    other = _after_adverbs(tokens, conjunction + 1)
    if tokens.word(conjunction) == "and" and tokens.word(other) in w.VERBS:
        return other
    return verb


def _after_adverbs(tokens: Tokens, index: int) -> int:
    while is_adverb(tokens.word(index)) and tokens.word(index) not in w.DETERMINERS:
        index += 1
    return index
