"""Attention offset: steering with no training."""

from contextlib import AbstractContextManager
from typing import Any

import torch

from heedful.models.generator import Generator


def offset(
    generator: Generator, highlighted: torch.Tensor, amount: float
) -> AbstractContextManager[Any]:
    """Add to the logits of the target's attention to the highlighted tokens."""
    return generator.structure.biased(amount * highlighted.float())
