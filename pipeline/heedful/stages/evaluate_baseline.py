"""A baseline → its likelihoods and generations on dev and test."""

from heedful.focus.baselines import BASELINES
from heedful.focus.evaluation import Steering
from heedful.focus.settings import BaselineName
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.stages.evaluation import evaluating
from heedful.stages.run import Run


def main(run: Run, task: str, name: BaselineName) -> None:
    runtime = Runtime.pick(run.param("runtime"))
    layout = run.param(f"focus.tasks.{task}.layout")
    generator = Generator.load(run.input(f"data/models/{task}-{name}"), runtime)
    baseline = BASELINES[name](generator, layout, run.param(f"focus.baselines.{name}").get(task))
    with evaluating(run, task, generator, layout) as evaluator:
        steering = Steering(name, rewrite=baseline.evaluation)
        evaluator.write(f"data/focus/{task}/outputs/{name}", [steering])
