"""A classifier, as given or hardened → its probabilities on each of its sets."""

from itertools import islice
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
    sets = {each: run.input(f"data/order/permutations/{each}.parquet") for each in audit.sets}
    predictor, provenance = _load(run.input(f"data/models/{name}"), runtime)
    job = prediction_job(predictor, cue_free=audit.cue_free)
    with run.scratch(runtime) as scratch:
        for each, path in sets.items():
            # Pairs are stored by id, so the first ones are those that a limit keeps.
            total = min(count_rows(path), audit.sets[each] or count_rows(path))
            rows = islice(read_rows(path, Permuted), total)
            predictions = run_shards(job, rows, total, scratch / each, runtime)
            output = Path(f"data/order/predictions/{name}/{each}.parquet")
            write_rows(output, job.kind, predictions, provenance)


def _load(folder: Path, runtime: Runtime) -> tuple[Predictor, dict[str, str]]:
    if BagOfWords.is_in(folder):
        return BagOfWords.load(folder), {"device": "cpu", "precision": "fp64"}
    return Classifier.load(folder, runtime), runtime.provenance
