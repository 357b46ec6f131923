"""A source of NLI pairs → the pairs to harden a classifier on."""

from pathlib import Path

from heedful.errors import InputError
from heedful.order.rows import Permuted
from heedful.sources.identity import subset, without_leaks
from heedful.sources.pairs import Pair
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    key = f"order.hardening.models.{name}"
    selection = run.param(key)
    pairs = list(read_rows(run.input(f"data/sources/{selection.source}.parquet"), Pair))
    labelled = [pair for pair in pairs if pair.label]
    audited = (
        row
        for each in run.param("order.sets")
        for row in read_rows(run.input(f"data/order/permutations/{each}.parquet"), Permuted)
    )
    usable = without_leaks(labelled, audited, lambda pair: (pair.premise, pair.hypothesis))
    rows = subset(usable, selection.limit, selection.skip)
    counts = (
        f"{len(rows)} rows; left out are {len(pairs) - len(labelled)} with no label"
        f" and {len(labelled) - len(usable)} that are also audited"
    )
    if not rows:
        raise InputError(f"{key} has {counts}; check its `source` and `skip`")
    write_rows(Path(f"data/order/hardening/{name}.parquet"), Pair, rows)
    run.note(counts)
