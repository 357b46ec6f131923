"""95% intervals for a ratio of sums."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.typing import NDArray

RESAMPLES = 2000
_AT_ONCE = 200
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    value: float | None  # None if no example counts
    low: float | None  # None too if there is only one group to resample
    high: float | None
    n: int


def estimate(scores: pd.DataFrame) -> Estimate:
    """From one metric's `group_id`, `numerator` and `denominator`, in any row order."""
    counted = scores[scores.denominator > 0].sort_values(["group_id", "numerator", "denominator"])
    if counted.empty:
        return Estimate(None, None, None, 0)
    n = len(counted)
    groups = counted.groupby("group_id")[["numerator", "denominator"]].sum().to_numpy()
    value = float(groups[:, 0].sum() / groups[:, 1].sum())
    share = counted.numerator.isin([0, 1]).all() and (counted.denominator == 1).all()
    # A bootstrap of 60 out of 60 has no width, so then even grouped rows get Wilson's.
    if share and (len(groups) == n or value in (0, 1)):
        return Estimate(value, *wilson(value, len(groups)), n)
    if len(groups) == 1:
        return Estimate(value, None, None, n)
    return Estimate(value, *bootstrap(groups), n)


def wilson(share: float, n: int) -> tuple[float, float]:
    centre = share + _Z**2 / (2 * n)
    spread = _Z * (share * (1 - share) / n + _Z**2 / (4 * n**2)) ** 0.5
    low, high = ((centre + sign * spread) / (1 + _Z**2 / n) for sign in (-1, 1))
    return max(0.0, min(low, share)), min(1.0, max(high, share))


def bootstrap(groups: NDArray[np.float64]) -> tuple[float, float]:
    """The percentile interval over seeded resamples of [groups, (numerator, denominator)]."""
    rng = np.random.default_rng(0)
    numerators, denominators = groups.T.copy()
    shape = (_AT_ONCE, len(groups))
    draws = (rng.integers(len(groups), size=shape) for _ in range(RESAMPLES // _AT_ONCE))
    ratios = [numerators[draw].sum(axis=1) / denominators[draw].sum(axis=1) for draw in draws]
    low, high = np.quantile(ratios, [0.025, 0.975])
    return float(low), float(high)
