"""A task's stored generations → their BERTScore."""

from pathlib import Path

from heedful.focus.bertscore import bertscore
from heedful.focus.outputs import Output
from heedful.focus.settings import cased
from heedful.models.encoder import Encoder
from heedful.runtime.device import Runtime
from heedful.runtime.shards import Job, run_shards
from heedful.sources.examples import Example
from heedful.sources.parquet import write_rows
from heedful.sources.scores import Score, Subject
from heedful.stages.focus_outputs import stored_outputs
from heedful.stages.run import Run


def main(run: Run, task: str, scorer: str) -> None:
    runtime = Runtime.pick(run.param("runtime"))
    layer = run.param(f"focus.bertscore.{scorer}.layer")
    layout = run.param(f"focus.tasks.{task}.layout")
    rows = [row for row in stored_outputs(run, task) if row[2].generation is not None]
    encoder = Encoder.load(run.input(f"data/models/{scorer}"), runtime)

    def compute(shard: list[tuple[Subject, Example, Output]]) -> list[Score]:
        pairs = [
            (cased(layout, example.target), output.generation or "") for _, example, output in shard
        ]
        return [
            score
            for (subject, example, _), f1 in zip(
                shard, bertscore(encoder, layer, pairs), strict=True
            )
            for score in subject.scores(example, {"bertscore": (f1, 1)})
        ]

    scratch = run.scratch(runtime)
    scores = run_shards(Job("BERTScore", compute, Score, 512), rows, len(rows), scratch, runtime)
    write_rows(Path(f"metrics/scores/bertscore/{task}-{scorer}.parquet"), Score, scores)
