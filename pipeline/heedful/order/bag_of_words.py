"""A classifier that cannot see word order: the floor for every acceptance metric."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import LogisticRegression

from heedful.order.words import split_words
from heedful.sources.cards import load_with_card, save_with_card
from heedful.sources.pairs import Pair, Texts

FORMAT_VERSION = 1
_HASHER = FeatureHasher(2**18, input_type="string")


@dataclass(frozen=True)
class BagOfWords:
    """Logistic regression on which words are in the premise, the hypothesis, or both."""

    labels: tuple[str, ...]
    language: str
    weights: NDArray[np.float64]  # [features, labels]

    @classmethod
    def fit(cls, pairs: Sequence[Pair], language: str, c: float) -> Self:
        """`c` is the inverse strength of the L2 penalty."""
        features = _features([pair.sides for pair in pairs], language)
        fitted = LogisticRegression(alpha=1 / c, fit_intercept=False, max_iter=1000)
        weights = fitted.fit(features, [pair.label for pair in pairs]).coef_
        if len(weights) == 1:  # two classes share one row of weights
            weights = np.concatenate([np.zeros_like(weights), weights])
        return cls(tuple(map(str, fitted.classes_)), language, np.ascontiguousarray(weights.T))

    def probabilities(self, pairs: Sequence[Texts]) -> list[tuple[float, ...]]:
        logits = _features(pairs, self.language) @ self.weights
        return list(map(tuple, softmax(logits, axis=1).tolist()))

    def save(self, folder: Path) -> None:
        card = {"labels": self.labels, "language": self.language}
        save_with_card(folder, "bag", FORMAT_VERSION, card, {"weights": self.weights})

    @staticmethod
    def is_in(folder: Path) -> bool:
        return (folder / "bag.json").is_file()

    @classmethod
    def load(cls, folder: Path) -> Self:
        card, arrays = load_with_card(folder, "bag", FORMAT_VERSION)
        return cls(tuple(card["labels"]), card["language"], arrays["weights"])


def _features(pairs: Sequence[Texts], language: str) -> Any:
    def names(premise: set[str], hypothesis: set[str]) -> Iterator[str]:
        new = hypothesis - premise
        yield "bias"
        yield f"count new {min(len(new), 10)}"
        yield f"share new {5 * len(new) // max(1, len(hypothesis))}"
        yield from (f"premise {word}" for word in premise - hypothesis)
        yield from (f"both {word}" for word in premise & hypothesis)
        yield from (f"new {word}" for word in new)

    return _HASHER.transform(names(*(_bag(text, language) for text in pair)) for pair in pairs)


def _bag(text: str, language: str) -> set[str]:
    """The same for a text and for its permutations, which are spaced differently."""
    if language == "zh":  # jieba would split a permutation into other words
        return set("".join(text.lower().split()))
    return {piece for chunk in text.split() for piece in _pieces(chunk, language)}


@lru_cache(maxsize=200_000)
def _pieces(chunk: str, language: str) -> tuple[str, ...]:
    """Split until nothing changes: a token that stands alone may be split further."""
    tokens = split_words(chunk, language)
    if tokens == [chunk]:
        return (chunk.lower(),)
    return tuple(piece for token in tokens for piece in _pieces(token, language))
