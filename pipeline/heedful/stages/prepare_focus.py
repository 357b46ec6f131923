"""A task's sources → its four splits."""

from pathlib import Path

from heedful.errors import InputError
from heedful.sources.examples import Example
from heedful.sources.identity import subset, without_leaks
from heedful.sources.parquet import read_rows, write_rows
from heedful.sources.settings import Selection
from heedful.stages.run import Run


def main(run: Run, task: str) -> None:
    key = f"focus.tasks.{task}.data"
    selections: dict[str, Selection] = dict(run.param(key))
    whole = {
        split: list(read_rows(run.input(f"data/sources/{selection.source}.parquet"), Example))
        for split, selection in selections.items()
    }
    for split, selection in selections.items():
        if split in ("dev", "test"):
            usable = [row for row in whole[split] if row.highlights]
            dropped = "with no highlights"
        else:
            held_out = whole["dev"] + whole["test"]
            usable = without_leaks(whole[split], held_out, lambda row: row.sentences)
            dropped = "that are also in dev or test"
        rows = subset(usable, selection.limit, selection.skip)
        counts = f"{len(rows)} rows, and {len(whole[split]) - len(usable)} {dropped} left out"
        if not rows:
            raise InputError(f"{key}.{split} has {counts}; check its `source` and `skip`")
        write_rows(Path(f"data/focus/{task}/splits/{split}.parquet"), Example, rows)
        run.note(f"{split} has {counts}")
