"""A task's stored outputs → per-example scores."""

from pathlib import Path

from heedful.focus.metrics import focus_ratios
from heedful.focus.outputs import Output
from heedful.models.pointer import Pointer
from heedful.sources.parquet import read_metadata, read_rows, write_rows
from heedful.sources.scores import Score, Subject
from heedful.stages.run import Run


def main(run: Run, task: str) -> None:
    model = Pointer.to(run.input(f"data/models/{task}")).name
    outputs = run.input(f"data/focus/{task}/outputs")
    scores: list[Score] = []
    for method in [*run.param("focus.baselines"), *run.param("focus.vectors")]:
        for split in ("dev", "test"):
            path = outputs / method / f"{split}.parquet"
            subject = Subject("focus", task, split, model, method, read_metadata(path)["precision"])
            for output in read_rows(path, Output):
                scores += subject.scores(output, focus_ratios(output))
    write_rows(Path(f"metrics/scores/focus/{task}.parquet"), Score, scores)
