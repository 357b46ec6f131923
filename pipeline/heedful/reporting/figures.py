"""Figures."""

import math
from collections.abc import Iterator

import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure

from heedful.reporting.analyses import curves, dial
from heedful.reporting.stored import Stored

_FEW = 5  # a point from fewer examples is drawn faint, and joins no line
_COLUMNS = 3
_MARKERS = "osD^v"


def figures(stored: Stored) -> Iterator[tuple[str, Figure]]:
    """Each under the name of the table that has its numbers."""
    results, drawn = stored.results, {}
    ranked = results.query("split == 'test' and metric == 'precision_at_1'")
    for task, rows in ranked.groupby("dataset", sort=False):
        drawn[f"attribution-{task}"] = draw_ranking(rows, "top-1 precision")
    if not (points := dial(results)).empty:
        ordered = points.assign(dataset=points.dataset + ": " + points.metric)
        ordered = ordered.sort_values("x", key=pd.to_numeric, kind="stable")
        drawn["dial"] = draw_curves(ordered, "strength, or offset", "", one_scale=False)
    for analysis, points in curves(results):
        drawn[analysis.metric] = draw_curves(points, analysis.x, analysis.y)
    for name, figure in drawn.items():
        source = f"preset {stored.preset}; 95% intervals"
        figure.suptitle(
            source, x=0.99, ha="right", fontsize="small", color="grey", parse_math=False
        )
        yield name, figure


def draw_ranking(rows: pd.DataFrame, label: str) -> Figure:
    figure = Figure((6.6, 0.28 * len(rows) + 1.1), layout="constrained")
    panel = figure.subplots()
    panel.barh(rows.method, rows.value, color="lightsteelblue")
    panel.hlines(rows.method, rows.low, rows.high, color="black", linewidth=1.2)
    panel.set(xlabel=f"{label}, n = {rows.n.max()}", xlim=(0, 1))
    panel.invert_yaxis()
    panel.spines[["top", "right"]].set_visible(False)
    return figure


def draw_curves(points: pd.DataFrame, x_label: str, y_label: str, one_scale: bool = True) -> Figure:
    """A panel for each data set, with a line and its intervals for each `subject`.

    The values of `x` are names, and are spaced evenly in the order they come in.
    """
    datasets, names = (list(points.sort_index()[key].unique()) for key in ("dataset", "subject"))
    places = {x: at for at, x in enumerate(points.x.unique())}
    columns = min(_COLUMNS, len(datasets))
    rows = math.ceil(len(datasets) / columns)
    figure = Figure((4 * columns + 2.6, 2.8 * rows + 0.6), layout="constrained")
    panels = figure.subplots(rows, columns, sharey=one_scale, squeeze=False).ravel()
    lines = {}
    for panel, dataset in zip(panels, datasets, strict=False):
        for name, line in points[points.dataset == dataset].groupby("subject"):
            index = names.index(name)
            # Lines are nudged apart, so that their intervals do not hide each other.
            xs = line.x.map(places) + 0.4 * ((index + 0.5) / len(names) - 0.5)
            style = {"color": colormaps["tab10"](index % 10), "linewidth": 1.2}
            panel.vlines(xs, line.low, line.high, alpha=0.45, **style)
            marker = _MARKERS[index % len(_MARKERS)] if index < 10 else "x"
            style |= {"marker": marker, "markersize": 4}
            panel.plot(xs, line.value, linestyle="", alpha=0.3, **style)
            (lines[name],) = panel.plot(xs, line.value.where(line.n >= _FEW), **style)
        panel.set_xticks(list(places.values()), list(places))
        panel.set_title(dataset, fontsize="medium")
        panel.spines[["top", "right"]].set_visible(False)
    for panel in panels[len(datasets) :]:
        panel.remove()
    figure.supxlabel(x_label, fontsize="medium")
    figure.supylabel(y_label, fontsize="medium")
    figure.legend([lines[name] for name in names], names, loc="outside right center", frameon=False)
    return figure
