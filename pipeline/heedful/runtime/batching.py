"""Batches of similar length under a token budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import torch

from heedful.errors import InputError, out_of_memory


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


def halved(budget: int, sizes: Sequence[int], error: Exception) -> int:
    """A budget to try after items of these sizes ran out of memory. Other errors are raised."""
    if not out_of_memory(error):
        raise error
    if len(sizes) < 2 or budget < 2 * min(sizes):
        raise InputError(
            "one row alone does not fit in the device's memory; free some, or use shorter inputs"
            " or a smaller model"
        )
    return min(budget, len(sizes) * max(sizes)) // 2


def map_batches[Item, Result](
    compute: Callable[[list[Item]], Iterable[Result]],
    items: Sequence[Item],
    size: Callable[[Item], int],
    budget: int,
) -> list[Result]:
    """One result for each item, in the items' order. If memory runs out, batches are halved."""
    results: dict[int, Result] = {}
    while left := [index for index in range(len(items)) if index not in results]:
        sizes = [size(items[index]) for index in left]
        try:
            for part in plan_batches(sizes, budget):
                batch = [left[at] for at in part]
                results.update(zip(batch, compute([items[index] for index in batch]), strict=True))
        except (MemoryError, RuntimeError) as error:
            budget = halved(budget, [sizes[at] for at in part], error)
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
