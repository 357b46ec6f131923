"""The paper's analyses, one example at a time. A metric `NAME@X` is one point of a curve."""

from collections.abc import Iterable

import numpy as np

from heedful.order.acceptance import Outcome
from heedful.order.rows import Trait
from heedful.sources.scores import Ratios

_THRESHOLDS = range(10)  # in tenths
_BLEU = (0, 0.15, 0.3, 0.45, 0.6, 0.75)
# For each trait, the lower edge of each bin. The last bin has no upper edge.
_BINS = {
    "bleu2": _BLEU,
    "bleu3": _BLEU,
    "bleu4": _BLEU,
    "pos_ratio": (0, 0.8, 0.85, 0.9, 0.95, 1, 1.05),
    "length": (0, 10, 15, 20, 30, 40),
}


def analysis_ratios(outcome: Outcome, traits: Iterable[Trait]) -> Ratios:
    """For a pair that was permuted. A point that it does not count toward is left out."""
    accepted, hits = outcome.accepted, int(outcome.accepted.sum())
    ratios: dict[str, tuple[float, float]] = {
        f"omega_x@{tenths / 10:g}": (10 * hits > tenths * len(accepted), 1)
        for tenths in _THRESHOLDS
    }
    if hits:
        group = "right" if outcome.correct else "wrong"
        ratios[f"accepted_entropy@{group}"] = (outcome.entropy[accepted].sum(), hits)
    for trait in traits:
        edges = _BINS[trait.name]
        bins = np.digitize(trait.values, edges) - 1
        for index in np.unique(bins):
            inside = accepted[bins == index]
            ratios[f"by_{trait.name}@{edges[index]:g}"] = (int(inside.sum()), len(inside))
    return ratios
