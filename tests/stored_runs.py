"""Made-up runs, with scores whose truth is known."""

import json

import numpy as np
import pandas as pd

from heedful.reporting.stored import Stored
from heedful.sources.parquet import write_rows
from heedful.sources.scores import Score


def scores(method, metric, values, table="focus", dataset="chat", model="bart", **fields):
    """One example for each value. Neighbours share a group."""
    return pd.DataFrame(
        {
            "table": table,
            "dataset": dataset,
            "split": "test",
            "model": model,
            "method": method,
            "precision": "fp32",
            "metric": metric,
            "id": [f"{at:04}" for at in range(len(values))],
            "group_id": [f"{at // 2:04}" for at in range(len(values))],
            "numerator": np.asarray(values, float),
            "denominator": 1.0,
        }
    ).assign(**fields)


def stored(*parts, params=None, repeats=None):
    record = {"params": {"preset": "trial", **(params or {})}}
    return Stored(pd.concat(parts, ignore_index=True), [], record, repeats or {})


def write(folder, *parts):
    rows = [Score(**row) for row in pd.concat(parts).to_dict("records")]
    write_rows(folder / "metrics/scores/all.parquet", Score, rows, {"device": "cpu"})
    (folder / "metrics/run").mkdir(exist_ok=True)
    record = {"scores": ["scores/all.parquet"], "params": {"preset": "trial"}}
    (folder / "metrics/run/record.json").write_text(json.dumps(record))
