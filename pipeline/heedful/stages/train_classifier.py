"""A pretrained encoder, or its word vectors → an NLI classifier."""

from pathlib import Path

from heedful.models.encoder import Encoder
from heedful.models.untrained import new_classifier
from heedful.order.training import classifier_objective
from heedful.runtime.device import Runtime
from heedful.runtime.training import train
from heedful.sources.pairs import Pair, classes_of
from heedful.sources.parquet import read_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    runtime, seed = Runtime.pick(run.param("runtime")), run.param("seed")
    settings = run.param(f"order.trained.{name}")
    pairs = list(read_rows(run.input(f"data/order/training/{settings.data}.parquet"), Pair))
    base = Encoder.load(run.input(f"data/models/{settings.base}"), runtime, trainable=True)
    classifier = new_classifier(base, settings.architecture, classes_of(pairs), seed)
    scratch = run.scratch(runtime)
    objective = classifier_objective(f"train {name}", classifier, pairs)
    train(objective, settings.training, runtime, seed, scratch)
    classifier.save(Path(f"data/models/{name}"))
