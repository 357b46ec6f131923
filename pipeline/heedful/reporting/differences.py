"""How far each method is from the one that it should beat, on the same examples."""

from collections.abc import Iterator, Sequence
from math import isfinite, nan

import pandas as pd

from heedful.reporting.cells import grid, only
from heedful.reporting.paired import shared_difference
from heedful.reporting.stored import Stored
from heedful.reporting.tables import Table

_ATTRIBUTION = ["precision_at_1", "precision_at_1_persona"]
_FOCUS = ["perplexity", "swap_accuracy", "rouge1", "rougeL", "bertscore", "highlight_recall"]
_HARDENING = [
    metric + suffix
    for metric in ("accuracy_all", "omega_max", "p_c")
    for suffix in ("", "_cue_free")
]

# A row's label, the figures to draw on, and the methods of its first and second term.
Comparison = tuple[str, pd.DataFrame, str, str]


def difference_tables(stored: Stored) -> Iterator[Table]:
    figures = stored.figures
    test = figures[figures.split == "test"]
    vectors = [*stored.params.get("focus", {}).get("vectors", {})]
    for task, rows in only(test, _ATTRIBUTION).groupby("dataset", sort=False):
        pairs = [(each, "loo") for each in rows.method.unique() if each != "loo"]
        title = f"Attribution: paired differences, {task} (test)"
        yield from _table(stored, f"attribution-{task}", "Focus control", title, _of(rows, pairs))
    for task, rows in only(test, _FOCUS).groupby("dataset", sort=False):
        others = [each for each in rows.method.unique() if each not in vectors]
        pairs = [(own, each) for at, own in enumerate(vectors) for each in others + vectors[:at]]
        title = f"Focus control: paired differences, {task} (test)"
        yield from _table(stored, f"focus-{task}", "Focus control", title, _of(rows, pairs))
    audits = only(figures, _HARDENING)
    for model, rows in audits.groupby("model", sort=False):
        methods = [each for each in rows.method.unique() if each != "original"]
        base = "control" if "control" in methods else "original"
        pairs = [(each, "original" if each == base else base) for each in methods]
        comparisons = [
            each
            for dataset, some in rows.groupby("dataset", sort=False)
            for each in _of(some, pairs, f"{dataset}: ")
        ]
        title = f"Hardening: paired differences, {model}"
        yield from _table(stored, f"hardening-{model}", "Hardening", title, comparisons)


def _of(rows: pd.DataFrame, pairs: Sequence[tuple[str, str]], prefix: str = "") -> list[Comparison]:
    return [(f"{prefix}{first} minus {second}", rows, first, second) for first, second in pairs]


def _table(
    stored: Stored, name: str, section: str, title: str, comparisons: Sequence[Comparison]
) -> Iterator[Table]:
    """Nothing, if no comparison has scores on both sides."""
    found = []
    for label, rows, first, second in comparisons:
        seconds = {each.metric: each for each in rows[rows.method == second].itertuples()}
        for one in rows[(rows.method == first) & rows.metric.isin(seconds)].itertuples():
            if gap := shared_difference(stored.of(one), stored.of(seconds[one.metric])):
                low, high = gap.interval() if isfinite(gap.error) else (nan, nan)
                found.append((label, one.metric, gap.value, low, high, gap.groups))
    if not found:
        return
    data = pd.DataFrame(found, columns=["comparison", "metric", "value", "low", "high", "n"])
    caption = (
        f"{stored.origin} Brackets hold 95% intervals from a bootstrap over the n inputs that both"
        " methods were scored on. They are not corrected for their number."
    )
    cells = grid(data.round(6), "comparison", "metric", with_n=True)
    numbers = data.round(6).assign(preset=stored.preset)
    yield Table(f"differences-{name}", section, title, caption, cells, numbers)
