"""Beam search in which a row's beams share one copy of its cross-attention keys and values."""

from copy import copy
from typing import Any

import torch
import transformers

from heedful.models import cross_attention
from heedful.models.generator import Generator

_TOKEN_SETTINGS = ("bos_token_id", "eos_token_id", "pad_token_id", "decoder_start_token_id")


class _SharedCache(transformers.EncoderDecoderCache):  # type: ignore[misc]
    def reorder_cache(self, beam_idx: torch.Tensor) -> None:
        """A beam never leaves its row, so the row's keys and values stay where they are."""
        self.self_attention_cache.reorder_cache(beam_idx)


def decode(
    generator: Generator,
    input_ids: torch.Tensor,
    attention_mask: torch.Tensor,
    beams: int,
    **settings: Any,
) -> list[str]:
    """Decode with these `GenerationConfig` settings alone, whatever the checkpoint's are."""
    tokens = {name: getattr(generator.model.generation_config, name) for name in _TOKEN_SETTINGS}
    # `generate` fills unset options from the model's own config. A shallow copy shares the
    # weights and hooks, and leaves that config as other callers expect it.
    model = copy(generator.model)
    model.generation_config = transformers.GenerationConfig(num_beams=beams, **tokens, **settings)
    cache = _SharedCache(transformers.DynamicCache(), transformers.DynamicCache())
    with cross_attention.shared(generator, beams):
        output = model.generate(input_ids=input_ids, attention_mask=attention_mask, cache=cache)
    texts = generator.tokenizer.batch_decode(output, skip_special_tokens=True)
    return [text.strip() for text in texts]
