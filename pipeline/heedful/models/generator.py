"""An encoder-decoder, seen as log P(y given x) and a list of sites."""

from collections.abc import Callable
from contextlib import AbstractContextManager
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


class Generator(Pretrained):
    auto_class = transformers.AutoModelForSeq2SeqLM
    role = "an encoder-decoder"

    @property
    def width(self) -> int:
        return int(self.model.get_encoder().config.hidden_size)

    def layers(self, stack: torch.nn.Module) -> torch.nn.ModuleList:
        """The layers of the encoder or the decoder: its outermost list of modules."""
        for module in stack.modules():
            if isinstance(module, torch.nn.ModuleList):
                return module
        raise InputError(f"{self.name} has no list of layers to steer")

    def sites(self) -> list[Site]:
        """The encoder's input embeddings, then the output of each of its layers."""
        layers = self.layers(self.model.get_encoder())
        return [partial(edit_input, layers[0]), *(partial(edit_output, each) for each in layers)]

    def encode(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        """The encoder's [rows, tokens, width] output."""
        encoder = self.model.get_encoder()
        states: torch.Tensor = encoder(input_ids=input_ids, attention_mask=attention_mask)[0]
        return states

    def encode_traced(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The token embeddings, and the encoder's output as a differentiable function of them."""
        table = self.model.get_encoder().get_input_embeddings()
        embeddings = table(input_ids).detach().requires_grad_()
        with edit_output(table, lambda _: embeddings):
            return embeddings, self.encode(input_ids, attention_mask)

    def target_logits(
        self, inputs: torch.Tensor, attention_mask: torch.Tensor, targets: torch.Tensor
    ) -> torch.Tensor:
        """[real target tokens, vocabulary].

        `inputs` are token ids, or what `encode` made of them. `targets` is [rows, steps], padded
        with NO_TARGET.
        """
        real = targets != NO_TARGET
        previous = targets.masked_fill(~real, self.tokenizer.pad_token_id).roll(1, dims=1)
        previous[:, 0] = self.model.generation_config.decoder_start_token_id
        encoded = inputs if inputs.is_floating_point() else self.encode(inputs, attention_mask)
        # The vocabulary projection is the widest layer, so it never sees padding.
        with edit_input(self.model.get_output_embeddings(), lambda states: states[real]):
            logits: torch.Tensor = self.model(
                encoder_outputs=(encoded,),
                attention_mask=attention_mask,
                decoder_input_ids=previous,
                use_cache=False,
            ).logits
        return logits

    def log_likelihood(
        self, inputs: torch.Tensor, attention_mask: torch.Tensor, targets: torch.Tensor
    ) -> torch.Tensor:
        """log P(target given input) for each row, in float32."""
        real = targets != NO_TARGET
        logits = self.target_logits(inputs, attention_mask, targets).float()
        losses = torch.nn.functional.cross_entropy(logits, targets[real], reduction="none")
        return -losses.new_zeros(real.shape).masked_scatter(real, losses).sum(dim=1)
