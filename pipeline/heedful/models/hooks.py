"""Hooks that last for one block and act on one thread, so a shared model stays as it was."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from inspect import signature
from threading import get_ident
from typing import Any

import torch

Edit = Callable[[torch.Tensor], torch.Tensor]
Keywords = dict[str, Any]
# A place where [rows, tokens, width] states can be edited for the length of a block.
Site = Callable[[Edit], AbstractContextManager[Any]]


def parameters(module: torch.nn.Module) -> tuple[str, ...]:
    """The names that a module's `forward` takes."""
    return _parameters(type(module).forward)


@cache
def _parameters(method: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(signature(method).parameters)[1:]


def edit_input(module: torch.nn.Module, edit: Edit) -> AbstractContextManager[Any]:
    """Apply `edit` to the module's first argument, whether it comes by position or by name."""

    def hook(_: Any, args: tuple[Any, ...], keywords: Keywords) -> tuple[Any, Keywords]:
        if args:
            return _edit_first(args, edit), keywords
        first = parameters(module)[0]
        return args, keywords | {first: edit(keywords[first])}

    return module.register_forward_pre_hook(_this_thread(hook), with_kwargs=True)


def edit_output(module: torch.nn.Module, edit: Edit) -> AbstractContextManager[Any]:
    """Apply `edit` to the module's output, or to the first of its outputs."""
    return module.register_forward_hook(_this_thread(lambda _, __, out: _edit_first(out, edit)))


def edit_keywords(
    module: torch.nn.Module, edit: Callable[[tuple[Any, ...], Keywords], Keywords]
) -> AbstractContextManager[Any]:
    """Replace the module's keyword arguments with `edit(args, keywords)`."""
    hook = _this_thread(lambda _, args, keywords: (args, edit(args, keywords)))
    return module.register_forward_pre_hook(hook, with_kwargs=True)


def _this_thread(hook: Callable[..., Any]) -> Callable[..., Any]:
    thread = get_ident()
    return lambda *arguments: hook(*arguments) if get_ident() == thread else None


def _edit_first(value: Any, edit: Edit) -> Any:
    return (edit(value[0]), *value[1:]) if isinstance(value, tuple) else edit(value)
