"""Settings of the word-order audit."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, PositiveInt

from heedful.runtime.settings import Training
from heedful.settings import Settings

HardeningName = Literal["max-entropy"]
PermutationCount = Annotated[int, Field(ge=1, le=1000)]


class Permutations(Settings):
    count: PermutationCount = 100


class Audit(Settings):
    limit: PositiveInt | None = None  # examples of each test set, if fewer than were permuted
    cue_free: bool = True  # also measure without case and spacing, at twice the cost


class Hardening(Settings):
    training: Training
    permutations: PermutationCount = 1  # of each original, drawn anew in each epoch
    weight: NonNegativeFloat = 1.0  # the paper's lambda
