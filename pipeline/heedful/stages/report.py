"""Per-example scores → the results table and the headline metrics."""

import json
from pathlib import Path

from heedful.report.headlines import as_text, summary
from heedful.report.results import results_table
from heedful.sources.parquet import read_rows
from heedful.sources.scores import Score
from heedful.stages.run import Run


def main(run: Run) -> None:
    # Named from params, because DVC leaves the scores of a removed model on disk.
    tasks, scorers = run.param("focus.tasks"), run.param("focus.bertscore")
    names = [f"{table}/{task}" for table in ("attribution", "focus") for task in tasks]
    names += [f"bertscore/{task}-{scorer}" for task in tasks for scorer in scorers]
    names += [f"acceptance/{name}" for name in run.param("order.classifiers")]
    names += [
        f"hardening/{name}-{method}"
        for name in run.param("order.hardening.models")
        for method in run.param("order.hardening.methods")
    ]
    folder = run.input("metrics/scores")
    results = results_table(
        score for name in names for score in read_rows(folder / f"{name}.parquet", Score)
    )
    results.to_csv("metrics/results.csv", index=False, lineterminator="\n")
    Path("metrics/summary.json").write_text(json.dumps(summary(results), indent=2) + "\n", "utf-8")
    text = f"Preset {run.param('preset')}: value [95% interval]\n\n{as_text(results)}\n"
    Path("metrics/results.txt").write_text(text, "utf-8")
