"""Rows of the results table, laid out for reading."""

from typing import Any

import pandas as pd

from heedful.reporting.intervals import interval_text


def subjects(rows: pd.DataFrame) -> pd.Series:
    """A name for each row's classifier: the model's, and how it was hardened."""
    return rows.model.where(rows.method == "original", rows.model + " + " + rows.method)


def only(rows: pd.DataFrame, metrics: list[str]) -> pd.DataFrame:
    """The rows of these metrics, in their order."""
    return pd.concat([rows[:0], *(rows[rows.metric == metric] for metric in metrics)])


def span(counts: pd.Series) -> str:
    return str(counts.min()) if counts.nunique() == 1 else f"{counts.min()} to {counts.max()}"


def grid(rows: pd.DataFrame, index: str, columns: str, *, with_n: bool = False) -> pd.DataFrame:
    """Figures with their intervals as text, with rows and columns in the order they come in."""
    cells = rows.assign(cell=[_cell(row, with_n) for row in rows.itertuples()])
    table = cells.pivot(index=index, columns=columns, values="cell")
    ordered = table.loc[rows[index].unique(), rows[columns].unique()]
    return ordered.fillna("").rename_axis(index=None, columns=None)


def left_out(results: pd.DataFrame, dataset: str) -> pd.Series:
    """For each of the `subjects`, how many of the data set's pairs were left out."""
    rows = results[(results.metric == "left_out") & (results.dataset == dataset)]
    counts = [f"{round(row.value * row.n)} of {row.n}" for row in rows.itertuples()]
    return pd.Series(counts, index=subjects(rows))


def _cell(row: Any, with_n: bool) -> str:
    digits = 2 if row.metric.startswith("perplexity") else 3
    text = interval_text(row.value, row.low, row.high, digits)
    if not pd.isna(spread := getattr(row, "seed_sd", None)):
        text += f" ±{spread:.{digits}f}"
    return text + (f" n={row.n}" if with_n and not pd.isna(row.value) else "")
