"""The few figures that a reader, or a metric diff, looks at first."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from heedful.report.cells import grid, left_out, subjects

_FOCUS = ["perplexity", "swap_accuracy", "rougeL", "highlight_recall"]
_ORDER = ["accuracy", "omega_max", "omega_rand", "p_c", "p_f"]
_HARDENING = ["accuracy_all", "omega_max", "omega_max_cue_free", "p_c", "abstained"]


def summary(results: pd.DataFrame) -> dict[str, Any]:
    """Headline values as data set → model → method → metric. A missing one is None, not NaN."""
    nested: dict[str, Any] = {}
    for rows in [*_focus(results).values(), *_order(results).values()]:
        for row in rows.itertuples():
            methods = nested.setdefault(row.dataset, {}).setdefault(row.model, {})
            value = None if pd.isna(row.value) else row.value
            methods.setdefault(row.method, {})[row.metric] = value
    return nested


def as_text(results: pd.DataFrame) -> str:
    blocks = [
        f"{title}\n{table.to_string()}\n{_counts(rows)}" for title, table, rows in _tables(results)
    ]
    return "\n".join(line.rstrip() for line in "\n\n".join(blocks).split("\n"))


def _focus(results: pd.DataFrame) -> dict[str, pd.DataFrame]:
    test = results[results.split == "test"]
    return {
        "Attribution": test[test.table == "attribution"],
        "Focus control": _only(test[test.table == "focus"], _FOCUS),
    }


def _order(results: pd.DataFrame) -> dict[str, pd.DataFrame]:
    audited, hardened = (results[results.table == each] for each in ("acceptance", "hardening"))
    permuted = audited.dataset.isin(audited.dataset[audited.metric.isin(_ORDER)])
    before = audited[audited.model.isin(hardened.model)]
    return {
        "Word order": pd.concat(
            [_only(audited[permuted], _ORDER), _only(audited[~permuted], ["accuracy_all"])]
        ),
        "Hardening": _only(pd.concat([before, hardened]), _HARDENING),
    }


def _only(rows: pd.DataFrame, metrics: list[str]) -> pd.DataFrame:
    return pd.concat([rows[rows.metric == metric] for metric in metrics])


def _tables(results: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame]]:
    for title, part in _focus(results).items():
        for (dataset, model), rows in part.groupby(["dataset", "model"], sort=False):
            yield f"{title}: {dataset} (test), {model}", grid(rows, "method", "metric"), rows
    for title, part in _order(results).items():
        for (dataset, split), rows in part.groupby(["dataset", "split"], sort=False):
            table = grid(rows.assign(subject=subjects(rows)), "subject", "metric")
            table["left out"] = left_out(results, dataset)
            yield f"{title}: {dataset} ({split})", table, rows


def _counts(rows: pd.DataFrame) -> str:
    """How many examples stand behind each column: a range, if its rows differ."""
    spans = rows.groupby("metric", sort=False).n.agg(["min", "max"]).to_numpy()
    return "n by column: " + ", ".join(
        str(low) if low == high else f"{low} to {high}" for low, high in spans
    )
