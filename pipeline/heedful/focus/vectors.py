"""Focus vectors: a learned scale and bias at each site of a frozen model's input."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import torch

from heedful.focus.offset import offset
from heedful.models.generator import Generator


class FocusVectors(torch.nn.Module):
    """`scale` and `bias` are [sites, 2, width]: index 1 is for highlighted tokens, 0 for others.

    `offset` is an attention offset that acts beside them, and is not trained.
    """

    offset: torch.Tensor

    def __init__(self, generator: Generator) -> None:
        super().__init__()
        shape = (len(generator.structure.sites()), 2, generator.width)
        self.scale = torch.nn.Parameter(torch.ones(shape))
        self.bias = torch.nn.Parameter(torch.zeros(shape))
        self.register_buffer("offset", torch.zeros(()))
        self.to(generator.runtime.device)

    @torch.no_grad()
    def blend(self, shrink: float, amount: float) -> None:
        """Trade part of the vectors' effect for an attention offset.

        Automatic highlights are picked by how well they explain the target, so vectors learn to
        trust highlights more than people's deserve.
        """
        self.scale.lerp_(torch.ones_like(self.scale), 1 - shrink)
        self.bias.mul_(shrink)
        self.offset.fill_(amount)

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
            for index, site in enumerate(generator.structure.sites()):
                edit = partial(self, site=index, highlighted=highlighted, strength=strength)
                hooks.enter_context(site(edit))
            if amount := strength * self.offset.item():
                hooks.enter_context(offset(generator, highlighted, amount))
            yield
