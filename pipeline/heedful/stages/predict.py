"""A classifier, as given or hardened → its probabilities on each of its sets."""

from pathlib import Path

from heedful.models.classifier import Classifier
from heedful.order.bag_of_words import BagOfWords
from heedful.order.prediction import Predictor, prediction_job
from heedful.order.rows import Permuted
from heedful.runtime.device import Runtime
from heedful.runtime.shards import run_shards
from heedful.sources.parquet import count_rows, read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, base: str, method: str | None = None) -> None:
    name = f"{base}-{method}" if method else base
    runtime = Runtime.pick(run.param("runtime"))
    audit = run.param(f"order.classifiers.{base}")
    sets = {each: run.input(f"data/order/selected/{base}/{each}.parquet") for each in audit.sets}
    predictor, provenance = _load(run.input(f"data/models/{name}"), runtime)
    scratch = run.scratch(runtime)
    for each, path in sets.items():
        count = next((row.count for row in read_rows(path, Permuted) if row.count), 0)
        job = prediction_job(predictor, count, cue_free=audit.cue_free)
        rows = read_rows(path, Permuted)
        predictions = run_shards(job, rows, count_rows(path), scratch / each, runtime)
        output = Path(f"data/order/predictions/{name}/{each}.parquet")
        write_rows(output, job.kind, predictions, provenance)


def _load(folder: Path, runtime: Runtime) -> tuple[Predictor, dict[str, str]]:
    if BagOfWords.is_in(folder):
        return BagOfWords.load(folder), {"device": "cpu", "precision": "fp64"}
    return Classifier.load(folder, runtime), runtime.provenance
