"""Reorderings that leave part of a sentence's order as it was.

These cannot be counted beforehand, so each gives up, with none, after a fixed number of tries.
"""

import random
from collections.abc import Callable, Sequence
from itertools import pairwise

from heedful.order.derangements import draw_derangements, first_distinct, has_derangements

_TRIES_FOR_EACH = 50


def draw_partial(
    words: Sequence[str], count: int, share: float, rng: random.Random
) -> list[list[int]]:
    """Orders that move `share` of the words, at least two, and leave the rest in place."""
    moved = min(len(words), max(2, round(share * len(words))))

    def draw() -> list[int] | None:
        places = rng.sample(range(len(words)), moved)
        if not has_derangements(chosen := [words[at] for at in places], 1):
            return None
        order = list(range(len(words)))
        for place, index in zip(places, draw_derangements(chosen, 1, rng)[0], strict=True):
            order[place] = places[index]
        return order

    return _tried(words, count, draw) if moved >= 2 else []


def draw_chunked(words: Sequence[str], count: int, rng: random.Random) -> list[list[int]]:
    """Orders that shuffle a random number of runs of words. No position keeps its word."""

    def draw() -> list[int] | None:
        cuts = sorted(rng.sample(range(1, len(words)), rng.randrange(1, len(words))))
        chunks = [range(*ends) for ends in pairwise([0, *cuts, len(words)])]
        rng.shuffle(chunks)
        order = [index for chunk in chunks for index in chunk]
        return order if all(words[index] != words[at] for at, index in enumerate(order)) else None

    return _tried(words, count, draw)


def _tried(
    words: Sequence[str], count: int, draw: Callable[[], list[int] | None]
) -> list[list[int]]:
    tries = (draw() for _ in range(_TRIES_FOR_EACH * count))
    return first_distinct(words, count, filter(None, tries))
