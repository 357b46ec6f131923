"""Permutations of NLI pairs, as the paper defines them."""

import random
from collections.abc import Sequence

from heedful.order.derangements import draw_derangements, has_derangements
from heedful.order.partial import draw_chunked, draw_partial
from heedful.order.rows import Permuted
from heedful.order.settings import Permutations
from heedful.order.words import is_word, split_words
from heedful.sources.identity import content_id
from heedful.sources.pairs import Pair


def permute_pair(pair: Pair, settings: Permutations, seed: int | str) -> Permuted:
    """`count` permutations, distinct on each side, or none if a side cannot give that many.

    They depend on the seed and the pair's text alone, and a larger count only adds to them.
    """
    sides = [split_words(text, settings.language) for text in pair.sides]
    permuted: dict[str, tuple[str, ...]] = {}
    if pair.label is not None and min(map(len, sides)) >= settings.min_tokens:
        permuted = {
            name: _permute(sides[at], settings, random.Random(content_id(str(seed), sides, at)))
            for at, name in enumerate(("premise", "hypothesis")[: len(sides)])
            if settings.sides in (name, "both")
        }
    kept = permuted if all(permuted.values()) else {}
    return Permuted(
        **vars(pair),
        language=settings.language,
        rejoined=tuple(" ".join(side) for side in sides),
        premises=kept.get("premise", ()),
        hypotheses=kept.get("hypothesis", ()),
    )


def _permute(tokens: Sequence[str], settings: Permutations, rng: random.Random) -> tuple[str, ...]:
    places = [at for at, token in enumerate(tokens) if is_word(token)]
    texts = []
    # Without case, so that "The" and "the" do not count as having moved by trading places.
    for order in _orders([tokens[at].lower() for at in places], settings, rng):
        moved = list(tokens)
        for place, index in zip(places, order, strict=True):
            moved[place] = tokens[places[index]]
        texts.append(" ".join(moved))
    return tuple(texts)


def _orders(words: list[str], settings: Permutations, rng: random.Random) -> list[list[int]]:
    if settings.share < 1:
        return draw_partial(words, settings.count, settings.share, rng)
    if not has_derangements(words, settings.count):
        return []
    return (draw_chunked if settings.chunks else draw_derangements)(words, settings.count, rng)
