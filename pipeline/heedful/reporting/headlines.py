"""The few figures that a reader, or a metric diff, looks at first."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from heedful.reporting.cells import grid, left_out, only, span, subjects

_FOCUS = ["perplexity", "swap_accuracy", "rougeL", "highlight_recall"]
_ORDER = ["accuracy", "omega_max", "omega_rand", "p_c", "p_f"]
_HARDENING = ["accuracy_all", "omega_max", "omega_max_cue_free", "p_c", "abstained"]


def headline_rows(results: pd.DataFrame) -> pd.DataFrame:
    """Of the results table, or of its `KEYS` alone."""
    return pd.concat([*_focus(results).values(), *_order(results).values()]).drop_duplicates()


def summary(results: pd.DataFrame) -> dict[str, Any]:
    """Headline values as data set → model → method → metric. A missing one is None, not NaN."""
    nested: dict[str, Any] = {}
    for row in headline_rows(results).itertuples():
        methods = nested.setdefault(row.dataset, {}).setdefault(row.model, {})
        methods.setdefault(row.method, {})[row.metric] = None if pd.isna(row.value) else row.value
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
        "Focus control": only(test[test.table == "focus"], _FOCUS),
    }


def _order(results: pd.DataFrame) -> dict[str, pd.DataFrame]:
    audited, hardened = (results[results.table == each] for each in ("acceptance", "hardening"))
    permuted = audited.dataset.isin(audited.dataset[audited.metric.isin(_ORDER)])
    before = audited[audited.model.isin(hardened.model)]
    return {
        "Word order": pd.concat(
            [only(audited[permuted], _ORDER), only(audited[~permuted], ["accuracy_all"])]
        ),
        "Hardening": only(pd.concat([before, hardened]), _HARDENING),
    }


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
    return "n by column: " + ", ".join(rows.groupby("metric", sort=False).n.agg(span))
