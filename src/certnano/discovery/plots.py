"""The figures of James et al.: keywords by coefficient, and certainty aspects by criterion."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from certnano.atomic import replacing
from certnano.errors import InputError, require_extra

if TYPE_CHECKING:
    from certnano.discovery.aspects import AspectContrast
    from certnano.discovery.keywords import Keyword

_SUFFIXES = (".png", ".svg", ".pdf")
_HIGH, _LOW = "#2166ac", "#b2182b"
_BARS = 30


def check_plot(path: Path) -> None:
    require_extra("gritlm", "matplotlib", purpose="Plotting")
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"cannot plot to {path}; give a name that ends in {', '.join(_SUFFIXES)}")


def plot_keywords(keywords: Sequence["Keyword"], path: Path) -> None:
    figure = _figure(10, 8)
    for axes, (rigour, colour) in zip(figure.subplots(1, 2), (("high", _HIGH), ("low", _LOW)), strict=True):
        shown = [keyword for keyword in keywords if keyword.rigour == rigour][:_BARS][::-1]
        fills = [colour if keyword.significant else "white" for keyword in shown]
        axes.barh(range(len(shown)), [keyword.coefficient for keyword in shown], color=fills, edgecolor=colour)
        axes.set_yticks(range(len(shown)), [keyword.keyword for keyword in shown])
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set(title=f"Commoner in papers of {rigour} rigour", xlabel="Logistic coefficient")
    figure.suptitle("Keywords in order of mutual information. Hollow bars do no better than shuffled labels.")
    _save(figure, path)


def plot_aspects(contrasts: Sequence["AspectContrast"], path: Path) -> None:
    criteria = list(dict.fromkeys(contrast.criterion for contrast in contrasts))
    aspects = list(dict.fromkeys(contrast.aspect for contrast in contrasts))
    limit = max(1.0, *(abs(contrast.difference) for contrast in contrasts))
    figure = _figure(12, 2.5 + 0.35 * len(criteria))
    panels = figure.subplots(1, 2, sharey=True)
    for axes, certain in zip(panels, (True, False), strict=True):
        cells = [contrast for contrast in contrasts if contrast.certain == certain]
        grid = np.reshape([cell.difference for cell in cells], (len(criteria), len(aspects)))
        image = axes.imshow(grid, cmap="RdBu", vmin=-limit, vmax=limit, aspect="auto")
        for index, cell in enumerate(cells):
            row, column = divmod(index, len(aspects))
            colour = "white" if abs(cell.difference) > 0.6 * limit else "black"
            axes.text(
                column, row, f"{cell.difference:.1f}{'*' * cell.significant}", ha="center", va="center", color=colour
            )
        axes.set_xticks(range(len(aspects)), aspects, rotation=30)
        axes.set_yticks(range(len(criteria)), criteria, parse_math=False)
        axes.set_title("Certain" if certain else "Uncertain")
    figure.colorbar(image, ax=panels, label="High minus low rigour, % of sentences")
    figure.suptitle("Certainty aspects by criterion. Only a starred cell does better than shuffled labels.")
    _save(figure, path)


def _figure(width: float, height: float) -> Any:
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def _save(figure: Any, path: Path) -> None:
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=120)
