"""The results table: one figure a row."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from heedful.report.intervals import metric_estimate
from heedful.sources.scores import Score

KEYS = ["table", "dataset", "split", "model", "method", "metric"]
_FIGURES = ["value", "low", "high"]
_DIGITS = 6  # enough to recover a count from its share


def results_table(scores: Iterable[Score]) -> pd.DataFrame:
    """The columns are `KEYS`, then `value`, `low`, `high` and `n`."""
    by_figure = pd.DataFrame(map(vars, scores)).groupby(KEYS, sort=False)
    results = pd.DataFrame(
        dict(zip(KEYS, keys, strict=True)) | vars(metric_estimate(keys[-1], rows))
        for keys, rows in by_figure
    ).astype(dict.fromkeys(_FIGURES, float))
    return results.round(_DIGITS)


def read_results(path: Path) -> pd.DataFrame:
    """A name such as `null` or `2024` stays a name."""
    missing = {figure: [""] for figure in _FIGURES}
    return pd.read_csv(
        path, dtype=dict.fromkeys(KEYS, str), keep_default_na=False, na_values=missing
    )
