"""Permutations of NLI pairs, as the paper defines them."""

import random
from collections.abc import Sequence

from heedful.order.derangements import draw_derangements, has_derangements
from heedful.order.rows import Permuted
from heedful.order.words import is_word, split_words
from heedful.sources.identity import content_id
from heedful.sources.pairs import Pair

MIN_TOKENS = 7


def permute_pair(pair: Pair, count: int, seed: int | str) -> Permuted:
    """`count` permutations, distinct on each side, or none if a side cannot give that many.

    They depend on the seed and the pair's text alone, and a larger count only adds to them.
    """
    sides = [split_words(pair.premise), split_words(pair.hypothesis)]
    permuted: list[tuple[str, ...]] = [(), ()]
    if pair.label is not None and all(_is_permutable(side, count) for side in sides):
        permuted = [
            _permute(side, count, random.Random(content_id(str(seed), sides, index)))
            for index, side in enumerate(sides)
        ]
    rejoined = tuple(" ".join(side) for side in sides)
    return Permuted(pair.id, pair.premise, pair.hypothesis, pair.label, rejoined, *permuted)


def _words(tokens: Sequence[str]) -> list[str]:
    """Without case, so that "The" and "the" do not count as having moved by trading places."""
    return [token.lower() for token in tokens if is_word(token)]


def _is_permutable(tokens: Sequence[str], count: int) -> bool:
    return len(tokens) >= MIN_TOKENS and has_derangements(_words(tokens), count)


def _permute(tokens: Sequence[str], count: int, rng: random.Random) -> tuple[str, ...]:
    places = [at for at, token in enumerate(tokens) if is_word(token)]
    texts = []
    for order in draw_derangements(_words(tokens), count, rng):
        moved = list(tokens)
        for place, index in zip(places, order, strict=True):
            moved[place] = tokens[places[index]]
        texts.append(" ".join(moved))
    return tuple(texts)
