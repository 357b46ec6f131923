"""A text encoder, seen as the token states at one of its layers."""

from collections.abc import Sequence
from typing import Any, ClassVar

import torch
import transformers

from heedful.errors import InputError
from heedful.models.loading import Pretrained
from heedful.runtime.batching import pad


class Encoder(Pretrained):
    role = "a text encoder"
    unused: ClassVar[tuple[str, ...]] = ("pooler.",)

    @classmethod
    def auto_class(cls, config: Any) -> Any:
        return transformers.AutoModel

    def states(self, rows: Sequence[Sequence[int]], layer: int) -> list[torch.Tensor]:
        """For each row of token ids, its [tokens, width] states after `layer` layers."""
        if layer > (depth := self.model.config.num_hidden_layers):
            raise InputError(f"{self.name} has {depth} layers, so it has no layer {layer}")
        states = self.model(
            input_ids=pad(rows, self.pad_id, self.runtime.device),
            attention_mask=pad([[1] * len(row) for row in rows], 0, self.runtime.device),
            output_hidden_states=True,
        ).hidden_states[layer]
        return [each[: len(row)].float() for each, row in zip(states, rows, strict=True)]
