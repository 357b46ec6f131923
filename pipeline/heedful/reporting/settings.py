"""Settings of the tables and of the metric diff."""

from typing import Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, model_validator

from heedful.reporting.metrics import METRICS
from heedful.settings import Settings

# How far two training seeds of the demo may differ; docs/ci.md has the measurement.
_TOLERANCES = {
    "precision_at_1": 0.08,
    "precision_at_1_persona": 0.08,
    "perplexity": 0.03,
    "swap_accuracy": 0.05,
    "rougeL": 0.027,
    "highlight_recall": 0.11,
    "accuracy": 0.014,
    "accuracy_all": 0.014,
    "abstained": 0.014,
    "omega_max": 0.04,
    "omega_rand": 0.025,
    "p_c": 0.055,
    "p_f": 0.08,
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
