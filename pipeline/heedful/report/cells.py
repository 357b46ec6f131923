"""Rows of the results table, laid out for reading."""

from typing import Any

import pandas as pd

from heedful.report.intervals import interval_text


def subjects(rows: pd.DataFrame) -> pd.Series:
    """A name for each row's classifier: the model's, and how it was hardened."""
    return rows.model.where(rows.method == "original", rows.model + " + " + rows.method)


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
    text = interval_text(row.value, row.low, row.high, 2 if row.metric == "perplexity" else 3)
    return text + (f" n={row.n}" if with_n and not pd.isna(row.value) else "")
