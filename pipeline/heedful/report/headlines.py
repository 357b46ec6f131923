"""The few figures that a reader, or a metric diff, looks at first."""

from typing import Any

import pandas as pd

_FOCUS = ["perplexity", "swap_accuracy", "rougeL", "highlight_recall"]
_ORDER = ["accuracy", "omega_max", "omega_rand", "p_c", "p_c_cue_free"]
_HEADLINES = {
    "Attribution": "table == 'attribution' and split == 'test'",
    "Focus control": f"table == 'focus' and split == 'test' and metric in {_FOCUS}",
    "Word order": f"table in ['acceptance', 'hardening'] and metric in {_ORDER}",
}


def summary(results: pd.DataFrame) -> dict[str, Any]:
    """Headline values as data set → model → method → metric. A missing one is None, not NaN."""
    nested: dict[str, Any] = {}
    for query in _HEADLINES.values():
        for row in results.query(query).itertuples():
            methods = nested.setdefault(row.dataset, {}).setdefault(row.model, {})
            value = None if pd.isna(row.value) else row.value
            methods.setdefault(row.method, {})[row.metric] = value
    return nested


def as_text(results: pd.DataFrame) -> str:
    """For each data set and model, a table of methods by headline metrics."""
    blocks = []
    for title, query in _HEADLINES.items():
        parts = results.query(query).groupby(["dataset", "split", "model"], sort=False)
        for (dataset, split, model), rows in parts:
            cells = rows.assign(cell=[_cell(row) for row in rows.itertuples()])
            table = cells.pivot(index="method", columns="metric", values="cell")
            table = table.loc[rows.method.unique(), rows.metric.unique()].fillna("")
            text = table.rename_axis(index=None, columns=None).to_string()
            blocks.append(f"{title}: {dataset} ({split}), {model}\n{text}")
    return "\n".join(line.rstrip() for line in "\n\n".join(blocks).split("\n"))


def _cell(row: Any) -> str:
    if pd.isna(row.value):
        return "none, n=0"
    digits = 2 if row.metric == "perplexity" else 3
    interval = "" if pd.isna(row.low) else f" [{row.low:.{digits}f}, {row.high:.{digits}f}]"
    return f"{row.value:.{digits}f}{interval} n={row.n}"
