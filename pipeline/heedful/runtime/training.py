"""The one training loop."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import torch

from heedful.errors import InputError
from heedful.runtime.batching import halved, plan_batches
from heedful.runtime.checkpoint import checkpoint_loss, restore_checkpoint, save_checkpoint
from heedful.runtime.device import Runtime
from heedful.runtime.processes import process_count, process_index, sum_over_processes
from heedful.runtime.progress import progress
from heedful.runtime.settings import Training

MAX_GRADIENT_NORM = 1.0
_BATCHES_SORTED_TOGETHER = 32
# Adam's steps are bounded, so a loss can blow up and stay finite. It has diverged if it passes both
# this many times the first step's and this many nats.
_DIVERGED_TIMES, _DIVERGED_NATS = 10, 50


@dataclass(frozen=True)
class Objective[Item]:
    """What to train and toward what. An update minimises `sum(loss) / sum(weight)`."""

    name: str
    module: torch.nn.Module  # its parameters that require a gradient are trained
    items: Callable[[int], Sequence[Item]]  # by epoch; equally many in each
    size: Callable[[Item], int]  # in tokens
    weight: Callable[[Item], int]
    loss: Callable[[list[Item]], torch.Tensor]  # summed over the items


def train[Item](
    objective: Objective[Item], settings: Training, runtime: Runtime, seed: int, scratch: Path
) -> None:
    """Train in place, resuming from a checkpoint in `scratch` with the same final weights.

    Of several processes, only the first returns: it alone has anything to save.
    """
    weights = [weight for weight in objective.module.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, weight_decay=settings.weight_decay, fused=True)
    latest, best = scratch / "latest.safetensors", scratch / "best.safetensors"
    done = restore_checkpoint(latest, optimizer) if latest.exists() else 0
    most = checkpoint_loss(latest) if done else math.inf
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
                loss, runtime = _gradients(objective, batch, runtime)
                loss = _update(objective.name, loss, optimizer, step, most)
                most = most if step else max(_DIVERGED_TIMES * loss, _DIVERGED_NATS)
                objective.module.eval()
                if process_index():
                    continue
                if held_out and (step + 1) % per_epoch == 0:
                    score = _held_out_loss(objective, held_out, runtime)
                    if not best.exists() or score < checkpoint_loss(best):
                        save_checkpoint(best, optimizer, step + 1, score)
                if time.monotonic() - saved_at >= runtime.checkpoint_seconds:
                    save_checkpoint(latest, optimizer, step + 1, most)
                    saved_at = time.monotonic()
                bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
                bar.update()
    if process_index():
        raise SystemExit(0)
    if held_out:
        restore_checkpoint(best, optimizer)


def learning_rate(settings: Training, step: int, steps: int) -> float:
    warmup = int(settings.warmup * steps)
    return settings.lr * min((step + 1) / (warmup + 1), (steps - step) / (steps - warmup))


def _batches[Item](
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


def _losses[Item](
    objective: Objective[Item], items: list[Item], weight: int, runtime: Runtime
) -> Iterator[torch.Tensor]:
    """The items' loss over `weight`, in one part for each pass that the token budget needs."""
    for part in plan_batches([objective.size(item) for item in items], runtime.batch_tokens):
        with runtime.autocast():
            loss = objective.loss([items[index] for index in part]) / weight
        yield loss


def _gradients[Item](
    objective: Objective[Item], batch: list[Item], runtime: Runtime
) -> tuple[float, Runtime]:
    """This process's part of the batch's mean loss, and a runtime whose budget fitted in memory."""
    own, weight = batch[process_index() :: process_count()], sum(map(objective.weight, batch))
    while True:
        objective.module.zero_grad()
        try:
            return sum(map(_backward, _losses(objective, own, weight, runtime))), runtime
        except (MemoryError, RuntimeError) as error:
            budget = halved(runtime.batch_tokens, [objective.size(item) for item in own], error)
            runtime = replace(runtime, batch_tokens=budget)


def _backward(loss: torch.Tensor) -> float:
    torch.autograd.backward(loss)
    return loss.item()


def _update(
    name: str, loss: float, optimizer: torch.optim.Optimizer, step: int, most: float
) -> float:
    weights = optimizer.param_groups[0]["params"]
    if process_count() > 1:
        total = weights[0].new_tensor(loss)
        for weight in weights:
            weight.grad = torch.zeros_like(weight) if weight.grad is None else weight.grad
        sum_over_processes([total, *(weight.grad for weight in weights)])
        loss = total.item()
    norm = torch.nn.utils.get_total_norm([each.grad for each in weights if each.grad is not None])
    if not math.isfinite(loss + norm.item()) or loss > most:
        raise InputError(f"{name} diverged at step {step + 1} (loss {loss:.3g}); lower its `lr`")
    # The fused step divides by this as it reads each gradient, which saves a pass over them all.
    optimizer.grad_scale = (norm / MAX_GRADIENT_NORM).clamp(min=1)  # type: ignore[attr-defined]
    optimizer.step()
    optimizer.zero_grad()
    return loss


@torch.no_grad()
def _held_out_loss[Item](objective: Objective[Item], items: list[Item], runtime: Runtime) -> float:
    weight = sum(map(objective.weight, items))
    return sum(loss.item() for loss in _losses(objective, items, weight, runtime))
