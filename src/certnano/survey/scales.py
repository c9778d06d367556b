"""The order of a survey's categories, and their place among A, B and C."""

import re
from collections.abc import Sequence

from certnano.errors import InputError
from certnano.model.certainty import Category

_LEVELS = {
    **dict.fromkeys(("very high", "highest"), 0),
    **dict.fromkeys(("high", "certain"), 1),
    **dict.fromkeys(("medium high", "relatively high", "moderately high"), 2),
    **dict.fromkeys(("medium", "moderate", "middle"), 3),
    **dict.fromkeys(("medium low", "relatively low", "moderately low"), 4),
    **dict.fromkeys(("low", "uncertain"), 5),
    **dict.fromkeys(("very low", "lowest"), 6),
}
_NUMBER = re.compile(r"[+-]?\d{1,6}(?:[.,]\d{1,2})?")


def key(name: str) -> str:
    """Names that differ only in letter case or spacing are the same name, and so are 1 and 1.0."""
    value = number(name)
    return " ".join(name.casefold().split()) if value is None else f"{value:g}"


def number(name: str) -> float | None:
    return float(name.replace(",", ".")) if _NUMBER.fullmatch(name) else None


def natural_order(categories: Sequence[str]) -> list[str] | None:
    """Most certain first, if the names show it: 1, 2, 3 as in the certainty paper; A, B, C; or high to low."""
    keys = [re.sub(r"[-_ ]+", " ", key(name)).removeprefix("category ") for name in categories]
    by_number = [number(name) for name in categories]
    by_letter = [float(ord(name)) if len(name) == 1 and "a" <= name <= "g" else None for name in keys]
    for ranks in (by_number, [number(name) for name in keys], by_letter, [_LEVELS.get(name) for name in keys]):
        known = [float(rank) for rank in ranks if rank is not None]
        if len(set(known)) == len(categories):
            return [name for _, name in sorted(zip(known, categories, strict=True))]
    return None


def parse_scales(options: Sequence[str]) -> dict[str, list[str]]:
    """Read each ``SURVEY=FIRST,SECOND,...``. Without ``SURVEY=``, a scale is for all surveys, under the key ``""``."""
    scales = {}
    for option in options:
        survey, _, listed = option.rpartition("=")
        names = [name.strip() for name in listed.split(",")]
        if len(names) < 2 or not all(names) or len({key(name) for name in names}) < len(names):
            raise InputError(f"--categories {option!r} must list two or more different names, such as S1=High,Mid,Low")
        scales[key(survey)] = names
    return scales


def as_category(position: int, of: int) -> Category:
    """The top of a scale is A, its lower half is C, and what lies between is B, as the paper's surveys correlate."""
    return Category.A if position == 0 else Category.C if 2 * position >= of else Category.B
