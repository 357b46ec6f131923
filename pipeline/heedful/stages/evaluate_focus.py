"""Focus vectors → their likelihoods and generations on dev and test, and their curve on dev."""

from functools import partial

from heedful.focus.evaluation import Steering, random_highlights
from heedful.focus.storage import StoredVectors
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.stages.evaluation import Evaluator
from heedful.stages.run import Run


def main(run: Run, task: str, name: str) -> None:
    runtime, seed = Runtime.pick(run.param("runtime")), run.param("seed")
    dial = run.param(f"focus.vectors.{name}.dial")
    generator = Generator.load(run.input(f"data/models/{task}-vanilla"), runtime)
    stored = StoredVectors.read(run.input(f"data/focus/{task}/vectors/{name}"))
    vectors, layout = stored.on(generator), stored.layout
    control = partial(vectors.steer, strength=dial.strength)
    methods = [Steering(name, control)]
    if dial.random:
        methods.append(Steering(f"{name}-random", control, partial(random_highlights, seed=seed)))
    points = [
        Steering(f"{name}@{strength:g}", partial(vectors.steer, strength=strength))
        for strength in sorted(set(dial.curve))
    ]
    evaluator = Evaluator.of(run, task, generator, layout)
    curve = [row for point in points for row in evaluator.on_dev(point)]
    evaluator.write(f"data/focus/{task}/outputs/{name}", methods, curve)
