"""A set's permutations → how far each keeps its words' usual parts of speech around them."""

from pathlib import Path

from heedful.order.mini_trees import load_tagger, mini_tree_traits, signatures
from heedful.order.rows import Permuted, Trait
from heedful.order.words import split_words
from heedful.sources.pairs import Pair
from heedful.sources.parquet import read_metadata, read_rows, write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    settings = run.param(f"order.mini_trees.{name}")
    training = run.input(f"data/order/training/{settings.data}.parquet")
    language, tagger = read_metadata(training)["language"], load_tagger(settings.tagger)
    texts = (text for pair in read_rows(training, Pair) for text in (pair.premise, pair.hypothesis))
    known = signatures(tagger(split_words(text, language) for text in texts))
    rows = read_rows(run.input(f"data/order/permutations/{name}.parquet"), Permuted)
    traits = (trait for row in rows for trait in mini_tree_traits(row, tagger, known))
    write_rows(Path(f"data/order/traits/{name}/mini_trees.parquet"), Trait, traits)
