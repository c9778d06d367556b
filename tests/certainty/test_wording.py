import pytest

from certnano.certainty.wording import NAME, is_english, mask, split_words

WORDS = frozenset("a and by can could in inhibit it may not of possibly see shown that the we were".split())  # noqa: SIM905


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Mutant miR-372 may inhibit the kinase LATS2.", "* may inhibit the *"),
        ("We couldn’t see it, and cannot inhibit it", "we could not see it and can not inhibit it"),
        ("Samples were frozen in May 2019.", "* were * in *"),
        ("May et al. could inhibit it", "* could inhibit it"),
        ("Zinc May Inhibit Growth", "* may inhibit *"),
        ("ZINC MAY INHIBIT GROWTH", "* may inhibit *"),
        ("CAN binds the nuclear pore", "* the *"),
        ("It binds (possibly by zinc) DNA (see Fig. 2a)", "it * possibly by *"),
        ("It binds (Can and May (2006)) DNA", "it *"),
        ("We have shown12 that it binds", "we * shown that it *"),
        ("It pos\xadsibly\xa0binds", "it possibly *"),
    ],
)
def test_masking_keeps_the_wording_alone(text, tokens):
    assert mask(text, WORDS) == tokens.replace("*", NAME).split()


@pytest.mark.parametrize(
    "text",
    [
        "TNF-α ubiquitinates IκBα",
        "It arises de novo in La Paz and Los Angeles",
        "It binds (van der Berg and de la Cruz 2006)",
        "ΑΒΓ may inhibit it",
    ],
)
def test_names_from_other_languages_leave_a_statement_english(text):
    assert is_english(split_words(text, WORDS), WORDS)
