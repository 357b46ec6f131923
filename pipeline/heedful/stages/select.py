"""All sets → the rows that one classifier is audited on.

A stage's deps cannot follow a list in params. This cheap one takes the dependency on every set, so
that a change to other sets, or past the classifier's limits, does not reach its predictions.
"""

from itertools import islice
from pathlib import Path

from heedful.order.rows import Permuted
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    for each, limit in run.param(f"order.classifiers.{name}.sets").items():
        rows = read_rows(run.input(f"data/order/permutations/{each}.parquet"), Permuted)
        # Pairs are stored by id, so the first ones are those that a limit keeps.
        output = Path(f"data/order/selected/{name}/{each}.parquet")
        write_rows(output, Permuted, islice(rows, limit))
