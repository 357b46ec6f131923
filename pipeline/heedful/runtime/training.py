"""The one training loop."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import torch

from heedful.errors import InputError
from heedful.runtime.batching import plan_batches
from heedful.runtime.checkpoint import restore_checkpoint, save_checkpoint
from heedful.runtime.device import Runtime
from heedful.runtime.progress import progress
from heedful.runtime.settings import Training

Item = TypeVar("Item")

CHECKPOINT_SECONDS = 120.0
MAX_GRADIENT_NORM = 1.0
_BATCHES_SORTED_TOGETHER = 32


@dataclass(frozen=True)
class Objective(Generic[Item]):
    """What to train and toward what. An update minimises `sum(loss) / sum(weight)`."""

    name: str
    module: torch.nn.Module  # its parameters that require a gradient are trained
    items: Callable[[int], Sequence[Item]]  # by epoch; equally many in each
    size: Callable[[Item], int]  # in tokens
    weight: Callable[[Item], int]
    loss: Callable[[list[Item]], torch.Tensor]  # summed over the items


def train(
    objective: Objective[Item], settings: Training, runtime: Runtime, seed: int, scratch: Path
) -> None:
    """Train in place, resuming from a checkpoint in `scratch` with the same final weights."""
    weights = [weight for weight in objective.module.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, weight_decay=settings.weight_decay, fused=True)
    checkpoint = scratch / "checkpoint.safetensors"
    done = restore_checkpoint(checkpoint, optimizer) if checkpoint.exists() else 0
    saved_at = time.monotonic()
    objective.module.train(settings.dropout)
    with progress(objective.name, 0, "step", done) as bar:
        for step, bar.total, batch in _steps(objective, settings, seed):
            if step < done:
                continue
            # Seeding each step makes dropout repeat after a resume, with no generator to save.
            torch.manual_seed(random.Random(f"{seed} step {step}").getrandbits(63))
            loss = _accumulate_gradients(objective, batch, runtime)
            norm = torch.nn.utils.clip_grad_norm_(weights, MAX_GRADIENT_NORM)
            if not math.isfinite(loss + norm.item()):
                raise InputError(f"{objective.name} diverged at step {step + 1}; lower its `lr`")
            optimizer.param_groups[0]["lr"] = learning_rate(settings, step, bar.total)
            optimizer.step()
            optimizer.zero_grad()
            bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
            bar.update()
            if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, optimizer, step + 1)
                saved_at = time.monotonic()
    objective.module.eval()


def learning_rate(settings: Training, step: int, steps: int) -> float:
    warmup = int(settings.warmup * steps)
    return settings.lr * min((step + 1) / (warmup + 1), (steps - step) / (steps - warmup))


def _steps(
    objective: Objective[Item], settings: Training, seed: int
) -> Iterator[tuple[int, int, list[Item]]]:
    """(step, number of steps, batch). Batches hold items of similar size, in random order."""
    size, pool = settings.batch_size, settings.batch_size * _BATCHES_SORTED_TOGETHER
    for epoch in range(settings.epochs):
        shuffle = random.Random(f"{seed} epoch {epoch}").shuffle
        items = list(objective.items(epoch))
        shuffle(items)
        for start in range(0, len(items), pool):
            items[start : start + pool] = sorted(items[start : start + pool], key=objective.size)
        batches = [items[start : start + size] for start in range(0, len(items), size)]
        shuffle(batches)
        for step, batch in enumerate(batches, epoch * len(batches)):
            yield step, settings.epochs * len(batches), batch


def _accumulate_gradients(objective: Objective[Item], batch: list[Item], runtime: Runtime) -> float:
    """Backpropagate one batch in as many passes as the token budget needs; return its loss."""
    weight, total = sum(map(objective.weight, batch)), 0.0
    for part in plan_batches([objective.size(item) for item in batch], runtime.batch_tokens):
        with runtime.autocast():
            loss = objective.loss([batch[index] for index in part]) / weight
        torch.autograd.backward(loss)
        total += loss.item()
    return total
