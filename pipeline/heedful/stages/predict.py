"""A classifier, as given or hardened → its probabilities on every set."""

from itertools import islice
from pathlib import Path

from heedful.models.classifier import Classifier
from heedful.order.prediction import prediction_job
from heedful.order.rows import Permuted
from heedful.runtime.device import Runtime
from heedful.runtime.shards import run_shards
from heedful.sources.parquet import count_rows, read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, base: str, method: str | None = None) -> None:
    name = f"{base}-{method}" if method else base
    runtime = Runtime.pick(run.param("runtime"))
    audit = run.param(f"order.classifiers.{base}")
    sets = {
        each: run.input(f"data/order/permutations/{each}.parquet")
        for each in run.param("order.sets")
    }
    classifier = Classifier.load(run.input(f"data/models/{name}"), runtime)
    job = prediction_job(classifier, cue_free=audit.cue_free)
    with run.scratch(runtime) as scratch:
        for each, path in sets.items():
            # Pairs are stored by id, so the first ones are those that a limit keeps.
            total = min(count_rows(path), audit.limit or count_rows(path))
            rows = islice(read_rows(path, Permuted), total)
            predictions = run_shards(job, rows, total, scratch / each)
            output = Path(f"data/order/predictions/{name}/{each}.parquet")
            write_rows(output, job.kind, predictions, runtime.provenance)
