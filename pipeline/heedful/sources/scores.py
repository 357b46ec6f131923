"""Per-example scores: the stored form of every metric. They hold no text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from heedful.sources.identity import Identified

# One example's (numerator, denominator) for each metric. A metric is the ratio of their sums,
# so a denominator of 0 leaves the example out of it.
Ratios = Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class Score:
    table: str
    dataset: str
    split: str
    model: str
    method: str
    precision: str
    metric: str
    id: str
    group_id: str
    numerator: float
    denominator: float


@dataclass(frozen=True)
class Subject:
    """What was measured, and on which data."""

    table: str
    dataset: str
    split: str
    model: str
    method: str
    precision: str

    def scores(self, row: Identified, ratios: Ratios) -> Iterable[Score]:
        for metric, (numerator, denominator) in ratios.items():
            yield Score(
                **vars(self),
                metric=metric,
                id=row.id,
                group_id=row.group_id,
                numerator=float(numerator),
                denominator=float(denominator),
            )
