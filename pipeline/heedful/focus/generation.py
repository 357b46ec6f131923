"""Steered generation."""

from collections.abc import Sequence

import torch

from heedful.focus.encoding import Batch, Encoded
from heedful.focus.likelihood import Control, no_control
from heedful.focus.settings import Decoding
from heedful.models.decoding import decode
from heedful.models.generator import Generator
from heedful.runtime.batching import map_batches


@torch.inference_mode()
def generate(
    generator: Generator, rows: Sequence[Encoded], decoding: Decoding, control: Control = no_control
) -> list[str]:
    """One text for each row, by beam search. Targets are not looked at."""
    if decoding.beams > 1:
        search = {"length_penalty": decoding.length_penalty, "early_stopping": True}
    else:
        search = {}

    def compute(some: list[Encoded]) -> list[str]:
        batch = Batch.of(generator, some)
        with control(generator, batch.highlighted):
            return decode(
                generator,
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
        return (len(row.input_ids) + decoding.beams * decoding.max_tokens) // 4

    prompts = [row.prompt() for row in rows]
    unique = list(dict.fromkeys(prompts))
    texts = map_batches(compute, unique, size, generator.runtime.batch_tokens)
    return list(map(dict(zip(unique, texts, strict=True)).__getitem__, prompts))
