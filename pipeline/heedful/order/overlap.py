"""How much local order a permutation keeps, and how long its sentences are."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from heedful.order.rows import Permuted, Trait

_LONGEST = 4


def bleu(original: Sequence[str], permutations: Sequence[Sequence[str]]) -> list[list[float]]:
    """BLEU-1 to BLEU-4 of each, unsmoothed. Lengths are equal, so brevity has no penalty."""

    def ngrams(tokens: Sequence[str], n: int) -> Counter[tuple[str, ...]]:
        return Counter(zip(*(tokens[start:] for start in range(n)), strict=False))

    sizes = range(1, _LONGEST + 1)
    wanted = {n: ngrams(original, n) for n in sizes}
    precisions = [
        [(ngrams(tokens, n) & wanted[n]).total() / wanted[n].total() for n in sizes]
        for tokens in permutations
    ]
    scores: list[list[float]] = (np.cumprod(precisions, axis=1) ** (1 / np.array(sizes))).tolist()
    return scores


def overlap_traits(row: Permuted) -> Iterator[Trait]:
    """Each is the mean over the sides that are permuted."""
    if sides := row.permuted_sides():
        scores = np.mean([bleu(*side) for side in sides], axis=0)
        for n in range(2, _LONGEST + 1):
            yield Trait(row.id, f"bleu{n}", tuple(scores[:, n - 1].tolist()))
        length = sum(len(original) for original, _ in sides) / len(sides)
        yield Trait(row.id, "length", (length,) * row.count)
