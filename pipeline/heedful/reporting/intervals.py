"""95% intervals for a ratio of sums."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from heedful.sources.identity import Identified
from heedful.sources.scores import Ratios

RESAMPLES = 2000
_AT_ONCE = 200
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    value: float | None  # None if no example counts
    low: float | None  # None too if there is only one group to resample
    high: float | None
    n: int


class Figure(float):
    """An `Estimate` that can be used as a number. With no value it is NaN."""

    value: float | None
    low: float | None
    high: float | None
    n: int

    @classmethod
    def of(cls, found: Estimate) -> Figure:
        figure = cls("nan" if found.value is None else found.value)
        vars(figure).update(vars(found))
        return figure

    def __repr__(self) -> str:
        return interval_text(self.value, self.low, self.high)


def interval_text(value: Any, low: Any, high: Any, digits: int = 3) -> str:
    if pd.isna(value):
        return "none"
    interval = "" if pd.isna(low) else f" [{low:.{digits}f}, {high:.{digits}f}]"
    return f"{value:.{digits}f}{interval}"


def figures(examples: Iterable[tuple[Identified, Ratios]]) -> dict[str, Figure]:
    """Each metric over the examples that have it."""
    scores = pd.DataFrame(
        [
            (metric, row.group_id, float(numerator), float(denominator))
            for row, ratios in examples
            for metric, (numerator, denominator) in ratios.items()
        ],
        columns=["metric", "group_id", "numerator", "denominator"],
    )
    return {name: Figure.of(metric_estimate(name, rows)) for name, rows in scores.groupby("metric")}


def reported(metric: str, ratios: Any) -> Any:
    """A perplexity is stored as a loss, and reported as its exponential."""
    return np.exp(ratios) if metric.startswith("perplexity") else ratios


def metric_estimate(metric: str, scores: pd.DataFrame) -> Estimate:
    found = estimate(scores)
    value, low, high = (
        None if each is None else float(reported(metric, each))
        for each in (found.value, found.low, found.high)
    )
    return Estimate(value, low, high, found.n)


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
    numerators, denominators = resampled(groups).T
    low, high = np.quantile(numerators / denominators, [0.025, 0.975])
    return float(low), float(high)


def resampled(groups: NDArray[np.float64]) -> NDArray[np.float64]:
    """From [groups, columns] to each column's sum in each seeded resample."""
    rng, columns, shape = np.random.default_rng(0), groups.T.copy(), (_AT_ONCE, len(groups))
    draws = (rng.integers(len(groups), size=shape) for _ in range(RESAMPLES // _AT_ONCE))
    return np.hstack([[column[draw].sum(axis=1) for column in columns] for draw in draws]).T
