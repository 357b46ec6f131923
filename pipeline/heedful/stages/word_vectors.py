"""A file of word vectors on the Hub → a model to train non-transformers from."""

from pathlib import Path

from heedful.models.hub import fetch
from heedful.models.settings import WordVectors
from heedful.models.word_vectors import convert_word_vectors
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    vectors: WordVectors = run.param(f"models.vectors.{name}")
    file = fetch(vectors.id, vectors.file, vectors.revision)
    convert_word_vectors(file, vectors.words, Path(f"data/models/{name}"))
