"""Plots like Figures 3, 4 and 5 of the certainty paper, as PNG images."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy.cluster import hierarchy

from certnano.survey.clusters import Clustering
from certnano.survey.components import Components
from certnano.survey.correlation import Correlations

# Okabe and Ito's colours, which colour-blind readers can tell apart. The markers differ as well.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7f7f7f", "#000000")
_MARKERS = "os^DvP*X"
_MOST_ANNOTATED = 16
_MOST_NAMED = 60
_LONGEST_NAME = 28


@contextmanager
def style() -> Iterator[None]:
    """Users' names are never read as TeX, and a letter that the font lacks is no reason for a warning."""
    settings = {"text.parse_math": False, "font.size": 9, "axes.spines.top": False, "axes.spines.right": False}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        yield


def correlation_map(correlations: Correlations) -> bytes:
    size = len(correlations.order)
    order = [correlations.categories.index(name) for name in correlations.order]
    matrix = np.array(correlations.matrix, dtype=float)[np.ix_(order, order)]
    side = min(3.5 + 0.42 * size, 16)
    figure = Figure(figsize=(side + 1, side), layout="constrained")
    tree, cells = figure.subplots(2, 1, height_ratios=(1, 6))
    hierarchy.dendrogram(np.array(correlations.linkage), ax=tree, no_labels=True, link_color_func=lambda _: "#444444")
    tree.set_axis_off()
    image = cells.imshow(matrix, cmap="RdBu_r", vmin=-1, vmax=1, aspect="auto")
    names = list(map(_short, correlations.order))
    cells.set_xticks(range(size), names, rotation=45, ha="right")
    cells.set_yticks(range(size), names)
    if size <= _MOST_ANNOTATED:
        for (row, column), rho in np.ndenumerate(matrix):
            text = "–" if np.isnan(rho) else f"{rho:.2f}"
            cells.text(column, row, text, ha="center", va="center", color="white" if abs(rho) > 0.6 else "black")
    figure.colorbar(image, ax=cells, label="Spearman's rho")
    return _png(figure)


def votes(clustering: Clustering) -> bytes:
    figure = Figure(figsize=(4.4, 3), layout="constrained")
    axes = figure.subplots()
    ks = range(2, max(k for vote in clustering.votes for k in vote.scores) + 1)
    colours = [_COLOURS[0] if k == clustering.chosen_k else "#b0b7bf" for k in ks]
    axes.bar(ks, [clustering.tally.get(k, 0) for k in ks], color=colours)
    axes.set(xlabel="number of clusters", ylabel="indices that propose it", xticks=ks)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return _png(figure)


def scree(components: Components) -> bytes:
    figure = Figure(figsize=(4.4, 3), layout="constrained")
    axes = figure.subplots()
    numbers = range(1, len(components.variances) + 1)
    axes.plot(numbers, components.variances, "o-", color=_COLOURS[0], label="observed")
    axes.plot(numbers, components.chance_percentile, "s--", color=_COLOURS[1], label="chance, 95th percentile")
    axes.set(xlabel="component", ylabel="variance", xticks=numbers)
    axes.legend(frameon=False)
    return _png(figure)


def biplot(components: Components, clustering: Clustering) -> bytes:
    figure = Figure(figsize=(7.5, 5), layout="constrained")
    axes = figure.subplots()
    points, members = np.array(components.scores)[:, :2], np.array(list(clustering.members.values()))
    few = len(points) <= _MOST_NAMED
    for index in range(clustering.k):
        x, y = points[members == index + 1].T
        axes.scatter(x, y, 36 if few else 8, _COLOURS[index], marker=_MARKERS[index], label=f"cluster {index + 1}")
    if few and all(len(name) < 6 for name in clustering.members):
        for name, point in zip(clustering.members, points, strict=True):
            axes.annotate(name, point, xytext=(4, 3), textcoords="offset points", fontsize=7, color="#555555")
    for category, loadings in components.loadings.items():
        x, y = np.array(loadings[:2]) * np.abs(points).max(axis=0)
        axes.annotate("", (x, y), (0, 0), arrowprops={"arrowstyle": "->", "color": "#b2182b"})
        axes.text(x * 1.07, y * 1.07, _short(category), color="#b2182b", ha="center", va="center")
    first, second = components.proportions[:2]
    axes.set(xlabel=f"component 1 ({first:.0%})", ylabel=f"component 2 ({second:.0%})")
    axes.margins(0.1)
    figure.legend(loc="outside right upper", frameon=False)
    return _png(figure)


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=130, metadata={"Software": None})
    return buffer.getvalue()
