"""The one training loop."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

import torch

from heedful.errors import InputError
from heedful.runtime.batching import plan_batches
from heedful.runtime.checkpoint import checkpoint_loss, restore_checkpoint, save_checkpoint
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
    latest, best = scratch / "latest.safetensors", scratch / "best.safetensors"
    done = restore_checkpoint(latest, optimizer) if latest.exists() else 0
    items = lru_cache(maxsize=1)(objective.items)
    held_out = list(items(0)[: settings.holdout])
    per_epoch = math.ceil((len(items(0)) - len(held_out)) / settings.batch_size)
    if per_epoch == 0:
        raise InputError(f"{objective.name} has no rows left to train on; lower its `holdout`")
    steps, saved_at = per_epoch * settings.epochs, time.monotonic()
    with progress(objective.name, steps, "step", done) as bar:
        for epoch in range(done // per_epoch, settings.epochs):
            rng = random.Random(f"{seed} epoch {epoch}")
            batches = _batches(items(epoch)[len(held_out) :], objective, settings.batch_size, rng)
            for step, batch in enumerate(batches, epoch * per_epoch):
                if step < done:
                    continue
                # Seeding each step makes dropout repeat after a resume, with no state to save.
                torch.manual_seed(random.Random(f"{seed} step {step}").getrandbits(63))
                objective.module.train(settings.dropout)
                optimizer.param_groups[0]["lr"] = learning_rate(settings, step, steps)
                loss = _update(objective, batch, optimizer, runtime, step)
                objective.module.eval()
                if held_out and (step + 1) % per_epoch == 0:
                    score = _held_out_loss(objective, held_out, runtime)
                    if not best.exists() or score < checkpoint_loss(best):
                        save_checkpoint(best, optimizer, step + 1, score)
                if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                    save_checkpoint(latest, optimizer, step + 1, loss)
                    saved_at = time.monotonic()
                bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
                bar.update()
    if held_out:
        restore_checkpoint(best, optimizer)


def learning_rate(settings: Training, step: int, steps: int) -> float:
    warmup = int(settings.warmup * steps)
    return settings.lr * min((step + 1) / (warmup + 1), (steps - step) / (steps - warmup))


def _batches(
    rows: Sequence[Item], objective: Objective[Item], size: int, rng: random.Random
) -> list[list[Item]]:
    """One epoch's batches, each of items of similar length, in random order."""
    items, pool = list(rows), size * _BATCHES_SORTED_TOGETHER
    rng.shuffle(items)
    for start in range(0, len(items), pool):
        items[start : start + pool] = sorted(items[start : start + pool], key=objective.size)
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    rng.shuffle(batches)
    return batches


def _losses(
    objective: Objective[Item], batch: list[Item], runtime: Runtime
) -> Iterator[torch.Tensor]:
    """Parts that sum to the batch's mean loss, one for each pass that the token budget needs."""
    weight = sum(map(objective.weight, batch))
    for part in plan_batches([objective.size(item) for item in batch], runtime.batch_tokens):
        with runtime.autocast():
            loss = objective.loss([batch[index] for index in part]) / weight
        yield loss


def _update(
    objective: Objective[Item],
    batch: list[Item],
    optimizer: torch.optim.Optimizer,
    runtime: Runtime,
    step: int,
) -> float:
    total = 0.0
    for loss in _losses(objective, batch, runtime):
        torch.autograd.backward(loss)
        total += loss.item()
    norm = torch.nn.utils.clip_grad_norm_(optimizer.param_groups[0]["params"], MAX_GRADIENT_NORM)
    if not math.isfinite(total + norm.item()):
        raise InputError(f"{objective.name} diverged at step {step + 1}; lower its `lr`")
    optimizer.step()
    optimizer.zero_grad()
    return total


@torch.no_grad()
def _held_out_loss(objective: Objective[Item], items: list[Item], runtime: Runtime) -> float:
    return sum(loss.item() for loss in _losses(objective, items, runtime))
