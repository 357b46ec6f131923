"""Hooks that last for one block and act on one thread, so a shared model stays as it was."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import get_ident
from typing import Any

import torch

Edit = Callable[[torch.Tensor], torch.Tensor]


def edit_input(module: torch.nn.Module, edit: Edit) -> AbstractContextManager[Any]:
    """Apply `edit` to the module's first argument."""
    thread = get_ident()
    return module.register_forward_pre_hook(
        lambda _, args: _edit_first(args, edit) if get_ident() == thread else None
    )


def edit_output(module: torch.nn.Module, edit: Edit) -> AbstractContextManager[Any]:
    """Apply `edit` to the module's output, or to the first of its outputs."""
    thread = get_ident()
    return module.register_forward_hook(
        lambda _, __, output: _edit_first(output, edit) if get_ident() == thread else None
    )


def _edit_first(value: Any, edit: Edit) -> Any:
    return (edit(value[0]), *value[1:]) if isinstance(value, tuple) else edit(value)
