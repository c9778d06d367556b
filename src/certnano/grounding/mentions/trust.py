"""How far a piece of text can be trusted to mean a name that has the same key."""

import re
from enum import IntEnum
from functools import cache
from importlib.resources import files

from certnano.grounding.spelling import GREEK, PIECE, key_of, name_key, singulars, word_set
from certnano.grounding.vocabulary.terms import Kind, Name, Rank


class Trust(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    """Only if the paper defines it, or it is a gene and the paper somewhere treats it as one."""
    SURE = 2


_GREEK_LETTER = re.compile(r"[α-ωß]|alpha|beta|gamma|delta|epsilon|kappa|zeta")
_STEM_END = re.compile(rf"[\W\d_]|{_GREEK_LETTER.pattern}")
_NOT_A_GENE = re.compile(
    r"(Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)\W?\d*|[IVX]+"
)
_PROTEIN_WORD = re.compile(r"(in|ase|gen)s?$")
_NAMED_BY_MASS = re.compile(r"p\d{2,3}")
# Papers use these for a molecule or an event, and the Sequence Ontology for a stretch of sequence or its attribute.
_NOT_A_SEQUENCE = re.compile(
    r"(genomic|c|g|ds|ss|mt)?dna|(messenger|m|t|r|ds|nc|premessenger|prem)?rna|protein|(poly)?peptide(sequence)?"
    r"|chromosome|aminoacid|(phenyl)?alanine|(iso)?leucine|(argin|asparag|cyste|glutam|glyc|histid|lys|methion|prol"
    r"|ser|threon|tyros|val)ine|tryptophan|(aspart|glutam)icacid|wildtype|targetgene|deletion|insertion|duplication"
    r"|oligo(nucleotide)?|substitution|translocation|inversion"
)
# Ontologies give these words a narrow sense, and papers mostly use them in their everyday one.
_EVERYDAY = word_set(
    """accurate alias alternativelyspliced animal antisense application area arm articular articulation assembly atom
    attachmentsite attribute axis ball band base basis body border branch bridge bulge cap capped capsule cell
    center centre circular class clip clone cluster coil collection column comb complete complex component
    concavity conflict consensus conserved construct context core corpus cortex cover crest crop crown cryptic
    deficiency depression design developmentalstage digit direct dominantnegative double downstream edge edited
    element end engineered entity enzymatic exemplar experimentallydetermined extension external face facet
    feature field flag flanked fold foot foreign forward fragment fragmentary frameshift free fulcrum function
    fusion gap group hand head helix homologous horn hump independent initiator insert intermediate internal
    invalid invalidated inversion inverted joint junction juvenile keel label layer lead learning lifecycle light
    line linear link lobe location loop mantle margin marker mass match matrix medium mixture mobile model
    modified mole molecule motif natural network node novel null operator order organization organizer orphan
    overlapping pad part patch path peak phase pit plate point pore position predicted primordial probe process
    product projection quadratic quality range rare rattle read reagent reciprocal recoded reference region
    regulated remark rescue reverse rhomboid ring role root row sac sagittal scale score section segment septum
    set shape sheet shell signal signature silenced single site source space spot stage standard state status step
    stop structure surface synonymous system tag tail tandem target test tip transgenic transition transposition
    trapezoid trunk tube tuber turn type unit upstream validated value valve vent vertebral vessel wall zone"""
)
_NUMBERED_THINGS = word_set("fig set day exp rep chr log run step test lane type site loop part case pool line top map")
_LABORATORY = word_set(
    """ANOVA BSA CCD DAPI DMEM DMSO DTT EDTA EGTA ELISA FACS FBS FCS FISH FITC FLAG FRAP FRET GFP HEPES HPLC MEF NMR
    PAGE PBS PCR PDB RFP RMSD SDS SEM TBS TEM TIRF YFP"""
)


def is_english(word: str) -> bool:
    return word.lower() in _english_words()


def same_case(text: str, name: str) -> bool:
    return _letters(text) in (_letters(name), _letters(name) + "s")


def trust(text: str, name: Name) -> Trust:
    kind = name.term.kind
    if not _breaks_agree(text, name.text) or (kind is Kind.SEQUENCE and not _names_a_sequence(name)):
        return Trust.NONE
    if kind is Kind.MICRORNA:
        return Trust.SURE
    if _is_symbol(name):
        return _trust_gene_symbol(text, name) if kind is Kind.GENE else _trust_symbol(text, name)
    return _trust_words(text, name)


def _names_a_sequence(name: Name) -> bool:
    key, label = name_key(name.text), name_key(name.term.label)
    if _NOT_A_SEQUENCE.fullmatch(key) or _NOT_A_SEQUENCE.fullmatch(label):
        return False
    # "Missense" and "isoform" are synonyms of missense_variant and alternate_sequence_site only in a database.
    return not label.endswith(("variant", "site")) or key == label or not (name.text.isalpha() and name.text.islower())


def _trust_words(text: str, name: Name) -> Trust:
    if text.isupper() and len(text) <= 6 and name.text[1:].islower():
        return Trust.NONE
    if _EVERYDAY.intersection((name_key(name.text), name_key(text), *singulars(text))):
        return Trust.NONE
    if not name.text.isalpha():
        return Trust.NONE if is_english(text) and name.term.kind is Kind.GENE else Trust.SURE
    if not is_english(name.text) and not is_english(text):
        return Trust.SURE
    if name.term.kind is Kind.GENE and not _PROTEIN_WORD.search(name.text):
        return Trust.DOUBTFUL if text.istitle() else Trust.NONE
    # One word as a synonym is often shorthand among specialists: "horn", "finger", "upstream".
    shorthand = name.rank is not Rank.PREFERRED and (len(text) < 4 or name.term.kind in (Kind.ANATOMY, Kind.SEQUENCE))
    return Trust.NONE if shorthand else Trust.SURE


def _trust_symbol(text: str, name: Name) -> Trust:
    letters = _letters(name.text)
    if not same_case(text, name.text):
        return Trust.SURE if len(letters) > 3 and not is_english(text) else Trust.NONE
    if len(letters) < 2 or (text.islower() and is_english(text)):
        return Trust.NONE
    longest_doubtful = 2 if name.term.kind in (Kind.COMPUTING, Kind.OTHER) else 3
    return Trust.SURE if name.rank is Rank.PREFERRED or len(letters) > longest_doubtful else Trust.DOUBTFUL


def _trust_gene_symbol(text: str, name: Name) -> Trust:
    exact, preferred = same_case(text, name.text), name.rank is Rank.PREFERRED
    if _NAMED_BY_MASS.fullmatch(text):
        return Trust.SURE if exact else Trust.NONE
    stem, length = _STEM_END.split(text)[0], len(_letters(text).removesuffix("s"))
    if length < 3 or len(stem) < 2 or _NOT_A_GENE.fullmatch(text) or text.removesuffix("s") in _LABORATORY:
        return Trust.NONE
    if _GREEK_LETTER.search(text, 2):
        spaced = " " in text and " " not in name.text
        return Trust.SURE if not stem.islower() and (stem.isupper() or not spaced) else Trust.NONE
    # Other species reuse the old symbols of human genes for unrelated ones: yeast's Gal4 is not galectin 4.
    if not exact and not preferred:
        return Trust.NONE
    if not text.isalpha():
        odd_case = not exact and (stem.lower() in _NUMBERED_THINGS or (length < 5 and not text.istitle()))
        short = len(stem) < 3 and length < (4 if preferred else 5) and stem not in ("CD", "IL")
        return Trust.DOUBTFUL if odd_case or short else Trust.SURE
    if is_english(text):
        return Trust.NONE if text.islower() else Trust.DOUBTFUL
    return Trust.SURE if preferred and length > 3 and not text.islower() else Trust.DOUBTFUL


def _is_symbol(name: Name) -> bool:
    """A symbol, such as NF-kappa B or Lats2, has no word in it."""
    words = [word for word in PIECE.findall(name.text) if word.isalpha() and word not in GREEK.values()]
    if name.term.kind is Kind.GENE:
        return not any(word[1:].islower() and len(word) > 4 and not _GREEK_LETTER.search(word, 2) for word in words)
    return not any(word[1:].islower() and len(word) > 2 for word in words)


def _letters(text: str) -> str:
    return "".join(GREEK.get(character, character) for character in text if character.isalnum())


def _breaks_agree(text: str, name: str) -> bool:
    """Text may have a space only where the name has a break, or beside a Greek letter: "Fig 4" is not FIG4."""
    words = text.split()
    if len(words) == 1:
        return True
    pieces = PIECE.findall(name)
    breaks = {key_of(pieces[:count]) for count in range(1, len(pieces))}
    return all(
        name_key(" ".join(words[:count])) in breaks
        or _GREEK_LETTER.match(words[count])
        or _GREEK_LETTER.search(words[count - 1])
        for count in range(1, len(words))
    )


@cache
def _english_words() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("english-words.txt").read_text(encoding="ascii").split())
