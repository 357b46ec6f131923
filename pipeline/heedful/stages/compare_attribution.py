"""Each method's sentence scores → their agreement with human highlights."""

from pathlib import Path

from heedful.focus.agreement import MODEL_FREE, agreement_ratios
from heedful.focus.ranking import Attribution
from heedful.models.pointer import Pointer
from heedful.sources.examples import Example
from heedful.sources.parquet import read_metadata, read_rows, write_rows
from heedful.sources.scores import Score, Subject
from heedful.stages.run import Run


def main(run: Run, task: str) -> None:
    model = Pointer.to(run.input(f"data/models/{task}")).name
    folder, methods = run.input(f"data/focus/{task}/attributions"), run.param("focus.attributions")
    scores: list[Score] = []
    for split in ("dev", "test"):
        rows = read_rows(run.input(f"data/focus/{task}/splits/{split}.parquet"), Example)
        examples = {example.id: example for example in rows}
        for method in [*MODEL_FREE, *methods]:
            # The model-free rows choose among the same sentences that the model saw.
            free = MODEL_FREE.get(method)
            path = folder / (methods[0] if free else method) / f"{split}.parquet"
            precision = read_metadata(path)["precision"]
            subject = Subject("attribution", task, split, model, method, precision)
            for row in read_rows(path, Attribution):
                example, ranked = examples[row.id], row.by_sentence()
                if free:
                    ranked = {index: free(example, index) for index in ranked}
                scores += subject.scores(example, agreement_ratios(example, ranked))
    write_rows(Path(f"metrics/scores/attribution/{task}.parquet"), Score, scores)
