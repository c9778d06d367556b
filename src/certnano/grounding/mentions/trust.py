"""How far a piece of text can be trusted to mean a name that has the same key."""

import re
from enum import IntEnum
from functools import cache
from importlib.resources import files

from certnano.grounding.spelling import GREEK, PIECE, fold, name_key, word_set
from certnano.grounding.vocabulary.terms import Kind, Name, Rank


class Trust(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    """Only if the paper defines it, or somewhere treats it as a gene."""
    SURE = 2


_GREEK_NAME = re.compile("|".join(sorted(GREEK.values(), key=len, reverse=True)))
_RESIDUE = re.compile(r"(Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)\W?\d+")
_NAMED_BY_MASS = re.compile(r"p\d{2,3}")
# Ontologies give these words a narrow sense, and papers mostly use them in their everyday one.
_EVERYDAY = word_set(
    """accurate alias application area assembly atom attribute axis band base basis body border branch bridge cap
    capped centre center circular class clip clone cluster coil collection column complete complex component conflict
    consensus conserved context core cover crown design direct double edge element end engineered entity external face
    feature field flag flanked fold foot foreign forward fragment free function fusion gap group hand head homologous
    independent insert internal intermediate inversion invalid joint junction label layer lead learning light line
    linear link location loop margin marker mass match matrix medium mixture model modified molecule motif natural
    network node novel null order organization orphan overlapping part patch path peak phase plate point pore position
    probe process product quality range rare read reagent reference region rescue reverse ring role root row scale
    score section segment set shape sheet signal silenced single site source space spot stage standard state status
    step structure surface system tag target test transgenic tube turn type unit validated value wall zone"""
)
_LABORATORY = word_set(
    """ANOVA BSA CCD DAPI DMEM DMSO DTT EDTA EGTA ELISA FACS FBS FCS FISH FITC FLAG FRAP FRET GFP HEPES HPLC MEF NMR
    PAGE PBS PCR PDB RFP RMSD SDS SEM TBS TEM TIRF YFP"""
)


def is_english(word: str) -> bool:
    return word.lower() in _english_words()


def same_case(text: str, name: str) -> bool:
    return _letters(text) in (_letters(name), _letters(name) + "s")


def trust(text: str, name: Name) -> Trust:
    if not _breaks_agree(text, name.text):
        return Trust.NONE
    if name.term.kind is Kind.MICRORNA:
        return Trust.SURE
    if _is_symbol(name):
        return _trust_gene_symbol(text, name) if name.term.kind is Kind.GENE else _trust_symbol(text, name)
    if text.isupper() and len(text) <= 6:
        return Trust.NONE
    if name.text.istitle() and is_english(name.text) and text.islower() and name.term.kind is not Kind.ROLE:
        return Trust.DOUBTFUL if name.term.kind is Kind.COMPUTING else _trust_word(text, name)
    return _trust_word(text, name)


def _trust_word(text: str, name: Name) -> Trust:
    if fold(name.text) in _EVERYDAY or fold(text) in _EVERYDAY:
        return Trust.NONE
    if is_english(text) and (len(text) < 3 or (name.rank is not Rank.PREFERRED and len(text) < 4)):
        return Trust.NONE
    return Trust.SURE


def _trust_symbol(text: str, name: Name) -> Trust:
    letters = _letters(name.text)
    if not same_case(text, name.text):
        return Trust.SURE if len(letters) > 3 and not is_english(text) else Trust.NONE
    if len(letters) < 2 or (text.islower() and is_english(text)):
        return Trust.NONE
    return Trust.SURE if name.rank is Rank.PREFERRED or len(letters) > 3 else Trust.DOUBTFUL


def _trust_gene_symbol(text: str, name: Name) -> Trust:
    exact = same_case(text, name.text)
    if _NAMED_BY_MASS.fullmatch(text):
        return Trust.SURE if exact else Trust.NONE
    if len(_letters(text).removesuffix("s")) < 3 or _RESIDUE.fullmatch(text) or text.removesuffix("s") in _LABORATORY:
        return Trust.NONE
    if _GREEK_NAME.search(name_key(text), 2) and not text.islower() and not text.isupper():
        return Trust.SURE
    stem = re.split(r"[\W\d]", text)[0]
    # Other species reuse the old symbols of human genes for unrelated ones: yeast's Gal4 is not galectin 4.
    if len(stem) < 2 or (not exact and name.rank is not Rank.PREFERRED):
        return Trust.NONE
    if stem != text:
        return Trust.DOUBTFUL if not exact and is_english(stem) else Trust.SURE
    if is_english(text):
        return Trust.NONE if text.islower() else Trust.DOUBTFUL
    return Trust.SURE if name.rank is Rank.PREFERRED and len(text) > 3 and not text.islower() else Trust.DOUBTFUL


def _is_symbol(name: Name) -> bool:
    """A symbol, such as NF-kappa B or Lats2, has no word in it."""
    words = [word for word in PIECE.findall(name.text) if word.isalpha() and word not in GREEK.values()]
    if name.term.kind is Kind.GENE:
        return not any(word[1:].islower() and len(word) > 4 and not _GREEK_NAME.search(word, 2) for word in words)
    return not any(word[1:].islower() and len(word) > 2 for word in words)


def _letters(text: str) -> str:
    return "".join(GREEK.get(character, character) for character in text if character.isalnum())


def _breaks_agree(text: str, name: str) -> bool:
    """Text may have a space only where the name has a break or before a Greek letter: "Fig 4" is not FIG4."""
    words = text.split()
    if len(words) == 1:
        return True
    pieces = PIECE.findall(name)
    breaks = {name_key(" ".join(pieces[:count])) for count in range(1, len(pieces))}
    return all(
        name_key(" ".join(words[:count])) in breaks or _GREEK_NAME.fullmatch(name_key(words[count]).rstrip("123456789"))
        for count in range(1, len(words))
    )


@cache
def _english_words() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("english-words.txt").read_text(encoding="ascii").split())
