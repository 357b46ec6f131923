"""A baseline → its likelihoods and generations on dev and test."""

from heedful.focus.baselines import BASELINES
from heedful.focus.evaluation import Steering
from heedful.focus.settings import BaselineName
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.stages.evaluation import Evaluator
from heedful.stages.prepare_baseline import baseline_settings
from heedful.stages.run import Run


def main(run: Run, task: str, name: BaselineName) -> None:
    runtime = Runtime.pick(run.param("runtime"))
    layout = run.param(f"focus.tasks.{task}.layout")
    generator = Generator.load(run.input(f"data/models/{task}-{name}"), runtime)
    baseline = BASELINES[name](generator, layout, baseline_settings(run, task, name))
    evaluator = Evaluator.of(run, task, generator, layout)
    steering = Steering(name, rewrite=baseline.evaluation)
    evaluator.write(f"data/focus/{task}/outputs/{name}", [steering])
