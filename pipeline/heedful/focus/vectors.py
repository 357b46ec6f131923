"""Focus vectors: a learned scale and bias at each site of a frozen encoder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import torch

from heedful.focus.offset import offset
from heedful.models.cross_attention import layers_and_heads
from heedful.models.generator import Generator

# Useful offsets are about ten times the size of useful scales and biases. Storing them in these
# units lets one learning rate serve both.
_OFFSET_UNIT = 10.0


class FocusVectors(torch.nn.Module):
    """`scale` and `bias` are [sites, 2, width]: index 1 is for highlighted tokens, 0 for others.

    With `head_offsets`, an attention offset is also learned for each [layer, head] of the decoder.
    """

    def __init__(self, generator: Generator, *, head_offsets: bool = False) -> None:
        super().__init__()
        shape = (len(generator.sites()), 2, generator.width)
        self.scale = torch.nn.Parameter(torch.ones(shape))
        self.bias = torch.nn.Parameter(torch.zeros(shape))
        self.offsets = (
            torch.nn.Parameter(torch.zeros(layers_and_heads(generator))) if head_offsets else None
        )
        self.to(generator.runtime.device)

    def forward(
        self, states: torch.Tensor, site: int, highlighted: torch.Tensor, strength: float
    ) -> torch.Tensor:
        """Steer [rows, tokens, width] states. Rows with no highlight pass through untouched."""
        marked = highlighted.unsqueeze(-1)
        scale, bias = 1 + strength * (self.scale[site] - 1), strength * self.bias[site]
        steered = states * scale[1].where(marked, scale[0]) + bias[1].where(marked, bias[0])
        return steered.to(states.dtype).where(marked.any(dim=1, keepdim=True), states)

    @contextmanager
    def steer(
        self, generator: Generator, highlighted: torch.Tensor, strength: float = 1.0
    ) -> Iterator[None]:
        """Hook every site for the length of the block. `highlighted` is [rows, tokens]."""
        with ExitStack() as hooks:
            for index, site in enumerate(generator.sites()):
                edit = partial(self, site=index, highlighted=highlighted, strength=strength)
                hooks.enter_context(site(edit))
            if self.offsets is not None:
                amounts = strength * _OFFSET_UNIT * self.offsets
                hooks.enter_context(offset(generator, highlighted, amounts))
            yield
