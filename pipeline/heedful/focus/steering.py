"""Ways to act on highlights, and the baselines among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch

from heedful.focus.encoding import Batch, Encoded
from heedful.focus.likelihood import Control, no_control
from heedful.focus.settings import BaselineName, Decoding
from heedful.models.generator import Generator
from heedful.runtime.batching import map_batches


@dataclass(frozen=True)
class Steering:
    """A method may rewrite the input that the model sees, hook the model, or both."""

    rewrite: Callable[[Encoded], Encoded] = lambda row: row
    control: Control = no_control


BASELINES: dict[BaselineName, Steering] = {"vanilla": Steering(lambda row: row.highlight(()))}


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
            return generator.generate(
                batch.input_ids,
                batch.attention_mask,
                num_beams=decoding.beams,
                min_new_tokens=decoding.min_tokens,
                max_new_tokens=decoding.max_tokens,
                no_repeat_ngram_size=decoding.no_repeat_ngram,
                **search,
            )

    # Decoding keeps only keys and values for each token, so it affords a larger batch.
    budget = 4 * generator.runtime.batch_tokens
    return map_batches(
        compute,
        rows,
        lambda row: decoding.beams * (len(row.input_ids) + decoding.max_tokens),
        budget,
    )
