"""What evaluation stores for each example, so that a new metric never reruns a model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Output:
    id: str
    group_id: str
    target: str
    target_tokens: int
    log_likelihood: float  # of the target, under its own highlights
    swapped: tuple[float, ...]  # under each different set of highlights on the same sentences
    highlights: int
    highlights_lost: int  # to the cut of a long input
    generation: str | None  # None past the generation limit
