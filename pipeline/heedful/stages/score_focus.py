"""A task's stored outputs → per-example scores."""

from pathlib import Path

from heedful.focus.metrics import focus_ratios
from heedful.sources.parquet import read_metadata, write_rows
from heedful.sources.scores import Score
from heedful.stages.focus_outputs import stored_outputs
from heedful.stages.run import Run


def main(run: Run, task: str) -> None:
    summaries = run.param(f"focus.tasks.{task}.summaries")
    scores = (
        score
        for subject, example, output in stored_outputs(run, task)
        for score in subject.scores(example, focus_ratios(example, output, summaries=summaries))
    )
    device = read_metadata(Path(f"data/focus/{task}/outputs/vanilla/test.parquet"))["device"]
    write_rows(Path(f"metrics/scores/focus/{task}.parquet"), Score, scores, {"device": device})
