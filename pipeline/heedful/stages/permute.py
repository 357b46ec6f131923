"""A set of NLI pairs → their permutations."""

from pathlib import Path

from heedful.order.permutations import permute_pair
from heedful.order.rows import Permuted
from heedful.sources.identity import subset
from heedful.sources.pairs import Pair
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    settings, seed = run.param(f"order.sets.{name}"), run.param("seed")
    pairs = list(read_rows(run.input(f"data/sources/{settings.source}.parquet"), Pair))
    rows = (
        permute_pair(each, settings.permutations, seed) for each in subset(pairs, settings.limit)
    )
    write_rows(Path(f"data/order/permutations/{name}.parquet"), Permuted, rows)
