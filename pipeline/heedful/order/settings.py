"""Settings of the word-order audit."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from heedful.runtime.settings import Training
from heedful.settings import Settings
from heedful.sources.settings import Selection

HardeningName = Literal["control", "max-entropy", "abstain"]
Language = Literal["en", "zh"]

MAX_PERMUTATIONS = 1000


class Permutations(Settings):
    count: Annotated[int, Field(ge=0, le=MAX_PERMUTATIONS)] = 100  # 0 scores originals alone
    language: Language = "en"
    sides: Literal["both", "premise", "hypothesis"] = "both"
    share: Annotated[float, Field(gt=0, le=1)] = 1.0  # of a side's words, to be moved
    chunks: bool = False  # move runs of words, so that some local order survives
    min_tokens: Annotated[int, Field(ge=2)] = 7  # of each side

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.chunks and self.share < 1:
            raise ValueError("`chunks` moves every word, so it cannot have a `share`")
        return self


class Hardening(Settings):
    training: Training
    permutations: Annotated[int, Field(ge=1, le=MAX_PERMUTATIONS)] = 1  # drawn anew in each epoch
    weight: NonNegativeFloat = 1.0  # the paper's lambda
    # Harder cases than the audit's, to give it a margin:
    one_side: Annotated[float, Field(ge=0, le=1)] = 0.0  # the share of pairs with one side permuted
    min_tokens: Annotated[int, Field(ge=2)] = 7
    freeze_embeddings: bool = False


class AuditedSet(Settings):
    source: str
    split: Literal["dev", "test"]
    limit: PositiveInt | None = None
    permutations: Permutations = Permutations()


class TrainingSet(Selection):
    language: Language = "en"
    max_words: PositiveInt | None = None  # in both sides together, counted by spaces


class Bag(Settings):
    data: str
    c: PositiveFloat = 0.1


class Audit(Settings):
    sets: Annotated[dict[str, PositiveInt | None], Field(min_length=1)]  # each with a limit
    cue_free: bool = True  # also measure without case and spacing, at twice the cost


class Study(Settings):
    set: str
    size: Annotated[int, Field(ge=2, multiple_of=2)] = 200
