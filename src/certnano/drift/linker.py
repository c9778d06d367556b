"""Link each citing assertion to the statements that it restates."""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from certnano.drift.quotes import quote_of
from certnano.drift.verdict import clearly_surer
from certnano.model.assertion import Role
from certnano.model.drift import Candidate, Link, Support, Verdict
from certnano.model.mined import MinedPaper
from certnano.model.stamp import Stamp


def _terms(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"\w{3,}", text.lower())]


class Linker:
    stamp = Stamp(name="certnano-linker-bm25", sha256=hashlib.sha256(b"bm25").hexdigest())

    def link(self, cited: MinedPaper, citers: Iterable[tuple[MinedPaper, Mapping[str, str]]]) -> list[Link]:
        claims = [assertion for assertion in cited.assertions if assertion.role is Role.CLAIM]
        bags = [Counter(_terms(claim.text)) for claim in claims]
        frequency = Counter(term for bag in bags for term in bag)
        mean = sum(bag.total() for bag in bags) / max(len(bags), 1) or 1
        links = []
        for citer, works in citers:
            for assertion in citer.assertions:
                if not any(works.get(key) == cited.work for key in assertion.cites):
                    continue
                idf = {
                    term: math.log(1 + (len(bags) - frequency[term] + 0.5) / (frequency[term] + 0.5))
                    for term in sorted(set(_terms(assertion.text)))
                }
                scores = [
                    sum(
                        w * 2.2 * bag[t] / (bag[t] + 0.3 + 0.9 * bag.total() / mean) for t, w in idf.items() if t in bag
                    )
                    / (sum(idf.values()) or 1)
                    for bag in bags
                ]
                best = sorted(range(len(bags)), key=lambda index: -scores[index])[:5]
                candidates = tuple(
                    Candidate(
                        quote=quote_of(cited, claims[index]),
                        similarity=round(min(scores[index], 1), 3),
                        close=scores[index] >= max(0.2, 0.7 * scores[best[0]]),
                    )
                    for index in best
                )
                close = [
                    candidate.quote for candidate in candidates if candidate.close and assertion.role is Role.CLAIM
                ]
                verdict = Verdict.PRESERVED if close else Verdict.UNALIGNED
                if close and all(clearly_surer(assertion.certainty, quote.certainty) for quote in close):
                    verdict = Verdict.ESCALATED
                if close and all(clearly_surer(quote.certainty, assertion.certainty) for quote in close):
                    verdict = Verdict.SOFTENED
                others = [key for key in assertion.cites if works.get(key) != cited.work]
                confidence = candidates[0].similarity if close else 0.0
                links.append(
                    Link(
                        citing=quote_of(citer, assertion),
                        cited_work=cited.work,
                        cited_doi=cited.paper.ids.doi,
                        cited=close[0] if close else None,
                        verdict=verdict,
                        reason="" if close else "no statement matches well enough",
                        confidence=confidence,
                        strength=confidence if verdict in (Verdict.ESCALATED, Verdict.SOFTENED) else 0.0,
                        candidates=candidates,
                        support=Support(co_cited=len(others), co_cited_in_corpus=sum(key in works for key in others)),
                    )
                )
        return links
