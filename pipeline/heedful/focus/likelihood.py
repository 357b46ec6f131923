"""log P(target given input, highlights): the quantity that all training and scoring rests on."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain, groupby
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
    generator: Generator, control: Control, rows: Sequence[Encoded], copies: int = 1
) -> torch.Tensor:
    batch = Batch.of(generator, rows)
    with control(generator, batch.highlighted[::copies]):
        return batch.log_likelihood(generator, copies)


@torch.inference_mode()
def log_likelihoods(
    generator: Generator, rows: Sequence[Encoded], control: Control = no_control
) -> dict[Encoded, float]:
    """Equal rows are computed once, so they tie exactly at any precision."""
    by_prompt: dict[Encoded, list[Encoded]] = defaultdict(list)
    for row in dict.fromkeys(rows):
        by_prompt[row.prompt()].append(row)

    def compute(groups: list[list[Encoded]]) -> list[list[float]]:
        log_p = batch_log_likelihood(generator, control, [*chain(*groups)], len(groups[0]))
        return log_p.view(len(groups), -1).tolist()

    def size(group: list[Encoded]) -> int:
        return len(group[0].input_ids) + len(group) * max(len(row.target_ids) for row in group)

    found: dict[Encoded, float] = {}
    for _, equally_large in groupby(sorted(by_prompt.values(), key=len), key=len):
        groups = list(equally_large)
        values = map_batches(compute, groups, size, generator.runtime.batch_tokens)
        found.update(zip(chain(*groups), chain(*values), strict=True))
    require_finite(generator, found.values())
    return found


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
