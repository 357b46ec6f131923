"""Per-example scores → the results table, the headline metrics, and a record of the run."""

import json
from pathlib import Path

from heedful.models.pointer import Pointer
from heedful.reporting.headlines import as_text, summary
from heedful.reporting.stored import FORMAT_VERSION, RECORD, Stored
from heedful.runtime.scratch import digest
from heedful.stages.run import Run


def main(run: Run) -> None:
    params, metrics = run.all_params(), Path("metrics")
    # These change no result, and so must not change the record.
    params["runtime"] = {"precision": params["runtime"]["precision"]}
    del params["report"]["tolerances"]
    sources = [*params["sources"]["files"], *params["sources"]["hub"]]
    models = [*params["models"]["hub"], *params["models"]["folders"]]
    pointers = {name: Pointer.to(f"data/models/{name}") for name in models}
    record = {
        "format_version": FORMAT_VERSION,
        "scores": [f"scores/{name}.parquet" for name in _score_names(run)],
        "models": {
            name: f"{each.source} at {each.revision or each.digest}"
            for name, each in pointers.items()
        },
        "data": {name: digest(Path(f"data/sources/{name}.parquet")) for name in sources},
        "params": params,
    }
    (metrics / RECORD).parent.mkdir(exist_ok=True)
    (metrics / RECORD).write_text(json.dumps(record, indent=2) + "\n", "utf-8")
    results = Stored.in_folder(metrics).results
    results.to_csv(metrics / "results.csv", index=False, lineterminator="\n")
    (metrics / "summary.json").write_text(json.dumps(summary(results), indent=2) + "\n", "utf-8")
    text = f"Preset {params['preset']}: value [95% interval]\n\n{as_text(results)}\n"
    (metrics / "results.txt").write_text(text, "utf-8")


def _score_names(run: Run) -> list[str]:
    """From params, because DVC leaves the scores of a removed model on disk."""
    tasks, scorers = run.param("focus.tasks"), run.param("focus.bertscore")
    names = [f"{table}/{task}" for table in ("attribution", "focus") for task in tasks]
    names += [f"bertscore/{task}-{scorer}" for task in tasks for scorer in scorers]
    names += [f"acceptance/{name}" for name in run.param("order.classifiers")]
    return names + [
        f"hardening/{name}-{method}"
        for name in run.param("order.hardening.models")
        for method in run.param("order.hardening.methods")
    ]
