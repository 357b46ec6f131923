"""What focus vectors are trained toward."""

import random
from collections.abc import Sequence
from dataclasses import replace

import torch

from heedful.focus.encoding import Encoded
from heedful.focus.likelihood import batch_log_likelihood, likelihood_objective
from heedful.focus.vectors import FocusVectors
from heedful.models.generator import Generator
from heedful.runtime.training import Objective
from heedful.sources.identity import content_id


def vectors_objective(
    vectors: FocusVectors, generator: Generator, rows: Sequence[Encoded], contrast: float, seed: int
) -> Objective[Encoded]:
    """-log P(y given x, highlights), plus `contrast` times a loss for preferring wrong ones."""
    plain = likelihood_objective("train vectors", vectors, generator, lambda _: rows, vectors.steer)

    def loss(batch: list[Encoded]) -> torch.Tensor:
        both = [*batch, *(wrong_highlights(row, seed) for row in batch)]
        own, wrong = batch_log_likelihood(generator, vectors.steer, both).view(2, -1)
        return torch.sum(contrast * torch.nn.functional.softplus(wrong - own) - own)

    return replace(plain, loss=loss, size=lambda row: 2 * row.size()) if contrast else plain


def wrong_highlights(row: Encoded, seed: int) -> Encoded:
    """As many other sentences, as far as there are any."""
    own = row.highlighted_sentences()
    others = [index for index in row.sentences() if index not in own] or own
    rng = random.Random(content_id(seed, row.input_ids))
    return row.highlight(rng.sample(others, min(len(own), len(others))))
