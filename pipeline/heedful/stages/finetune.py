"""A pretrained encoder-decoder → the task's generator."""

from pathlib import Path

from heedful.focus.encoding import encode
from heedful.focus.likelihood import likelihood_objective
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.runtime.training import train
from heedful.sources.examples import Example
from heedful.sources.parquet import read_rows
from heedful.stages.run import Run


def main(run: Run, task: str, baseline: str) -> None:
    runtime, seed = Runtime.pick(run.param("runtime")), run.param("seed")
    layout = run.param(f"focus.tasks.{task}.layout")
    training = run.param(f"focus.tasks.{task}.finetune")
    examples = list(read_rows(run.input(f"data/focus/{task}/splits/finetune.parquet"), Example))
    generator = Generator.load(run.input(f"data/models/{task}"), runtime, trainable=True)
    rows = encode(generator, layout, examples)
    with run.scratch(runtime) as scratch:
        objective = likelihood_objective("fine-tune", generator.model, generator, rows)
        train(objective, training, runtime, seed, scratch)
        generator.save(Path(f"data/models/{task}-{baseline}"))
