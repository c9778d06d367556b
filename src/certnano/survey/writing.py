"""The output folder of a study: ``results.json``, tables, plots, and one page that gathers them."""

import base64
import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import jinja2
import msgspec

from certnano.atomic import replacing
from certnano.cells import spreadsheet_cell
from certnano.errors import OutputError
from certnano.survey import plots, tables
from certnano.survey.analysis import Results

PAGE = "survey.html"


def write_results(results: Results, folder: Path) -> list[Path]:
    """Write every file and return their paths. Other files in the folder are left alone."""
    slugs = _slugs(results)
    with plots.style():
        images = dict(_plots(results, slugs))
    labelled = {f"labels-{slugs[survey.name]}": tables.labels(results, survey) for survey in results.surveys}
    files = {f"{name}.csv": _csv(rows) for name, rows in (tables.tables(results) | labelled).items() if rows}
    files |= {f"{name}.png": image for name, image in images.items()}
    files["results.json"] = msgspec.json.format(msgspec.json.encode(results), indent=1) + b"\n"
    files[PAGE] = _page(results, slugs, images, sorted(files)).encode()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            with replacing(folder / name) as file:
                file.write(content)
    except OSError as error:
        raise OutputError(f"cannot write to {folder}: {error.strerror}; choose another folder with --out") from None
    return [folder / name for name in files]


def _slugs(results: Results) -> dict[str, str]:
    """A different, safe piece of a file name for each survey."""
    names = [survey.name for survey in results.surveys]
    slugs = [re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40] for name in names]
    if not all(slugs) or len(set(slugs)) < len(slugs):
        slugs = [str(number) for number in range(1, len(names) + 1)]
    return dict(zip(names, slugs, strict=True))


def _plots(results: Results, slugs: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    yield "correlations", plots.correlation_map(results.spearman)
    for survey in results.surveys:
        slug = slugs[survey.name]
        if survey.clustering.votes:
            yield f"votes-{slug}", plots.votes(survey.clustering)
        if survey.components:
            yield f"scree-{slug}", plots.scree(survey.components)
            yield f"components-{slug}", plots.biplot(survey.components, survey.clustering)


def _csv(rows: list[tables.Row]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows(map(spreadsheet_cell, row.values()) for row in rows)
    return text.getvalue().encode()


def _page(results: Results, slugs: dict[str, str], images: dict[str, bytes], files: list[str]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("certnano.survey", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["figure"] = lambda value, form=".3f": "–" if value is None else format(value, f"z{form}")
    return environment.get_template("page.html").render(
        results=results,
        slugs=slugs,
        images={name: base64.b64encode(image).decode() for name, image in images.items()},
        files=files,
        bands=tables.bands,
        component_rows=tables.component_rows,
    )
