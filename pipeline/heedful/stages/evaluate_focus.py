"""Focus vectors → their likelihoods and generations on dev and test."""

from heedful.focus.steering import Steering
from heedful.focus.storage import load_vectors
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.stages.evaluation import evaluate
from heedful.stages.run import Run


def main(run: Run, task: str, name: str) -> None:
    runtime = Runtime.pick(run.param("runtime"))
    generator = Generator.load(run.input(f"data/models/{task}-vanilla"), runtime)
    vectors, layout = load_vectors(run.input(f"data/focus/{task}/vectors/{name}"), generator)
    evaluate(run, task, name, generator, layout, Steering(control=vectors.steer))
