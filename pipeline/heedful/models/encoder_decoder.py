"""The insides of an encoder-decoder, whose decoder reads the input by cross-attention."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from typing import Any

import torch
import transformers

from heedful.errors import InputError
from heedful.models.hooks import Keywords, Site, edit_input, edit_keywords, edit_output, parameters
from heedful.models.layers import attention_weights, layers_of

_SOURCE = "key_value_states"  # what transformers calls the states that are attended to


class _SharedCache(transformers.EncoderDecoderCache):  # type: ignore[misc]
    def reorder_cache(self, beam_idx: torch.Tensor) -> None:
        """A beam never leaves its row, so the row's keys and values stay where they are."""
        self.self_attention_cache.reorder_cache(beam_idx)


class EncoderDecoder:
    """A `Structure` whose memory is the encoder's [rows, tokens, width] output."""

    def __init__(self, model: Any) -> None:
        self.model, self.reader = model, model.get_encoder()

    def sites(self) -> list[Site]:
        layers = layers_of(self.reader)
        return [partial(edit_input, layers[0]), *(partial(edit_output, each) for each in layers)]

    def encode(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Any:
        return self.reader(input_ids=input_ids, attention_mask=attention_mask)[0]

    def logits(self, memory: Any, visible: torch.Tensor, earlier: torch.Tensor) -> Any:
        copies, start = len(visible) // len(memory), self.model.generation_config
        with self._shared(copies):
            return self.model(
                encoder_outputs=(memory[:, None].expand(-1, copies, -1, -1).flatten(0, 1),),
                attention_mask=visible,
                decoder_input_ids=torch.nn.functional.pad(
                    earlier, (1, 0), value=start.decoder_start_token_id
                ),
                use_cache=False,
            ).logits

    @contextmanager
    def searching(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, beams: int
    ) -> Iterator[Keywords]:
        cache = _SharedCache(transformers.DynamicCache(), transformers.DynamicCache())
        with self._shared(beams):
            yield {"input_ids": input_ids, "attention_mask": attention_mask, "cache": cache}

    @contextmanager
    def biased(self, bias: torch.Tensor) -> Iterator[None]:
        def edit(name: str, _: Any, keywords: Keywords) -> Keywords:
            source = keywords[_SOURCE]
            per_beam = bias.to(source.dtype).repeat_interleave(len(source) // len(bias), dim=0)
            return keywords | {name: _additive(keywords, name) + per_beam[:, None, None]}

        with ExitStack() as hooks:
            for module, name in self._required_attention():
                hooks.enter_context(edit_keywords(module, partial(edit, name)))
            yield

    @contextmanager
    def recorded(self) -> Iterator[list[torch.Tensor]]:
        weights: list[torch.Tensor] = []

        def record(module: Any, name: str, args: tuple[Any, ...], keywords: Keywords) -> Keywords:
            additive = keywords | {name: _additive(keywords, name)}
            weights.append(attention_weights(module, args, additive))
            return keywords

        with ExitStack() as hooks:
            for module, name in self._required_attention():
                hooks.enter_context(edit_keywords(module, partial(record, module, name)))
            yield weights

    @contextmanager
    def _shared(self, copies: int) -> Iterator[None]:
        """Let each run of `copies` rows, which must have one input, attend as one row.

        Their steps become that row's queries, so its keys and values are computed and read once.
        This block is entered last, so it sees what `biased` made of the mask.
        """

        def fold(states: torch.Tensor) -> torch.Tensor:
            return torch.unflatten(states, 0, (-1, copies)).flatten(1, 2)

        def unfold(states: torch.Tensor) -> torch.Tensor:
            return torch.unflatten(states, 1, (copies, -1)).flatten(0, 1)

        def first_copies(name: str, args: tuple[Any, ...], keywords: Keywords) -> Keywords:
            steps = (args[0] if args else keywords["hidden_states"]).shape[1]
            mask = _additive(keywords, name).expand(-1, -1, steps, -1)
            folded = fold(mask.transpose(1, 2)).transpose(1, 2)
            return keywords | {_SOURCE: keywords[_SOURCE][::copies], name: folded}

        with ExitStack() as hooks:
            for module, name in self._attention if copies > 1 else ():
                hooks.enter_context(edit_keywords(module, partial(first_copies, name)))
                hooks.enter_context(edit_input(module, fold))
                hooks.enter_context(edit_output(module, unfold))
            yield

    @cached_property
    def _attention(self) -> list[tuple[Any, str]]:
        """In each decoder layer, the last module that can attend to other states than its own,
        and what it calls its mask."""
        found = [
            [each for each in layer.modules() if _SOURCE in parameters(each)]
            for layer in layers_of(self.model.get_decoder())
        ]
        return [
            (last, "mask" if "mask" in parameters(last) else "attention_mask")
            for *_, last in filter(None, found)
        ]

    def _required_attention(self) -> list[tuple[Any, str]]:
        if not self._attention:
            raise InputError(f"{type(self.model).__name__} has no cross-attention to work on")
        return self._attention


def _additive(keywords: Keywords, name: str) -> torch.Tensor:
    """The mask as numbers to add to the logits. It may come as None, bool or float."""
    source: torch.Tensor = keywords[_SOURCE]
    mask: torch.Tensor | None = keywords.get(name)
    zeros = source.new_zeros(len(source), 1, 1, source.shape[1])
    if mask is None:
        return zeros
    return zeros.where(mask, -torch.inf) if mask.dtype == torch.bool else mask
