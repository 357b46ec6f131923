"""An encoder-decoder, seen as log P(y given x), a list of sites, and a way to generate."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import copy
from functools import partial
from typing import Any

import torch
import transformers

from heedful.errors import InputError
from heedful.models.hooks import Edit, edit_input, edit_output
from heedful.models.loading import Pretrained

NO_TARGET = -100

# A place where [rows, tokens, width] states can be edited for the length of a block.
Site = Callable[[Edit], AbstractContextManager[Any]]

_TOKEN_SETTINGS = ("bos_token_id", "eos_token_id", "pad_token_id", "decoder_start_token_id")


class Generator(Pretrained):
    auto_class = transformers.AutoModelForSeq2SeqLM
    role = "an encoder-decoder"

    @property
    def width(self) -> int:
        return int(self.model.get_encoder().config.hidden_size)

    def sites(self) -> list[Site]:
        """The encoder's input embeddings, then the output of each of its layers."""
        encoder = self.model.get_encoder()
        stacks = [each for each in encoder.modules() if isinstance(each, torch.nn.ModuleList)]
        if not stacks:
            raise InputError(f"the encoder of {self.name} has no list of layers to steer")
        layers = stacks[0]
        return [partial(edit_input, layers[0]), *(partial(edit_output, each) for each in layers)]

    def target_logits(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, targets: torch.Tensor
    ) -> torch.Tensor:
        """[real target tokens, vocabulary]. `targets` is [rows, steps], padded with NO_TARGET."""
        real = targets != NO_TARGET
        previous = targets.masked_fill(~real, self.tokenizer.pad_token_id).roll(1, dims=1)
        previous[:, 0] = self.model.generation_config.decoder_start_token_id
        # The vocabulary projection is the widest layer, so it never sees padding.
        with edit_input(self.model.get_output_embeddings(), lambda states: states[real]):
            logits: torch.Tensor = self.model(
                input_ids=input_ids,
                attention_mask=attention_mask,
                decoder_input_ids=previous,
                use_cache=False,
            ).logits
        return logits

    def log_likelihood(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, targets: torch.Tensor
    ) -> torch.Tensor:
        """log P(target given input) for each row, in float32."""
        real = targets != NO_TARGET
        logits = self.target_logits(input_ids, attention_mask, targets).float()
        losses = torch.nn.functional.cross_entropy(logits, targets[real], reduction="none")
        return -losses.new_zeros(real.shape).masked_scatter(real, losses).sum(dim=1)

    def generate(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, **decoding: Any
    ) -> list[str]:
        """Decode with these `GenerationConfig` settings alone, whatever the checkpoint's are."""
        tokens = {name: getattr(self.model.generation_config, name) for name in _TOKEN_SETTINGS}
        # `generate` fills unset options from the model's own config. A shallow copy shares the
        # weights and hooks, and leaves that config as other callers expect it.
        model = copy(self.model)
        model.generation_config = transformers.GenerationConfig(**tokens, **decoding)
        output = model.generate(input_ids=input_ids, attention_mask=attention_mask)
        texts = self.tokenizer.batch_decode(output, skip_special_tokens=True)
        return [text.strip() for text in texts]
