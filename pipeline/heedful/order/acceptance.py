"""The acceptance metrics, one example at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from heedful.order.rows import Prediction
from heedful.sources.labels import NON_ENTAILMENT, THREE_WAY, UNREADABLE, merged, two_way
from heedful.sources.pairs import Texts
from heedful.sources.scores import Ratios


@dataclass(frozen=True)
class Outcome:
    """How a classifier did on one pair. The arrays have an entry for each permutation."""

    classes: tuple[str, ...]  # the task's, and `UNREADABLE` if the model can abstain
    label: str
    original: str
    predicted: NDArray[np.str_]
    entropy: NDArray[np.float64]

    @property
    def correct(self) -> bool:
        return self.original == self.label

    @property
    def accepted(self) -> NDArray[np.bool_]:
        """A permutation is accepted if it gets the original's gold label."""
        return np.asarray(self.predicted == self.label)

    @property
    def still_right(self) -> bool:
        return self.correct and bool(self.accepted.any())

    def example(self, texts: Sequence[Texts]) -> tuple[Texts, Texts]:
        """From `Permuted.texts`, the original and the first permutation that was accepted."""
        return texts[0], texts[1 + int(self.accepted.argmax())]

    @property
    def choices(self) -> int:
        """The paper's m: a guess is right once in so many times."""
        return len(set(self.classes) - {UNREADABLE})


def outcome_of(
    label: str, outputs: Sequence[str], probabilities: Sequence[Sequence[float]], merge: bool
) -> Outcome:
    """`probabilities` is [texts, outputs], for the original and then its permutations."""
    read = merged if merge else str
    names = [read(name) for name in outputs]
    usual = [name for name in (*THREE_WAY, NON_ENTAILMENT) if name in names]
    classes = tuple(dict.fromkeys(usual + names))
    summed = np.array(probabilities) @ (np.array(names)[:, None] == np.array(classes))
    predicted = np.array(classes)[summed.argmax(axis=1)]
    entropy = entr(summed[1:]).sum(axis=1)
    return Outcome(classes, read(label), str(predicted[0]), predicted[1:], entropy)


def outcomes(
    predictions: Sequence[Prediction], *, cue_free: bool = False
) -> Iterator[tuple[Prediction, Outcome]]:
    """For one data set."""
    merge = two_way(label for row in predictions for label in (row.label, *row.classes))
    for row in predictions:
        if row.label and (stored := row.cue_free if cue_free else row.probabilities):
            yield row, outcome_of(row.label, row.classes, stored, merge)


def original_ratios(outcome: Outcome) -> Ratios:
    """Those that every labelled pair has, permuted or not."""
    ratios = {"accuracy_all": (outcome.correct, 1)}
    if UNREADABLE in outcome.classes:
        ratios["abstained"] = (outcome.original == UNREADABLE, 1)
    return ratios


def acceptance_ratios(outcome: Outcome) -> Ratios:
    correct, count, hits = outcome.correct, len(outcome.predicted), int(outcome.accepted.sum())
    kept, pr = count > 0, hits / max(1, count)

    def mean(value: float, counts: bool) -> tuple[float, float]:
        return (value, 1) if counts else (0, 0)

    ratios = {
        "accuracy": mean(correct, kept),
        "omega_max": mean(hits > 0, kept),
        "omega_rand": mean(hits * outcome.choices > count, kept),
        "p_c": mean(pr, correct and hits > 0),
        "p_f": mean(pr, not correct and hits > 0),
        "p_c_all": mean(pr, correct and kept),
        "p_f_all": mean(pr, not correct and kept),
        "entropy": (outcome.entropy.sum(), count),
    }
    for name in outcome.classes:
        ratios[f"predicted_{name}"] = (int((outcome.predicted == name).sum()), count)
    if UNREADABLE in outcome.classes:
        ratios["abstained_short"] = mean(outcome.original == UNREADABLE, not kept)
    return ratios


def score_predictions(
    predictions: Sequence[Prediction], *, permuted: bool = True
) -> Iterator[tuple[Prediction, Ratios]]:
    """Score one data set. Unless it was `permuted`, only pairs with no label are left out."""
    for row in predictions:
        yield row, {"left_out": (len(row.probabilities) <= int(permuted), 1)}
    for suffix in ("", "_cue_free"):
        for row, outcome in outcomes(predictions, cue_free=bool(suffix)):
            ratios = {
                **(acceptance_ratios(outcome) if permuted else {}),
                **original_ratios(outcome),
            }
            yield row, {name + suffix: ratio for name, ratio in ratios.items()}
