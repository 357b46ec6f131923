"""Per-example scores → the results table, the headline metrics, and a record of the run."""

import json
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from heedful.models.pointer import Pointer
from heedful.reporting.headlines import as_text, summary
from heedful.reporting.stored import FORMAT_VERSION, RECORD, Stored
from heedful.runtime.contents import digest
from heedful.sources.atomic import write_text
from heedful.stages.run import Run


def main(run: Run) -> None:
    params, metrics = _recorded_params(run), Path("metrics")
    sources = [*params["sources"]["files"], *params["sources"]["hub"]]
    models = [*params["models"]["hub"], *params["models"]["folders"]]
    pointers = {name: Pointer.to(run.input(f"data/models/{name}")) for name in models}
    record = {
        "format_version": FORMAT_VERSION,
        "scores": _score_files(run),
        "models": {
            name: f"{each.source} at {each.revision or each.digest}"
            for name, each in pointers.items()
        },
        "data": {name: digest(run.input(f"data/sources/{name}.parquet")) for name in sources},
        "params": params,
    }
    write_text(metrics / RECORD, json.dumps(record, indent=2) + "\n")
    results = Stored.in_folder(metrics).results
    write_text(metrics / "results.csv", results.to_csv(index=False, lineterminator="\n"))
    write_text(metrics / "summary.json", json.dumps(summary(results), indent=2) + "\n")
    text = f"Preset {params['preset']}: value [95% interval]\n\n{as_text(results)}\n"
    write_text(metrics / "results.txt", text)


def _recorded_params(run: Run) -> dict[str, Any]:
    """Those that can change a result, as plain data with the defaults filled in."""
    sections = ("preset", "seed", "sources", "models", "focus", "order")
    params = {name: run.param(name) for name in sections} | {
        "runtime": {"precision": run.param("runtime.precision")},
        "report": {"more_seeds": run.param("report.more_seeds")},
    }
    return dict(to_jsonable_python(params))


def _score_files(run: Run) -> list[str]:
    """From params, because DVC leaves the scores of a removed model on disk."""
    tasks, scorers = run.param("focus.tasks"), run.param("focus.bertscore")
    names = [f"{table}/{task}" for table in ("attribution", "focus") for task in tasks]
    names += [f"bertscore/{task}-{scorer}" for task in tasks for scorer in scorers]
    names += [f"acceptance/{name}" for name in run.param("order.classifiers")]
    names += [
        f"hardening/{name}-{method}"
        for name in run.param("order.hardening.models")
        for method in run.param("order.hardening.methods")
    ]
    return [
        run.input(f"metrics/scores/{name}.parquet").relative_to("metrics").as_posix()
        for name in names
    ]
