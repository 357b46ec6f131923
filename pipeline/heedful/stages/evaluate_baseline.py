"""A baseline → its likelihoods and generations on dev and test."""

from heedful.focus.settings import BaselineName
from heedful.focus.steering import BASELINES
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.stages.evaluation import evaluate
from heedful.stages.run import Run


def main(run: Run, task: str, baseline: BaselineName) -> None:
    runtime = Runtime.pick(run.param("runtime"))
    layout = run.param(f"focus.tasks.{task}.layout")
    generator = Generator.load(run.input(f"data/models/{task}-{baseline}"), runtime)
    evaluate(run, task, baseline, generator, layout, BASELINES[baseline])
