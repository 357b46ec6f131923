"""The insides of a decoder-only model, run in two passes as an encoder-decoder is.

The first pass reads the prompt into a cache of keys and values. The second starts again from the
prompt's last token and writes the target; its attention to that cache stands for cross-attention.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
import transformers

from heedful.errors import InputError
from heedful.models.hooks import Edit, Keywords, Site, edit_input, edit_keywords
from heedful.models.layers import attention_weights, layers_of

_READING = ContextVar("reading", default=False)  # the two passes run the same layers


@dataclass(frozen=True)
class Prompt:
    cache: Any
    last_ids: torch.Tensor  # [rows, 1]
    last_positions: torch.Tensor  # [rows, 1]


class DecoderOnly:
    """A `Structure` whose memory is a `Prompt`. Inputs must be padded on the left."""

    def __init__(self, model: Any) -> None:
        self.model, self.reader = model, model.get_decoder()
        self.layers = layers_of(self.reader)
        self.attention = [
            each for each in self.layers.modules() if getattr(each, "is_causal", False)
        ]
        # Other models take positions from the mask, or keep a state that no mask reaches.
        if len(self.attention) != len(self.layers) or not model.is_backend_compatible():
            raise InputError(
                f"{model.name_or_path} is neither an encoder-decoder nor a language model with"
                " causal attention in every layer; use one such as BART, T5, GPT-2 or Llama"
            )

    def sites(self) -> list[Site]:
        """The last layer's output is no site: on a prompt's tokens, nothing reads it."""

        def site(layer: torch.nn.Module, edit: Edit) -> Any:
            return edit_input(layer, lambda states: edit(states) if _READING.get() else states)

        return [partial(site, layer) for layer in self.layers]

    def encode(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Prompt:
        cache, positions = transformers.DynamicCache(), (attention_mask.cumsum(1) - 1).clamp(0)
        before = _READING.set(True)
        try:
            self.reader(
                input_ids, attention_mask=attention_mask, position_ids=positions, cache=cache
            )
        finally:
            _READING.reset(before)
        return Prompt(cache, input_ids[:, -1:], positions[:, -1:])

    def logits(self, memory: Prompt, visible: torch.Tensor, earlier: torch.Tensor) -> Any:
        """A prompt's copies stand side by side in one row, and a mask keeps them apart."""
        rows, steps, device = len(memory.last_ids), earlier.shape[1] + 1, visible.device
        copies = len(visible) // rows
        at = torch.arange(copies * steps, device=device)
        own = (at[:, None] // steps == at // steps) & (at[:, None] >= at)
        prompt = _without_last(visible).view(rows, copies, -1).repeat_interleave(steps, dim=1)
        starts = memory.last_ids.repeat_interleave(copies, dim=0)
        return self.model(
            torch.cat([starts, earlier], dim=1).view(rows, -1),
            attention_mask=self._additive(torch.cat([prompt, own.expand(rows, -1, -1)], dim=2)),
            # Only padding can lie past the model's last position.
            position_ids=(memory.last_positions + at % steps).clamp(max=self._last_position),
            cache=transformers.DynamicCache(memory.cache),
        ).logits

    @contextmanager
    def searching(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, beams: int
    ) -> Iterator[Keywords]:
        """`generate` is not shown the prompt, so a ban on repeats lets the model quote it."""
        prompt = self.encode(input_ids, attention_mask)
        prompt.cache.batch_repeat_interleave(beams)
        mask = torch.nn.functional.pad(_without_last(attention_mask).long(), (0, 1), value=1)
        yield {"input_ids": prompt.last_ids, "attention_mask": mask, "cache": prompt.cache}

    def biased(self, bias: torch.Tensor) -> Any:
        def edit(_: Any, keywords: Keywords) -> Keywords:
            if _READING.get():
                return keywords
            mask = keywords["attention_mask"]
            if mask.ndim == 2:  # from `generate`, for one step
                mask = self._additive(mask[:, None].bool())
            padded = torch.nn.functional.pad(bias, (0, mask.shape[-1] - bias.shape[1]))
            per_beam = padded.to(mask.dtype).repeat_interleave(len(mask) // len(bias), dim=0)
            return keywords | {"attention_mask": mask + per_beam[:, None, None]}

        return edit_keywords(self.reader, edit)

    @contextmanager
    def recorded(self) -> Iterator[list[torch.Tensor]]:
        weights: list[torch.Tensor] = []

        def record(module: Any, args: tuple[Any, ...], keywords: Keywords) -> Keywords:
            if not _READING.get():
                spare = {"cache": transformers.DynamicCache(keywords["cache"])}
                every = attention_weights(module, args, keywords | spare)
                weights.append(every[..., : -every.shape[2]])
            return keywords

        with ExitStack() as hooks:
            for module in self.attention:
                hooks.enter_context(edit_keywords(module, partial(record, module)))
            yield weights

    @property
    def _last_position(self) -> int:
        return int(self.model.config.get_text_config().max_position_embeddings) - 1

    def _additive(self, allowed: torch.Tensor) -> torch.Tensor:
        """From [rows, queries, keys] to numbers that every head adds to its logits."""
        zero = torch.zeros((), dtype=self.model.dtype, device=allowed.device)
        return zero.where(allowed, -torch.inf)[:, None]


def _without_last(mask: torch.Tensor) -> torch.Tensor:
    """The second pass reads the prompt's last token itself, so its copy in the cache is hidden."""
    return torch.nn.functional.pad(mask[:, :-1].bool(), (0, 1))
