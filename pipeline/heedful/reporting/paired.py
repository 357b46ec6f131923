"""The difference between two figures, by a bootstrap that is paired by example."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from heedful.reporting.intervals import reported, resampled

_FEWEST = 5  # groups on each side; a bootstrap of fewer is far too sure


@dataclass(frozen=True)
class Difference:
    first: float
    second: float
    error: float  # the standard error of `value`; infinite if there are too few examples
    groups: int

    @property
    def value(self) -> float:
        return self.first - self.second

    def interval(self, tests: int = 1) -> tuple[float, float]:
        """One of `tests` intervals that hold all at once with 95% confidence, by Bonferroni.

        It is Student's, since resamples are too few to place so distant a percentile.
        """
        reach = self.error * float(stdtrit(max(1, self.groups - 1), 1 - 0.025 / tests))
        return self.value - reach, self.value + reach

    def sign(self, tests: int = 1) -> int:
        """0 unless the difference is significant."""
        low, high = self.interval(tests)
        return (low > 0) - (high < 0)

    def plus(self, margin: float) -> Difference:
        return replace(self, first=self.first + margin)


def in_common(first: pd.DataFrame, second: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return first[first.id.isin(second.id)], second[second.id.isin(first.id)]


def shared_difference(first: pd.DataFrame, second: pd.DataFrame) -> Difference | None:
    """On the examples that both have."""
    return difference(*in_common(first, second))


def within_examples(first: pd.DataFrame, second: pd.DataFrame) -> Difference | None:
    """The mean of each example's own difference, over those that have scores on both sides.

    Examples fall unevenly into bins, so pooled bins would differ even if none of them changed.
    """

    def shares(scores: pd.DataFrame) -> pd.DataFrame:
        sums = scores.groupby(["id", "group_id"], as_index=False).agg(
            {"metric": "first", "numerator": "sum", "denominator": "sum"}
        )
        return sums.assign(numerator=sums.numerator / sums.denominator, denominator=1.0)

    return shared_difference(shares(first), shares(second))


def difference(first: pd.DataFrame, second: pd.DataFrame) -> Difference | None:
    """Of two sets of scores. None if no example counts toward one of them."""
    sums = [
        each.groupby("group_id")[["numerator", "denominator"]].sum() for each in (first, second)
    ]
    groups = pd.concat(sums, axis=1).sort_index().fillna(0).to_numpy(float)
    if not (counted := min(int((each.denominator > 0).sum()) for each in sums)):
        return None
    totals = np.vstack([groups.sum(axis=0), resampled(groups)])
    totals = totals[(totals[:, 1::2] > 0).all(axis=1)]
    values = reported(first.metric.iloc[0], totals[:, ::2] / totals[:, 1::2])
    error = float(np.std(values[1:, 0] - values[1:, 1])) if counted >= _FEWEST else np.inf
    return Difference(float(values[0, 0]), float(values[0, 1]), error, counted)
