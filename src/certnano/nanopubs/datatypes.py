"""Whether a literal's text is a value of its XSD datatype."""

import calendar
import re

from certnano.nanopubs.terms import XSD, Literal

_ZONE = r"(Z|[+-](0\d|1[0-3]):[0-5]\d|[+-]14:00)?"
_YEAR = r"(?P<year>-?([1-9]\d{3,8}|0\d{3}))"
_DATE = _YEAR + r"-(?P<month>0[1-9]|1[0-2])-(?P<day>0[1-9]|[12]\d|3[01])"
_TIME = r"(([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?|24:00:00(\.0+)?)"
_DECIMAL = r"[+-]?(\d+(\.\d*)?|\.\d+)"
_FLOAT = _DECIMAL + r"([eE][+-]?\d+)?|[+-]?INF|NaN"
_FORMS = {
    XSD[name]: re.compile(form, re.ASCII)
    for name, form in {
        "boolean": r"true|false|0|1",
        "date": _DATE + _ZONE,
        "dateTime": _DATE + "T" + _TIME + _ZONE,
        "decimal": _DECIMAL,
        "double": _FLOAT,
        "float": _FLOAT,
        "gYear": _YEAR + _ZONE,
        "int": r"[+-]?\d+",
        "integer": r"[+-]?\d+",
        "long": r"[+-]?\d+",
        "nonNegativeInteger": r"\+?\d+|-0+",
        "positiveInteger": r"\+?0*[1-9]\d*",
        "time": _TIME + _ZONE,
    }.items()
}


def well_typed(literal: Literal) -> bool:
    """True also for datatypes that are not known here."""
    form = _FORMS.get(literal.datatype)
    if form is None:
        return True
    match = form.fullmatch(literal.text)
    if match and "day" in form.groupindex:
        return int(match["day"]) <= calendar.monthrange(2000 + int(match["year"]) % 400, int(match["month"]))[1]
    return match is not None
