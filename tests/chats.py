"""A few examples of unlike lengths, and a slow way to score them."""

import pytest
import torch

import tiny
from heedful.focus.settings import Decoding, Layout
from heedful.sources.examples import Example

LAYOUT = Layout(max_input_tokens=256)
CONTEXT = ("i have a dog.", "", "i work at night.", "what do you do all day?")
EXAMPLES = [
    Example.of(CONTEXT, "i walk my dog.", (0,)),
    Example.of(CONTEXT, "i sleep, because i work all night long.", (2, 3)),
    Example.of(("hello there!",), "hi.", (0,)),
]
DECODING = Decoding(beams=3, min_tokens=5, max_tokens=5)
encoder_decoders = pytest.mark.parametrize("generator", tiny.ENCODER_DECODERS, indirect=True)


def stock_log_likelihood(generator, input_ids, target_ids):
    """By transformers' own loss, one row at a time."""
    if generator.decoder_only:
        ids, labels = [*input_ids, *target_ids], [*[-100] * len(input_ids), *target_ids]
    else:
        ids, labels = input_ids, target_ids
    output = generator.model(torch.tensor([ids]), labels=torch.tensor([labels]))
    return -output.loss.item() * len(target_ids)
