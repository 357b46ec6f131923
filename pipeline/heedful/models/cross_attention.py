"""Biasing, sharing and reading the attention that a decoder pays to its input."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from copy import copy
from functools import cache, partial
from inspect import signature
from typing import Any

import torch

from heedful.errors import InputError
from heedful.models.generator import Generator
from heedful.models.hooks import Keywords, edit_input, edit_keywords, edit_output

_SOURCE = "key_value_states"  # what transformers calls the states that are attended to


@contextmanager
def biased(generator: Generator, bias: torch.Tensor) -> Iterator[None]:
    """Add a [rows, tokens] bias to the cross-attention logits."""

    def edit(module: Any, _: Any, keywords: Keywords) -> Keywords:
        source, name = keywords[_SOURCE], _mask_name(module)
        per_beam = bias.to(source.dtype).repeat_interleave(len(source) // len(bias), dim=0)
        return keywords | {name: _additive(keywords.get(name), source) + per_beam[:, None, None]}

    with ExitStack() as hooks:
        for module in _modules(generator):
            hooks.enter_context(edit_keywords(module, partial(edit, module)))
        yield


@contextmanager
def shared(generator: Generator, copies: int) -> Iterator[None]:
    """Let each run of `copies` rows, which must have one input, attend as one row.

    Their steps become that row's queries, so its keys and values are computed and read once.
    Enter this block last, so that it sees what `biased` made of the mask.
    """

    def fold(states: torch.Tensor) -> torch.Tensor:
        return torch.unflatten(states, 0, (-1, copies)).flatten(1, 2)

    def unfold(states: torch.Tensor) -> torch.Tensor:
        return torch.unflatten(states, 1, (copies, -1)).flatten(0, 1)

    def first_copies(module: Any, args: tuple[Any, ...], keywords: Keywords) -> Keywords:
        source, name = keywords[_SOURCE], _mask_name(module)
        steps = (args[0] if args else keywords["hidden_states"]).shape[1]
        mask = _additive(keywords.get(name), source).expand(-1, -1, steps, -1)
        folded = fold(mask.transpose(1, 2)).transpose(1, 2)
        return keywords | {_SOURCE: source[::copies], name: folded}

    with ExitStack() as hooks:
        for module in _find(generator) if copies > 1 else ():
            hooks.enter_context(edit_keywords(module, partial(first_copies, module)))
            hooks.enter_context(edit_input(module, fold))
            hooks.enter_context(edit_output(module, unfold))
        yield


@contextmanager
def recorded(generator: Generator) -> Iterator[list[torch.Tensor]]:
    """Collect each layer's [rows, heads, steps, tokens] weights from a pass with no cache."""
    weights: list[torch.Tensor] = []

    def record(module: Any, args: tuple[Any, ...], keywords: Keywords) -> Keywords:
        # SDPA returns no weights, and switching the model's own kernel would reach other threads.
        eager, name = copy(module), _mask_name(module)
        eager.config = copy(module.config)
        eager.config._attn_implementation = "eager"
        mask = _additive(keywords.get(name), keywords[_SOURCE])
        weights.append(eager.forward(*args, **keywords | {name: mask})[-1])
        return keywords

    with ExitStack() as hooks:
        for module in _modules(generator):
            hooks.enter_context(edit_keywords(module, partial(record, module)))
        yield weights


def _modules(generator: Generator) -> list[Any]:
    if not (found := _find(generator)):
        raise InputError(f"the decoder of {generator.name} has no cross-attention to work on")
    return found


def _find(generator: Generator) -> list[Any]:
    """In each decoder layer, the last module that can attend to other states than its own."""
    found = [
        [each for each in layer.modules() if _SOURCE in _parameters(type(each).forward)]
        for layer in generator.layers(generator.model.get_decoder())
    ]
    return [candidates[-1] for candidates in found if candidates]


@cache
def _parameters(forward: Callable[..., Any]) -> frozenset[str]:
    return frozenset(signature(forward).parameters)


def _mask_name(module: Any) -> str:
    return "mask" if "mask" in _parameters(type(module).forward) else "attention_mask"


def _additive(mask: torch.Tensor | None, source: torch.Tensor) -> torch.Tensor:
    """The mask as numbers to add to the logits. It may come as None, bool or float."""
    zeros = source.new_zeros(len(source), 1, 1, source.shape[1])
    if mask is None:
        return zeros
    return zeros.where(mask, -torch.inf) if mask.dtype == torch.bool else mask
