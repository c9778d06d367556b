from dataclasses import replace

from certnano.model.drift import Chain, Verdict
from certnano.report.timelines import MAX_STEPS, WIDTH, interest, timeline
from tests.report.records import HEDGED, chain, quote, step, work


def hub(citers):
    origin = quote(0, HEDGED, "C")
    return Chain(origin=origin, steps=tuple(step(number, origin) for number in range(1, citers + 1)))


def test_a_hardening_claim_rises_to_the_right():
    first, second, third = timeline(chain()).points
    assert first.x < second.x < third.x
    assert first.y > second.y > third.y
    assert (second.parent, third.parent) == (first, second)
    assert [point.inflection for point in (first, second, third)] == [False, False, True]


def test_a_hub_keeps_its_inflection_and_the_way_to_it():
    wide = hub(3000)
    turn = step(3001, wide.steps[2500].quote, "A", 2, Verdict.ESCALATED)
    drawn = timeline(replace(wide, steps=(*wide.steps, turn), inflection=3000))
    assert drawn.left_out == 3001 - MAX_STEPS
    assert drawn.points[-1].inflection
    assert drawn.points[-1].parent.quote == wide.steps[2500].quote
    assert drawn.points[-1].x < WIDTH


def test_the_manuscript_is_always_drawn():
    assert timeline(hub(50), focus=work(50)).points[-1].quote.work == work(50)


def test_an_escalation_outranks_size():
    assert interest(chain()) > interest(hub(50)) > interest(hub(2))
