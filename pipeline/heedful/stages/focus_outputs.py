"""What the stages that score a task's stored outputs share."""

from collections.abc import Iterator

from heedful.focus.outputs import Output
from heedful.models.pointer import Pointer
from heedful.sources.examples import Example
from heedful.sources.parquet import read_metadata, read_rows
from heedful.sources.scores import Subject
from heedful.stages.run import Run


def stored_outputs(run: Run, task: str) -> Iterator[tuple[Subject, Example, Output]]:
    """Those of every method in params, each with the example that it is for."""
    model = Pointer.to(run.input(f"data/models/{task}")).name
    folder = run.input(f"data/focus/{task}/outputs")
    for split in ("dev", "test"):
        rows = read_rows(run.input(f"data/focus/{task}/splits/{split}.parquet"), Example)
        examples = {example.id: example for example in rows}
        for name in [*run.names("focus.baselines"), "offset", *run.names("focus.vectors")]:
            path = folder / name / f"{split}.parquet"
            precision = read_metadata(path)["precision"]
            for output in read_rows(path, Output):
                subject = Subject("focus", task, split, model, output.method, precision)
                yield subject, examples[output.id], output
