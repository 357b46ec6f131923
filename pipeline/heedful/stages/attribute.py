"""Examples with human highlights → one method's score for each of their sentences."""

from pathlib import Path

from heedful.focus.attribution import attribution_job
from heedful.focus.settings import AttributionName
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.runtime.shards import run_shards
from heedful.sources.examples import Example
from heedful.sources.identity import subset
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, task: str, method: AttributionName) -> None:
    runtime = Runtime.pick(run.param("runtime"))
    layout = run.param(f"focus.tasks.{task}.layout")
    limit = run.param(f"focus.tasks.{task}.attribution_limit")
    splits = {
        each: run.input(f"data/focus/{task}/splits/{each}.parquet") for each in ("dev", "test")
    }
    generator = Generator.load(run.input(f"data/models/{task}-vanilla"), runtime)
    job = attribution_job(generator, layout, method)
    scratch = run.scratch(runtime)
    for split, path in splits.items():
        examples = subset(list(read_rows(path, Example)), limit)
        scores = run_shards(job, examples, len(examples), scratch / split, runtime)
        output = Path(f"data/focus/{task}/attributions/{method}/{split}.parquet")
        write_rows(output, job.kind, scores, runtime.provenance)
