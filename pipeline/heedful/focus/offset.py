"""Attention offset: steering with no training."""

from contextlib import AbstractContextManager

import torch

from heedful.models import cross_attention
from heedful.models.generator import Generator


def offset(
    generator: Generator, highlighted: torch.Tensor, amount: float | torch.Tensor
) -> AbstractContextManager[None]:
    """Add to the highlighted tokens' cross-attention logits: one number, or [layers, heads]."""
    amounts = torch.atleast_2d(torch.as_tensor(amount, device=highlighted.device))
    return cross_attention.biased(generator, amounts[:, None, :, None] * highlighted[:, None])
