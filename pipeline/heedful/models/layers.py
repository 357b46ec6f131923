"""A stack's layers and their attention, found by structure and not by name."""

from copy import copy
from typing import Any

import torch

from heedful.errors import InputError
from heedful.models.hooks import Keywords


def layers_of(stack: torch.nn.Module) -> torch.nn.ModuleList:
    """The outermost list of modules."""
    for module in stack.modules():
        if isinstance(module, torch.nn.ModuleList):
            return module
    raise InputError(f"{type(stack).__name__} has no list of layers to steer")


def attention_weights(module: Any, args: tuple[Any, ...], keywords: Keywords) -> torch.Tensor:
    """[rows, heads, queries, keys], for a call whose mask is additive.

    SDPA returns no weights, and switching the model's own kernel would reach other threads.
    """
    eager = copy(module)
    eager.config = copy(module.config)
    eager.config._attn_implementation = "eager"
    weights: torch.Tensor = eager.forward(*args, **keywords)[-1]
    return weights
