"""Automatic highlights → focus vectors."""

from pathlib import Path

from heedful.focus.annotation import annotate
from heedful.focus.encoding import encode
from heedful.focus.ranking import Attribution
from heedful.focus.storage import save_vectors
from heedful.focus.training import vectors_objective
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.runtime.training import train
from heedful.sources.examples import Example
from heedful.sources.parquet import read_rows
from heedful.stages.run import Run


def main(run: Run, task: str, name: str) -> None:
    runtime, seed = Runtime.pick(run.param("runtime")), run.param("seed")
    layout = run.param(f"focus.tasks.{task}.layout")
    count = run.param(f"focus.tasks.{task}.highlights")
    training = run.param(f"focus.tasks.{task}.vectors")
    recipe = run.param(f"focus.vectors.{name}.recipe")
    examples = read_rows(run.input(f"data/focus/{task}/splits/vectors.parquet"), Example)
    scores = read_rows(run.input(f"data/focus/{task}/annotations/{name}.parquet"), Attribution)
    generator = Generator.load(run.input(f"data/models/{task}-vanilla"), runtime)
    annotated = [
        annotate(*each, count, paired=recipe.paired) for each in zip(examples, scores, strict=True)
    ]
    rows = encode(generator, layout, annotated)
    vectors = FocusVectors(generator)
    scratch = run.scratch(runtime)
    objective = vectors_objective(vectors, generator, rows, recipe.contrast, seed)
    train(objective, training, runtime, seed, scratch)
    vectors.blend(recipe.shrink, recipe.offset)
    save_vectors(Path(f"data/focus/{task}/vectors/{name}"), vectors, generator, layout)
