"""Settings of the tables and of the metric diff."""

from typing import Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, model_validator

from heedful.reporting.metrics import METRICS
from heedful.settings import Settings

# How far two training seeds of the demo may differ; docs/ci.md has the measurement.
_TOLERANCES = {
    "precision_at_1": 0.05,
}


class Report(Settings):
    more_seeds: tuple[NonNegativeInt, ...] = ()
    tolerances: dict[str, NonNegativeFloat] = Field(default={})

    @model_validator(mode="after")
    def _name_metrics(self) -> Self:
        if unknown := self.tolerances.keys() - METRICS.keys():
            raise ValueError(f"there is no metric '{min(unknown)}'; use {', '.join(METRICS)}")
        return self

    def tolerance(self, metric: str, before: float) -> float:
        """In the metric's own units. A perplexity's is set as a share of its value."""
        name = metric.removesuffix("_cue_free")
        found = (_TOLERANCES | self.tolerances).get(name, 0)
        return found * before if name.startswith("perplexity") else found
