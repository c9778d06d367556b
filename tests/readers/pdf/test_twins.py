from dataclasses import replace

from certnano.evaluation.pdf import score_against_twin
from certnano.readers import read_papers
from tests.readers.pdf.typesetting import LEFT, numbered_references, read, read_here, title_page


def test_the_score_notices_a_changed_word_and_a_wrong_reference():
    def paper(text):
        page, y = title_page()
        numbered_references(page, page.heading(LEFT, page.paragraph(LEFT, y, text), "References"))
        return read(page)

    twin = paper("The heat is bad for all yeast [1]. We count the cells by hand [2].")
    assert score_against_twin(twin, twin).missed_sentences == ()
    wrong = paper("The heat is bad for all yeast [1]. We count the cells by hand [3].")
    score = score_against_twin(replace(wrong, title="Another"), twin)
    assert score.missed_sentences == ("We count the cells by hand [2].",)
    assert (score.markers, len(score.missed_markers), score.same_title) == (2, 1, False)


def test_each_pdf_agrees_with_its_jats_twin(data):
    twins = sorted((data / "papers/jats/pdf-pairs").glob("*.xml"))
    assert twins
    for twin in twins:
        paper = read_here((data / "papers/pdf" / f"{twin.stem}.pdf").read_bytes())
        score = score_against_twin(paper, next(read_papers(twin)))
        assert len(score.missed_sentences) <= 0.15 * score.sentences, twin.name
        assert len(score.missed_markers) <= 0.15 * score.markers, twin.name
        assert score.same_doi, twin.name
