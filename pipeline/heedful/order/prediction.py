"""A classifier's probabilities on originals and their permutations."""

from collections.abc import Sequence
from itertools import islice
from typing import Protocol

from heedful.order.rows import Permuted, Prediction
from heedful.runtime.shards import Job
from heedful.sources.labels import require_outputs
from heedful.sources.pairs import Texts

_TEXTS_IN_A_SHARD = 1024


class Predictor(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    def probabilities(self, pairs: Sequence[Texts]) -> list[tuple[float, ...]]: ...


def shard_size(texts_for_each_pair: int) -> int:
    return max(1, _TEXTS_IN_A_SHARD // texts_for_each_pair)


def prediction_job(
    predictor: Predictor, count: int, *, cue_free: bool
) -> Job[Permuted, Prediction]:
    """For pairs that have up to `count` permutations."""
    classes = predictor.labels

    def predict(rows: list[Permuted], cue_free: bool) -> list[tuple[tuple[float, ...], ...]]:
        texts = [row.texts(cue_free=cue_free) if row.label else [] for row in rows]
        flat = [pair for pairs in texts for pair in pairs]
        results = iter(predictor.probabilities(flat) if flat else [])
        return [tuple(islice(results, len(pairs))) for pairs in texts]

    def compute(rows: list[Permuted]) -> list[Prediction]:
        require_outputs({row.label for row in rows if row.label}, classes)
        plain = predict(rows, cue_free=False)
        without_cues = predict(rows, cue_free=True) if cue_free else [()] * len(rows)
        return [
            Prediction(row.id, row.label, classes, *probabilities)
            for row, *probabilities in zip(rows, plain, without_cues, strict=True)
        ]

    return Job("predict", compute, Prediction, shard_size((1 + count) * (1 + cue_free)))
