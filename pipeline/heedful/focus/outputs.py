"""What evaluation stores for each example, so that a new metric never reruns a model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Output:
    id: str
    method: str
    target_tokens: int
    log_likelihood: float  # of the target, under its own highlights
    swapped: tuple[float, ...]  # under each different set of highlights on the same sentences
    sentence_indices: tuple[int, ...]  # those that the model saw: a long input is cut
    generation: str | None  # None past the generation limit
    non_lead: int | None  # a random sentence after the lead
    non_lead_generation: str | None  # with that sentence alone highlighted
