import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.grounding import load_grounder
from certnano.model.paper import Citation, Sentence
from tests.grounding.helpers import ground, labels


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NF-κB, NF-kappaB and NF kappa B", ["NFkappaB"] * 3),
        ("TNF-α, TNFα and TNF alpha", ["TNF"] * 3),
        ("IL-1β and IL1beta", ["IL1B"] * 2),
        ("LATS2, Lats2 and LATS‑2", ["LATS2"] * 3),
        ("Neurons, mitochondria, nuclei and T-cells", ["neuron", "mitochondrion", "nucleus", "T cell"]),
        ("neuronal death", ["neuron"]),
        ("the oesophagus in leukaemia", ["esophagus", "leukemia"]),
        ("Alzheimer’s disease and Alzheimer disease", ["Alzheimer's disease"] * 2),
        ("the 3′ UTR and the 3'UTRs", ["three_prime_UTR"] * 2),
        ("regulatory T cells", ["regulatory T cell"]),
        ("miR-372 and -373", ["hsa-mir-372", "hsa-mir-373"]),
        ("miR-372/373", ["hsa-mir-372", "hsa-mir-373"]),
        ("miR-34a, -34b and -34c", ["hsa-mir-34a", "hsa-mir-34b", "hsa-mir-34c"]),
        ("miR-34b/c", ["hsa-mir-34b", "hsa-mir-34c"]),
        ("miR-15a/16-1", ["hsa-mir-15a", "hsa-mir-16-1"]),
        ("Smad2/3 and IL-4 or -5", ["SMAD2", "SMAD3", "IL4", "IL5"]),
        ("IL-4 and 5 others", ["IL4"]),
        ("miR-161, microRNA-21 and miR21", ["hsa-mir-161", "hsa-mir-21", "hsa-mir-21"]),
        ("mmu-miR-155, mouse miR-155 and miR-155", ["mmu-mir-155", "mmu-mir-155", "hsa-mir-155"]),
        ("The WAS gene was mutated.", ["WAS"]),
        ("CAT inhibits it.", ["CAT"]),
    ],
)
def test_spellings_of_a_name_meet(grounder, text, expected):
    assert labels(ground(grounder, text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The cat was asleep.",
        "Was it a CAT scan?",
        "THE CAT WAS INHIBITED",
        "The family miR-34 and let-7.",
        "The cluster miR-17-92 and the arm miR-17-5p.",
        "Levels of p21 rose.",
        "See Fig 4.",
        "A Gal4 driver.",
        "A zinc finger is a good match.",
        "An anti-LATS2 serum and non-neuronal tissue.",
        "It entered the ER.",
        "We grew PCX3 cells. PCX3 divided.",
    ],
)
def test_look_alikes_and_ambiguous_names_are_left_out(grounder, text):
    assert labels(ground(grounder, text)) == []


@pytest.mark.parametrize(
    ("definition", "use", "expected"),
    [
        ("It enters the endoplasmic reticulum (ER).", "The ER swells.", ["endoplasmic reticulum"]),
        ("We saw Tregs (regulatory T cells).", "Tregs divide.", []),
        ("We saw RTCs (regulatory T cells).", "One RTC divided.", ["regulatory T cell"]),
        ("We fused it to maltose-binding protein (MBP).", "MBP binds amylose.", []),
        ("We stained for myelin basic protein (MBP).", "MBP was abundant.", ["MBP"]),
        ("The endoplasmic reticulum (ER) holds estrogen receptor 1 (ER).", "ER swells.", []),
        ("The WAS gene is short.", "Patients lack WAS.", ["WAS"]),
    ],
)
def test_the_rest_of_the_paper_decides(grounder, definition, use, expected):
    assert labels(ground(grounder, definition, use)) == expected


def test_one_paper_leaves_nothing_behind_for_the_next(grounder):
    ground(grounder, "The WAS gene and the endoplasmic reticulum (ER).")
    assert labels(ground(grounder, "Patients lack WAS in the ER.")) == []


def test_a_paper_on_yeast_does_not_mean_human_genes(grounder):
    organism = "Yeast grow fast. We starved yeast. S. cerevisiae sporulated."
    assert labels(ground(grounder, organism, "GAL4 enters the nucleus.")) == ["nucleus"]


def test_citation_markers_name_nothing(grounder):
    sentence = Sentence(
        text="As in (Liver, 2001).", section=0, start=0, citations=(Citation(start=7, end=18, keys=("a",)),)
    )
    assert labels(ground(grounder, sentence)) == []


def test_the_first_vocabulary_wins_only_for_the_same_thing(tmp_path):
    first, second = tmp_path / "first.csv", tmp_path / "second.csv"
    first.write_text("id,name,synonyms\nhttps://a.example/1,wrenlet,\nhttps://a.example/2,thistle,burdock\n")
    second.write_text("id,name,synonyms\nhttps://b.example/1,wrenlet,\nhttps://b.example/2,nettle,burdock\n")
    mentions = ground(load_grounder([second, first]), "A wrenlet ate burdock.").mentions
    assert [mention.iri for mention in mentions] == ["https://b.example/1"]


_PIECES = [
    "miR",
    "-",
    "372",
    "/",
    " ",
    " and ",
    "(",
    ")",
    ",",
    "LATS2",
    "p53",
    " inhibits ",
    " not ",
    "κ",
    "İ",
    "'s",
    ".",
]


@given(st.lists(st.one_of(st.sampled_from(_PIECES), st.text(max_size=3)), max_size=30).map("".join))
def test_mentions_are_ordered_spans_of_the_sentence(grounder, text):
    bounds = [bound for mention in ground(grounder, text).mentions for bound in (mention.start, mention.end)]
    assert bounds == sorted(bounds)
    assert all(0 <= bound <= len(text) for bound in bounds)
