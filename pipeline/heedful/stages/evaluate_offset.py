"""Attention offset → its curve on dev, then the evaluation of the amount that did best there."""

from functools import partial

from heedful.focus.evaluation import Steering
from heedful.focus.offset import offset
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.stages.evaluation import Evaluator
from heedful.stages.run import Run


def main(run: Run, task: str) -> None:
    runtime = Runtime.pick(run.param("runtime"))
    layout = run.param(f"focus.tasks.{task}.layout")
    amounts = run.param(f"focus.tasks.{task}.offsets")
    generator = Generator.load(run.input(f"data/models/{task}-vanilla"), runtime)
    evaluator = Evaluator.of(run, task, generator, layout)
    curve = {
        amount: evaluator.on_dev(Steering(f"offset@{amount:g}", partial(offset, amount=amount)))
        for amount in amounts
    }
    best = max(curve, key=lambda amount: sum(row.log_likelihood for row in curve[amount]))
    run.note(f"an offset of {best:g} has the lowest perplexity on dev")
    evaluator.write(
        f"data/focus/{task}/outputs/offset",
        [Steering("offset", partial(offset, amount=best))],
        [row for rows in curve.values() for row in rows],
    )
