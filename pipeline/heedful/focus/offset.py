"""Attention offset: steering with no training."""

from contextlib import AbstractContextManager

import torch

from heedful.models import cross_attention
from heedful.models.generator import Generator


def offset(
    generator: Generator, highlighted: torch.Tensor, amount: float
) -> AbstractContextManager[None]:
    """Add to the highlighted tokens' cross-attention logits."""
    return cross_attention.biased(generator, amount * highlighted.float())
