"""The acceptance metrics, one example at a time."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from heedful.order.rows import Prediction
from heedful.sources.pairs import ENTAILMENT, NON_ENTAILMENT, THREE_WAY
from heedful.sources.scores import Ratios

Probabilities = NDArray[np.float64]  # [texts, classes]


def score_predictions(predictions: Sequence[Prediction]) -> Iterator[tuple[Prediction, Ratios]]:
    """Score one data set. If it or the model has two classes, both are read as two-class."""
    two_way = any(NON_ENTAILMENT in (row.label, *row.classes) for row in predictions)
    for row in predictions:
        ratios: dict[str, tuple[float, float]] = {"left_out": (len(row.probabilities) <= 1, 1)}
        for suffix, stored in (("", row.probabilities), ("_cue_free", row.cue_free)):
            if stored and row.label:
                aligned = align(np.array(stored), row.classes, row.label, two_way=two_way)
                ratios |= {name + suffix: ratio for name, ratio in acceptance(*aligned).items()}
        yield row, ratios


def align(
    probabilities: Probabilities, classes: Sequence[str], label: str, *, two_way: bool
) -> tuple[Probabilities, int]:
    """The probabilities in a fixed order of classes, and the gold label's index in that order."""
    if two_way:
        entailed = probabilities[:, classes.index(ENTAILMENT)]
        return np.stack([entailed, 1 - entailed], axis=1), int(label != ENTAILMENT)
    return probabilities[:, [classes.index(name) for name in THREE_WAY]], THREE_WAY.index(label)


def acceptance(probabilities: Probabilities, gold: int) -> Ratios:
    """Row 0 is the original. A permutation is accepted if it gets the original's gold label."""
    correct, *accepted = (probabilities.argmax(axis=1) == gold).tolist()
    kept, hits = bool(accepted), sum(accepted)
    pr = hits / len(accepted) if kept else 0.0

    def mean(value: float, counts: bool) -> tuple[float, float]:
        return (value, 1) if counts else (0, 0)

    return {
        "accuracy": mean(correct, kept),
        "omega_max": mean(hits > 0, kept),
        "omega_rand": mean(hits * probabilities.shape[1] > len(accepted), kept),
        "p_c": mean(pr, correct and hits > 0),
        "p_f": mean(pr, not correct and hits > 0),
        "p_c_all": mean(pr, correct and kept),
        "p_f_all": mean(pr, not correct and kept),
        "entropy": mean(entr(probabilities[1:]).sum() / max(1, len(accepted)), kept),
        "accuracy_all": mean(correct, True),
    }
