"""Training pairs → a bag-of-words classifier."""

from pathlib import Path

from heedful.order.bag_of_words import BagOfWords
from heedful.sources.pairs import Pair
from heedful.sources.parquet import read_metadata, read_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    settings = run.param(f"order.bags.{name}")
    path = run.input(f"data/order/training/{settings.data}.parquet")
    bag = BagOfWords.fit(list(read_rows(path, Pair)), read_metadata(path)["language"], settings.c)
    bag.save(Path(f"data/models/{name}"))
