"""Steered generation."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

import torch

from heedful.errors import InputError
from heedful.focus.encoding import Batch, Encoded, encode, require_room
from heedful.focus.likelihood import Control, no_control
from heedful.focus.settings import Decoding, Layout
from heedful.models.generator import Generator
from heedful.runtime.batching import map_batches
from heedful.sources.examples import Example


def shortened(generator: Generator, layout: Layout, example: Example) -> Example | None:
    """Blank the fewest sentences that make an input fit, and none that is highlighted.

    None if it fits as it is.
    """

    def without(count: int) -> Example:
        gone = set(spare[:count])
        kept = ("" if at in gone else each for at, each in enumerate(example.sentences))
        return replace(example, sentences=tuple(kept))

    def fits(count: int) -> bool:
        return not encode(generator, layout, [without(count)])[0].cut

    spare = [
        at for at, each in enumerate(example.sentences) if each and at not in example.highlights
    ]
    spare = spare[::-1] if layout.keep == "start" else spare
    if fits(0):
        return None
    if example.highlights and not fits(len(spare)):
        raise InputError(
            f"the highlighted sentences alone are longer than the {layout.max_input_tokens} tokens"
            " that an input may have; highlight fewer"
        )
    # With no highlight, one sentence must stay, even if it is then cut short.
    return without(bisect_left(range(len(spare) - (not example.highlights)), True, key=fits))


@torch.inference_mode()
def generate(
    generator: Generator, rows: Sequence[Encoded], decoding: Decoding, control: Control = no_control
) -> list[str]:
    """One text for each row, by beam search. Targets are not looked at."""
    longest = max((len(row.input_ids) for row in rows), default=0)
    require_room(generator, longest, decoding.max_tokens)
    if decoding.beams > 1:
        search = {"length_penalty": decoding.length_penalty, "early_stopping": True}
    else:
        search = {}

    def compute(some: list[Encoded]) -> list[str]:
        batch = Batch.of(generator, some)
        with control(generator, batch.highlighted):
            return generator.search(
                batch.input_ids,
                batch.attention_mask,
                decoding.beams,
                min_new_tokens=decoding.min_tokens,
                max_new_tokens=decoding.max_tokens,
                no_repeat_ngram_size=decoding.no_repeat_ngram,
                **search,
            )

    def size(row: Encoded) -> int:
        # Decoding keeps only keys and values for each token, so it affords larger batches.
        copies = decoding.beams if generator.decoder_only else 1
        return (copies * len(row.input_ids) + decoding.beams * decoding.max_tokens) // 4

    prompts = [row.prompt() for row in rows]
    unique = list(dict.fromkeys(prompts))
    texts = map_batches(compute, unique, size, generator.runtime.batch_tokens)
    return list(map(dict(zip(unique, texts, strict=True)).__getitem__, prompts))
