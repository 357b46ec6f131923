"""A pretrained encoder-decoder → the task's generator, on one baseline's kind of input."""

import random
from pathlib import Path

from heedful.focus.baselines import BASELINES
from heedful.focus.encoding import Encoded, encode
from heedful.focus.likelihood import likelihood_objective
from heedful.focus.settings import BaselineName
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.runtime.training import train
from heedful.sources.examples import Example
from heedful.sources.parquet import read_rows
from heedful.stages.prepare_baseline import baseline_settings
from heedful.stages.run import Run


def main(run: Run, task: str, name: BaselineName) -> None:
    runtime, seed = Runtime.pick(run.param("runtime")), run.param("seed")
    layout = run.param(f"focus.tasks.{task}.layout")
    training = run.param(f"focus.tasks.{task}.finetune")
    examples = list(read_rows(run.input(f"data/focus/{task}/splits/finetune.parquet"), Example))
    generator = Generator.load(run.input(f"data/models/{task}"), runtime, trainable=True)
    baseline = BASELINES[name](generator, layout, baseline_settings(run, task, name))
    encoded = list(zip(examples, encode(generator, layout, examples), strict=True))

    def rows(epoch: int) -> list[Encoded]:
        rng = random.Random(f"{seed} inputs {epoch}")
        return [baseline.training(example, row, rng) for example, row in encoded]

    scratch = run.scratch(runtime)
    objective = likelihood_objective("fine-tune", generator.model, generator, rows)
    train(objective, training, runtime, seed, scratch)
    generator.save(Path(f"data/models/{task}-{name}"))
