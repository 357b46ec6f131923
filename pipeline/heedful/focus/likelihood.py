"""log P(target given input, highlights): the quantity that all training and scoring rests on."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

import torch

from heedful.errors import InputError
from heedful.focus.encoding import Batch, Encoded
from heedful.models.generator import Generator
from heedful.runtime.batching import map_batches
from heedful.runtime.training import Objective

# Steers a generator toward the [rows, tokens] highlights for the length of a block.
Control = Callable[[Generator, torch.Tensor], AbstractContextManager[Any]]


def no_control(generator: Generator, highlighted: torch.Tensor) -> AbstractContextManager[None]:
    return nullcontext()


def batch_log_likelihood(
    generator: Generator, control: Control, rows: Sequence[Encoded]
) -> torch.Tensor:
    batch = Batch.of(generator, rows)
    with control(generator, batch.highlighted):
        return batch.log_likelihood(generator)


@torch.inference_mode()
def log_likelihoods(
    generator: Generator, rows: Sequence[Encoded], control: Control = no_control
) -> dict[Encoded, float]:
    """Equal rows are computed once, so they tie exactly at any precision."""
    unique = list(dict.fromkeys(rows))
    values: list[float] = map_batches(
        lambda batch: batch_log_likelihood(generator, control, batch).tolist(),
        unique,
        Encoded.size,
        generator.runtime.batch_tokens,
    )
    require_finite(generator, values)
    return dict(zip(unique, values, strict=True))


def require_finite(generator: Generator, values: Iterable[float]) -> None:
    if not all(map(math.isfinite, values)):
        raise InputError(f"{generator.name} gave NaN or infinite scores; check its weights")


def likelihood_objective(
    name: str,
    trained: torch.nn.Module,
    generator: Generator,
    rows: Callable[[int], Sequence[Encoded]],
    control: Control = no_control,
) -> Objective[Encoded]:
    """Negative log-likelihood per token of each epoch's `rows`, to train a model or its control."""
    log_likelihood = partial(batch_log_likelihood, generator, control)
    return Objective(
        name,
        trained,
        items=rows,
        size=Encoded.size,
        weight=lambda row: len(row.target_ids),
        loss=lambda batch: -log_likelihood(batch).sum(),
    )
