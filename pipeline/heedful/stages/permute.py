"""A set of NLI pairs → their permutations."""

from pathlib import Path

from heedful.order.permutations import permute_pair
from heedful.order.rows import Permuted
from heedful.sources.identity import subset
from heedful.sources.pairs import Pair
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    count, seed = run.param("order.permutations").count, run.param("seed")
    pairs = list(read_rows(run.input(f"data/sources/{name}.parquet"), Pair))
    chosen = subset(pairs, run.param(f"order.sets.{name}.limit"))
    rows = (permute_pair(pair, count, seed) for pair in chosen)
    write_rows(Path(f"data/order/permutations/{name}.parquet"), Permuted, rows)
