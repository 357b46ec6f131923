"""A model that writes text, seen as log P(y given x) and a list of sites."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import torch
import transformers

from heedful.models.chat import Frame, chat_frame
from heedful.models.decoder_only import DecoderOnly
from heedful.models.encoder_decoder import EncoderDecoder
from heedful.models.hooks import Keywords, Site, edit_input, edit_output
from heedful.models.loading import Pretrained
from heedful.runtime.batching import pad

NO_TARGET = -100

Memory = Any  # what a `Structure` makes of its inputs, for any number of targets


class Structure(Protocol):
    """All that differs between an encoder-decoder and a decoder-only model."""

    reader: Any  # the stack that reads the input

    def sites(self) -> list[Site]:
        """The states of the input's tokens, from their embeddings up."""

    def encode(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Memory: ...

    def logits(self, memory: Memory, visible: torch.Tensor, earlier: torch.Tensor) -> Any:
        """For a start token and then the `earlier` target tokens."""

    def searching(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, beams: int
    ) -> AbstractContextManager[Keywords]:
        """The arguments for a call of `generate` within the block."""

    def biased(self, bias: torch.Tensor) -> AbstractContextManager[Any]:
        """Add a [rows, tokens] bias to the logits of the target's attention to the input."""

    def recorded(self) -> AbstractContextManager[list[torch.Tensor]]:
        """Collect each layer's [rows, heads, steps, tokens] weights of that attention."""


@dataclass(frozen=True)
class Generator(Pretrained):
    role = "a text generator"

    @classmethod
    def auto_class(cls, config: Any) -> Any:
        if config.is_encoder_decoder:
            return transformers.AutoModelForSeq2SeqLM
        return transformers.AutoModelForCausalLM

    def __post_init__(self) -> None:
        _ = self.structure  # refuses a model that is neither kind

    @property
    def decoder_only(self) -> bool:
        return not self.model.config.is_encoder_decoder

    @cached_property
    def structure(self) -> Structure:
        return (DecoderOnly if self.decoder_only else EncoderDecoder)(self.model)

    @property
    def width(self) -> int:
        return int(self.structure.reader.config.hidden_size)

    @property
    def window(self) -> int:
        """A mask of ours replaces a sliding window, so the text must fit within one."""
        sliding = getattr(self.model.config, "sliding_window", None) if self.decoder_only else None
        return min(super().window, sliding or super().window)

    @cached_property
    def blank_id(self) -> int:
        """What stands in for hidden text. A decoder-only model would take a pad for the end."""
        if self.decoder_only:
            return int(self.tokenizer(" ", add_special_tokens=False)["input_ids"][-1])
        return self.pad_id

    @cached_property
    def chat_frame(self) -> Frame:
        return chat_frame(self.tokenizer)

    def pad_inputs(self, rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
        return pad(rows, value, self.runtime.device, left=self.decoder_only)

    def encode_traced(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor
    ) -> tuple[torch.Tensor, Memory]:
        """The token embeddings, and the memory as a differentiable function of them."""
        table = self.structure.reader.get_input_embeddings()
        embeddings = table(input_ids).detach().requires_grad_()
        with edit_output(table, lambda _: embeddings):
            return embeddings, self.structure.encode(input_ids, attention_mask)

    def target_logits(
        self, memory: Memory, visible: torch.Tensor, targets: torch.Tensor
    ) -> torch.Tensor:
        """[real target tokens, vocabulary].

        `targets` is [rows, steps], padded with NO_TARGET, and `visible` is [rows, tokens]. Each
        input in `memory` serves an equally long run of the rows.
        """
        real = targets != NO_TARGET
        earlier = targets.masked_fill(~real, self.pad_id)[:, :-1]
        # The vocabulary projection is the widest layer, so it never sees padding.
        head = self.model.get_output_embeddings()
        with edit_input(head, lambda states: states.flatten(0, 1)[real.flatten()]):
            logits: torch.Tensor = self.structure.logits(memory, visible, earlier)
        return logits

    def log_likelihood(
        self, memory: Memory, visible: torch.Tensor, targets: torch.Tensor
    ) -> torch.Tensor:
        """log P(target given input) for each row, in float32."""
        real = targets != NO_TARGET
        logits = self.target_logits(memory, visible, targets).float()
        losses = torch.nn.functional.cross_entropy(logits, targets[real], reduction="none")
        return -losses.new_zeros(real.shape).masked_scatter(real, losses).sum(dim=1)

    def search(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, beams: int, **settings: Any
    ) -> list[str]:
        """Decode with these `GenerationConfig` settings alone, whatever the checkpoint's are."""
        own = self.model.generation_config
        # `generate` fills unset options from the model's own config. A shallow copy shares the
        # weights and hooks, and leaves that config as other callers expect it.
        model = copy(self.model)
        model.generation_config = transformers.GenerationConfig(
            num_beams=beams,
            bos_token_id=own.bos_token_id,
            eos_token_id=own.eos_token_id,
            pad_token_id=self.pad_id,
            decoder_start_token_id=own.decoder_start_token_id,
            forced_bos_token_id=self._opening_id,
            **settings,
        )
        with self.structure.searching(input_ids, attention_mask, beams) as inputs:
            output = model.generate(**inputs)
        texts = self.tokenizer.batch_decode(output[:, 1:], skip_special_tokens=True)
        return [text.strip() for text in texts]

    @cached_property
    def _opening_id(self) -> int | None:
        """The token that every target starts with, if any. BART stutters unless it is forced."""
        empty = self.tokenizer(text_target="")["input_ids"]
        opens = not self.decoder_only and empty[:1] == [self.tokenizer.bos_token_id]
        return int(empty[0]) if opens else None
