"""What the stages that evaluate a way of steering share."""

from pathlib import Path

from heedful.focus.evaluation import evaluation_job
from heedful.focus.settings import Layout
from heedful.focus.steering import Steering
from heedful.models.generator import Generator
from heedful.runtime.shards import run_shards
from heedful.sources.examples import Example
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


def evaluate(
    run: Run, task: str, method: str, generator: Generator, layout: Layout, steering: Steering
) -> None:
    settings = run.param(f"focus.tasks.{task}.evaluation")
    splits = {
        split: list(read_rows(run.input(f"data/focus/{task}/splits/{split}.parquet"), Example))
        for split in ("dev", "test")
    }
    with run.scratch(generator.runtime) as scratch:
        for split, examples in splits.items():
            job = evaluation_job(generator, layout, steering, settings, examples)
            outputs = run_shards(job, examples, len(examples), scratch / split)
            path = Path(f"data/focus/{task}/outputs/{method}/{split}.parquet")
            write_rows(path, job.kind, outputs, generator.runtime.provenance)
