"""Settings of focus control."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from heedful.settings import Settings

AttributionName = Literal[
    "loo", "attention", "grad-norm", "grad-input", "cross-loo", "gate", "gate-loo"
]
BaselineName = Literal["vanilla", "padding", "keywords"]


class Layout(Settings):
    """How sentences become one input. Focus vectors are stored with theirs."""

    prefix: str = ""
    separator: str = " "
    suffix: str = ""
    chat: bool = True  # a decoder-only model gets its chat template, if it has one
    lowercase: bool = False  # inputs and targets alike
    max_input_tokens: Annotated[int, Field(ge=8)] = 512
    max_target_tokens: Annotated[int, Field(ge=4)] = 128
    keep: Literal["start", "end"] = "start"  # the part of a long input that is kept


def cased(layout: Layout, text: str) -> str:
    return text.lower() if layout.lowercase else text


class HighlightCount(Settings):
    """A training example gets `share` highlights for each sentence `of` its input or target."""

    share: Annotated[float, Field(gt=0, le=1)]
    of: Literal["input", "target"] = "input"
    min: PositiveInt
    max: PositiveInt

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError("min is above max")
        return self


class Recipe(Settings):
    """Our changes to how vectors are made. The defaults are the paper's method."""

    paired: bool = False  # in dialogue, highlight the best persona line and the best turn
    contrast: NonNegativeFloat = 0.0  # the weight of a loss against wrong highlights
    shrink: Annotated[float, Field(gt=0, le=1)] = 1.0  # the share of the trained effect to keep
    offset: NonNegativeFloat = 0.0  # an attention offset to store beside the vectors


class Keywords(Settings):
    count: PositiveInt
    max_words: PositiveInt  # in one key phrase


class Decoding(Settings):
    beams: Annotated[int, Field(ge=1, le=256)]
    min_tokens: NonNegativeInt = 0
    max_tokens: PositiveInt
    no_repeat_ngram: NonNegativeInt = 0
    length_penalty: float = 1.0

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min_tokens > self.max_tokens:
            raise ValueError("min_tokens is above max_tokens")
        return self


class Evaluation(Settings):
    decoding: Decoding
    generation_limit: NonNegativeInt | None = None  # rows of each split to generate for
    lead: PositiveInt | None = None  # also generate for a random highlight after this many


class Dial(Settings):
    """How trained vectors are evaluated."""

    strength: NonNegativeFloat = 1.0
    curve: tuple[NonNegativeFloat, ...] = ()  # further strengths, scored on dev
    random: bool = False  # also evaluate with random highlights


class BertScore(Settings):
    layer: PositiveInt
