"""Batches of similar length under a token budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import torch

Item = TypeVar("Item")
Result = TypeVar("Result")


def plan_batches(sizes: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices, longest first, so that a batch padded to its longest item fits the budget.

    An item over the budget gets a batch of its own.
    """
    order = sorted(range(len(sizes)), key=lambda index: -sizes[index])
    start = 0
    while start < len(order):
        count = max(1, budget // max(1, sizes[order[start]]))
        yield order[start : start + count]
        start += count


def map_batches(
    compute: Callable[[list[Item]], Iterable[Result]],
    items: Sequence[Item],
    size: Callable[[Item], int],
    budget: int,
) -> list[Result]:
    """One result for each item, in the items' order."""
    results: dict[int, Result] = {}
    for batch in plan_batches([size(item) for item in items], budget):
        results.update(zip(batch, compute([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]


def pad(
    rows: Sequence[Sequence[int]], value: int, device: torch.device, *, left: bool = False
) -> torch.Tensor:
    """[rows, longest]"""
    width = max(map(len, rows))
    fills = ([value] * (width - len(row)) for row in rows)
    padded = [
        [*fill, *row] if left else [*row, *fill] for row, fill in zip(rows, fills, strict=True)
    ]
    return torch.tensor(padded, dtype=torch.long, device=device)
