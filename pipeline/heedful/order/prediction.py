"""A classifier's probabilities on originals and their permutations."""

from itertools import islice

import torch

from heedful.errors import InputError
from heedful.models.classifier import Classifier, Tokens
from heedful.order.rows import Permuted, Prediction
from heedful.runtime.batching import map_batches
from heedful.runtime.shards import Job


def prediction_job(classifier: Classifier, *, cue_free: bool) -> Job[Permuted, Prediction]:
    classes = classifier.labels

    @torch.inference_mode()
    def classify(rows: list[Tokens]) -> list[tuple[float, ...]]:
        probabilities = classifier.log_probabilities(rows).exp()
        if probabilities.isnan().any():
            raise InputError(f"{classifier.name} gave NaN probabilities; check its weights")
        return list(map(tuple, probabilities.tolist()))

    def predict(rows: list[Permuted], cue_free: bool) -> list[tuple[tuple[float, ...], ...]]:
        texts = [row.texts(cue_free=cue_free) if row.label else [] for row in rows]
        encoded = classifier.encode([pair for pairs in texts for pair in pairs])
        budget = classifier.runtime.batch_tokens
        results = iter(map_batches(classify, encoded, lambda row: len(row["input_ids"]), budget))
        return [tuple(islice(results, len(pairs))) for pairs in texts]

    def compute(rows: list[Permuted]) -> list[Prediction]:
        plain = predict(rows, cue_free=False)
        without_cues = predict(rows, cue_free=True) if cue_free else [()] * len(rows)
        return [
            Prediction(row.id, row.label, classes, *probabilities)
            for row, *probabilities in zip(rows, plain, without_cues, strict=True)
        ]

    return Job("predict", compute, Prediction, shard_size=16)
