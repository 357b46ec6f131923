"""A classifier → a checkpoint retrained not to accept permutations."""

from pathlib import Path
from typing import cast

from heedful.models.classifier import Classifier
from heedful.order.hardening import hardening_objective
from heedful.order.settings import HardeningName, Language
from heedful.runtime.device import Runtime
from heedful.runtime.training import train
from heedful.sources.pairs import Pair
from heedful.sources.parquet import read_metadata, read_rows
from heedful.stages.run import Run


def main(run: Run, name: str, method: HardeningName) -> None:
    runtime, seed = Runtime.pick(run.param("runtime")), run.param("seed")
    settings = run.param(f"order.hardening.methods.{method}")
    path = run.input(f"data/order/training/{name}.parquet")
    pairs, language = list(read_rows(path, Pair)), cast(Language, read_metadata(path)["language"])
    classifier = Classifier.load(run.input(f"data/models/{name}"), runtime, trainable=True)
    scratch = run.scratch(runtime)
    objective = hardening_objective(classifier, pairs, language, method, settings, seed)
    train(objective, settings.training, runtime, seed, scratch)
    classifier.save(Path(f"data/models/{name}-{method}"))
