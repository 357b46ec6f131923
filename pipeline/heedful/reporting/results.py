"""The results table: one figure a row."""

from typing import BinaryIO

import pandas as pd

from heedful.reporting.intervals import metric_estimate

KEYS = ["table", "dataset", "split", "model", "method", "metric"]
_FIGURES = ["value", "low", "high"]
_DIGITS = 6  # enough to recover a count from its share


def results_table(scores: pd.DataFrame) -> pd.DataFrame:
    """The columns are `KEYS`, then `value`, `low`, `high` and `n`."""
    by_figure = scores.groupby(KEYS, sort=False)
    results = pd.DataFrame(
        dict(zip(KEYS, keys, strict=True)) | vars(metric_estimate(keys[-1], rows))
        for keys, rows in by_figure
    ).astype(dict.fromkeys(_FIGURES, float))
    return results.round(_DIGITS)


def read_results(file: BinaryIO) -> pd.DataFrame:
    """A name such as `null` or `2024` stays a name."""
    missing = {figure: [""] for figure in _FIGURES}
    return pd.read_csv(
        file, dtype=dict.fromkeys(KEYS, str), keep_default_na=False, na_values=missing
    )
