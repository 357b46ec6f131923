"""A set's permutations → how much local order each keeps."""

from pathlib import Path

from heedful.order.overlap import overlap_traits
from heedful.order.rows import Permuted, Trait
from heedful.sources.parquet import read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    rows = read_rows(run.input(f"data/order/permutations/{name}.parquet"), Permuted)
    traits = (trait for row in rows for trait in overlap_traits(row))
    write_rows(Path(f"data/order/traits/{name}/overlap.parquet"), Trait, traits)
