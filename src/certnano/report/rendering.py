"""Fill the templates in ``page/``, and write the result whole or not at all."""

import base64
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from certnano import __version__
from certnano.atomic import replacing
from certnano.drift import ERROR_RATES
from certnano.model.certainty import Category
from certnano.model.drift import Candidate, Link, Verdict
from certnano.model.paper import SectionKind
from certnano.report import passages, timelines
from certnano.report.contents import Contents

MAX_SKIPPED = 200
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class _Wording:
    name: str
    sign: str
    meaning: str


_CATEGORIES = {Category.A: "High certainty", Category.B: "Medium certainty", Category.C: "Low certainty"}
_VERDICTS = {
    Verdict.ESCALATED: _Wording(
        "Escalated", "▲", "Clearly more certain than every close statement found in the cited paper."
    ),
    Verdict.SOFTENED: _Wording("Softened", "▼", "Clearly less certain than every one."),
    Verdict.PRESERVED: _Wording(
        "Preserved", "=", "Matched, and neither. It does not show that a citation is accurate."
    ),
    Verdict.UNALIGNED: _Wording(
        "Unaligned", "○", "No statement matches well enough, or the citation is of a method or of data. No judgement."
    ),
}


def write_page(template: str, path: Path, contents: Contents, **values: object) -> None:
    """Render a template to ``path``. A failure leaves any earlier page as it was."""
    cited_from = {link.citing.section for best in contents.links.values() for link in best.ranked()}
    page = (
        _environment()
        .get_template(template)
        .render(
            contents=contents,
            citing_sections=[kind for kind in SectionKind if kind in cited_from],
            rates=ERROR_RATES,
            **values,
        )
    )
    with replacing(path) as file:
        file.write(_UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", page).encode())


def _alternatives(link: Link) -> list[Candidate]:
    """What else the verdict was weighed against: every other candidate for a flag, else the nearest."""
    others = [each for each in link.candidates if not link.cited or each.quote.claim != link.cited.claim]
    return others if link.verdict in (Verdict.ESCALATED, Verdict.SOFTENED) else others[:2]


def _share(part: int, whole: int, of: str = "") -> str:
    if not whole:
        return ""
    percent = 100 * part / whole
    figure = "under 0.1%" if 0 < percent < 0.1 else f"{percent:.{int(0 < percent < 10 or 99 < percent < 100)}f}%"
    return f"{figure} of {of}" if of else figure


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("certnano.report", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style, script = ((files("certnano.report") / "page" / name).read_text("utf-8") for name in ("page.css", "page.js"))
    environment.globals.update(
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=__version__,
        runs=passages.runs,
        alternatives=_alternatives,
        edge=timelines.edge,
        CATEGORIES=_CATEGORIES,
        VERDICTS=_VERDICTS,
        LANES=timelines.LANES,
        WIDTH=timelines.WIDTH,
        MAX_SKIPPED=MAX_SKIPPED,
    )
    environment.filters.update(
        number="{:,}".format,
        counted=lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}",
        words=lambda name: name.replace("_", " "),
        file_name=lambda name: Path(name).name,
        share=_share,
        clip=passages.clip,
    )
    return environment
