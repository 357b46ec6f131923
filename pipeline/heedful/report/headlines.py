"""The few figures that a reader, or a metric diff, looks at first."""

from typing import Any

import pandas as pd

_FOCUS = ["perplexity", "swap_accuracy", "rougeL"]
_ORDER = ["accuracy", "omega_max", "omega_rand", "p_c", "p_c_cue_free"]


def headlines(results: pd.DataFrame) -> list[pd.DataFrame]:
    """The headline rows of focus control (test split only), then those of the audit."""
    focus = results.table == "focus"
    parts = [
        results[focus & (results.split == "test") & results.metric.isin(_FOCUS)],
        results[~focus & results.metric.isin(_ORDER)],
    ]
    return [part for part in parts if not part.empty]


def summary(results: pd.DataFrame) -> dict[str, Any]:
    """Headline values as data set → model → method → metric. A missing one is None, not NaN."""
    nested: dict[str, Any] = {}
    for part in headlines(results):
        for row in part.itertuples():
            methods = nested.setdefault(row.dataset, {}).setdefault(row.model, {})
            value = None if pd.isna(row.value) else row.value
            methods.setdefault(row.method, {})[row.metric] = value
    return nested


def as_text(results: pd.DataFrame) -> str:
    """For each data set and model, a table of headline metrics by method."""
    blocks = []
    for part in headlines(results):
        cells = part.assign(cell=[_cell(row) for row in part.itertuples()])
        for (dataset, split, model), rows in cells.groupby(
            ["dataset", "split", "model"], sort=False
        ):
            table = rows.pivot(index="metric", columns="method", values="cell")
            table = table.loc[rows.metric.unique(), rows.method.unique()]
            text = table.rename_axis(index=None, columns=None).to_string()
            blocks.append(f"{dataset} ({split}), {model}\n{text}")
    return "\n\n".join(blocks)


def _cell(row: Any) -> str:
    if pd.isna(row.value):
        return "none, n=0"
    digits = 2 if row.metric == "perplexity" else 3
    interval = "" if pd.isna(row.low) else f" [{row.low:.{digits}f}, {row.high:.{digits}f}]"
    return f"{row.value:.{digits}f}{interval} n={row.n:<4}"
