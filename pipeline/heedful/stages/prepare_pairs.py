"""A source of NLI pairs → the pairs to train or harden classifiers on."""

from pathlib import Path

from heedful.errors import InputError
from heedful.order.rows import Permuted
from heedful.sources.identity import subset, without_leaks
from heedful.sources.pairs import Pair
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    key = f"order.training.{name}"
    selection = run.param(key)
    pairs = list(read_rows(run.input(f"data/sources/{selection.source}.parquet"), Pair))
    labelled = [pair for pair in pairs if pair.label]
    audited = (
        row
        for each in run.names("order.sets")
        for row in read_rows(run.input(f"data/order/permutations/{each}.parquet"), Permuted)
    )
    usable = without_leaks(labelled, audited, lambda pair: pair.sides)
    most = selection.max_words
    short = [pair for pair in usable if not most or len(" ".join(pair.sides).split()) <= most]
    rows = subset(short, selection.limit, selection.skip)
    counts = (
        f"{len(rows)} rows; left out are {len(pairs) - len(labelled)} with no label"
        f" and {len(labelled) - len(usable)} that are also audited"
    )
    if len({row.label for row in rows}) < 2:
        raise InputError(
            f"{key} needs rows of two labels or more, and has {counts}; check its `source`,"
            " `limit` and `skip`"
        )
    output = Path(f"data/order/training/{name}.parquet")
    write_rows(output, Pair, rows, {"language": selection.language})
    run.note(counts)
