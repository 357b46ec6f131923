"""Training examples → a score for each of their sentences."""

from pathlib import Path

from heedful.focus.attribution import attribution_job
from heedful.models.generator import Generator
from heedful.runtime.device import Runtime
from heedful.runtime.shards import run_shards
from heedful.sources.examples import Example
from heedful.sources.parquet import count_rows, read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, task: str, name: str) -> None:
    runtime = Runtime.pick(run.param("runtime"))
    layout = run.param(f"focus.tasks.{task}.layout")
    method = run.param(f"focus.vectors.{name}.attribution")
    split = run.input(f"data/focus/{task}/splits/vectors.parquet")
    generator = Generator.load(run.input(f"data/models/{task}-vanilla"), runtime)
    job = attribution_job(generator, layout, method)
    scratch = run.scratch(runtime)
    scores = run_shards(job, read_rows(split, Example), count_rows(split), scratch, runtime)
    output = Path(f"data/focus/{task}/annotations/{name}.parquet")
    write_rows(output, job.kind, scores, runtime.provenance)
