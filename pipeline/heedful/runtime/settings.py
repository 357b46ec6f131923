"""Settings of the runtime and of the training loop."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from heedful.settings import Settings

Precision = Literal["auto", "bf16", "fp32"]


class RuntimeSettings(Settings):
    device: Annotated[str, Field(pattern=r"^(auto|cpu|mps|cuda(:[0-9]+)?)$")] = "auto"
    precision: Precision = "auto"
    batch_tokens: PositiveInt | Literal["auto"] = "auto"
    workers: NonNegativeInt = 0  # of Ray, for inference
    processes: PositiveInt = 1  # for training, each with a device
    checkpoint_seconds: NonNegativeFloat = 120


class Training(Settings):
    """AdamW, with a learning rate that rises over the `warmup` share of steps and falls to 0."""

    epochs: PositiveInt
    batch_size: PositiveInt  # examples in one update, however many passes memory needs for it
    lr: PositiveFloat
    warmup: Annotated[float, Field(ge=0, lt=1)] = 0.05
    weight_decay: NonNegativeFloat = 0.0
    dropout: bool = False
    holdout: NonNegativeInt = 0  # rows set aside, to keep the epoch that does best on them
