"""Reorderings of words in which no position keeps its word."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence


def has_derangements(words: Sequence[str], count: int) -> bool:
    """Whether there are at least `count` distinct ones."""
    repeats = Counter(words).values()
    if 2 * max(repeats, default=0) > len(words):
        return False
    if len(repeats) < 3:  # two words can only trade all their places
        return count <= len(repeats) // 2
    # A third word gives at least half as many as there are words. Counting them takes far longer.
    if len(words) >= 2 * count:
        return True
    # Within one derangement, words that occur once can be rearranged among their own places.
    singles = sum(repeat == 1 for repeat in repeats)
    if singles >= 2 and math.factorial(min(singles, 20)) // 3 >= count:
        return True
    return count_derangements(words) >= count


def count_derangements(words: Sequence[str]) -> int:
    """The exact number, by inclusion and exclusion over the positions that keep their word."""
    repeats = Counter(words).values()
    ways = [1]  # ways[k]: choices of k words, each put on a place that held the same word
    for repeat in repeats:
        product = [0] * (len(ways) + repeat)
        for kept in range(repeat + 1):
            factor = math.comb(repeat, kept) * math.perm(repeat, kept)
            for k, before in enumerate(ways):
                product[k + kept] += before * factor
        ways = product
    signed = sum((-1) ** k * way * math.factorial(len(words) - k) for k, way in enumerate(ways))
    return int(signed) // math.prod(map(math.factorial, repeats))


def draw_derangements(words: Sequence[str], count: int, rng: random.Random) -> list[list[int]]:
    """`count` orders of the words' indices that read differently. `has_derangements` must hold."""

    def draw() -> list[int]:
        order = list(range(len(words)))
        rng.shuffle(order)
        # Redrawing the whole order would take exponentially long on text with many repeats, so
        # a word in its own place is swapped with one for which the swap suits both.
        for at, word in enumerate(words):
            while words[order[at]] == word:
                other = rng.randrange(len(words))
                if word not in (words[other], words[order[other]]):
                    order[at], order[other] = order[other], order[at]
        return order

    return first_distinct(words, count, iter(draw, None))


def first_distinct(
    words: Sequence[str], count: int, orders: Iterator[list[int]]
) -> list[list[int]]:
    """The first `count` of the orders that read differently, or none if there are fewer."""
    found: dict[tuple[str, ...], list[int]] = {}
    while len(found) < count and (order := next(orders, None)):
        found.setdefault(tuple(words[index] for index in order), order)
    return list(found.values()) if len(found) == count else []
