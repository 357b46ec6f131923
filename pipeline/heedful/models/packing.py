"""Faster linear layers for a frozen model on a CPU."""

import platform
from typing import Any

import torch

_MOST_WEIGHTS = 10**9  # packing keeps a second copy of them


class _Packed:
    """A layer's `forward` through oneDNN, on weights that are laid out for it once.

    Stock PyTorch lays them out again at each call in bf16, and in float32 uses MKL, which is
    under half as fast on AMD processors.
    """

    def __init__(self, layer: torch.nn.Linear) -> None:
        self.layer = layer
        self.packed: Any = None
        self.state: tuple[int, int] | None = None

    def __call__(self, states: torch.Tensor) -> Any:
        weight, bias = self.layer.weight, self.layer.bias
        if states.requires_grad or weight.requires_grad or states.dtype != weight.dtype:
            return torch.nn.functional.linear(states, weight, bias)
        # A caller who lent us a model may go on training it.
        if self.state != (state := (weight.data_ptr(), weight.is_inference() or weight._version)):
            self.packed, self.state = torch.ops.mkldnn._reorder_linear_weight(weight), state
        return torch.ops.mkldnn._linear_pointwise(states, self.packed, bias, "none", [], "")


def pack_linear_layers(model: torch.nn.Module) -> None:
    x86 = platform.machine().lower() in ("x86_64", "amd64") and torch.backends.mkldnn.is_available()
    if not x86 or sum(map(torch.numel, model.parameters())) > _MOST_WEIGHTS:
        return
    kinds = [torch.float32, *[torch.bfloat16] * torch.ops.mkldnn._is_mkldnn_bf16_supported()]
    for layer in model.modules():
        if type(layer) is torch.nn.Linear and layer.weight.is_cpu and layer.weight.dtype in kinds:
            vars(layer).setdefault("forward", _Packed(layer))
