"""The page as a browser shows it."""

import pytest

from certnano.model.drift import Chain, Support, Verdict
from tests.report.browser import CHROMIUM, chromium
from tests.report.records import chain, link, paper, quote, step, write

pytest.importorskip("playwright")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")

MARKUP = "</script><img src=x onerror=\"document.title='ran'\">"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    links = [
        *(link(number, strength=0.5) for number in range(1, 23)),
        link(23, text=f"Naïve cells {MARKUP} " + "ACGT" * 60, strength=0.9, section="discussion"),
        link(24, self_citation=True, support=Support(own_data=True)),
        link(1, 2, Verdict.PRESERVED),
    ]
    chains = [chain(), Chain(origin=quote(5), steps=(step(6, quote(5)),))]
    papers = [paper(0, MARKUP), *map(paper, range(1, 30))]
    return write(tmp_path_factory.mktemp("page") / "report.html", papers=papers, links=links, chains=chains).as_uri()


@pytest.fixture
def page(browser, report):
    """Every test also shows that the page raises no error and asks for nothing."""
    with browser.new_context(offline=True) as context:
        page, noise = context.new_page(), []
        page.on("pageerror", lambda error: noise.append(error))
        page.on("console", lambda message: noise.append(message.text))
        page.on("request", lambda request: request.url == report or noise.append(request.url))
        page.goto(report)
        yield page
        assert noise == []


def shown(page, section="citations"):
    return page.locator(f"#{section} .item:visible").count()


def test_escalations_are_paged(page):
    assert shown(page) == 10
    assert "10 of 24" in page.locator("#citations [role=status]").inner_text()
    page.locator("#citations").get_by_text("Show more").click()
    assert shown(page) == 20
    page.locator("#citations").get_by_text("Show all").click()
    assert shown(page) == 24
    assert not page.locator("#citations").get_by_text("Show more").is_visible()


def test_filters_combine(page):
    citations = page.locator("#citations")
    citations.get_by_role("searchbox").fill("test.24")
    assert shown(page) == 1
    for name in ("Hide self-citations", "No other support"):
        citations.get_by_label(name).check()
        assert shown(page) == 0
        citations.get_by_label(name).uncheck()
    citations.get_by_role("searchbox").fill("CELLS naive")
    assert shown(page) == 1
    citations.get_by_role("combobox").select_option("introduction")
    assert citations.get_by_role("status").inner_text().startswith("No citations")


def test_verdicts_are_chosen_by_keyboard(page):
    page.get_by_role("radio", name="Escalated").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert page.locator("#citations .item:visible .verdict").all_inner_texts() == ["= Preserved"]


def test_chains_are_filtered(page):
    assert shown(page, "chains") == 2
    page.get_by_label("With an escalation").check()
    assert page.locator("#chains .chart:visible").get_attribute("aria-label").endswith("2000 C, 2001 B, 2002 A")


def test_a_paper_leads_to_its_own_citations(page):
    page.locator("#papers").get_by_text("Paper 2", exact=True).click()
    page.locator(".paper[open] button").click()
    assert shown(page) == 2
    page.get_by_label("Only Paper 2").uncheck()
    assert shown(page) == 10


def test_markup_in_a_paper_is_shown_and_not_run(page):
    assert MARKUP in page.locator(".citing blockquote").first.inner_text()
    assert page.locator("img").count() == 0


def test_sentences_stand_side_by_side_and_stack_on_a_phone(page):
    def boxes():
        return [page.locator(side).first.bounding_box() for side in (".cited", ".citing")]

    cited, citing = boxes()
    assert cited["y"] == citing["y"]
    page.set_viewport_size({"width": 360, "height": 700})
    page.locator(".paper summary").first.click()
    cited, citing = boxes()
    assert cited["y"] < citing["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_print_drops_the_controls_and_keeps_the_warning(page):
    page.emulate_media(media="print")
    assert page.locator("nav:visible, form:visible, button:visible").count() == 0
    assert page.locator(".caution").is_visible()
    assert page.locator("#citations [role=status]").is_visible()


def test_everything_is_shown_without_javascript(browser, report):
    with browser.new_context(offline=True, java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(report)
        assert (shown(page), shown(page, "papers")) == (25, 30)
