"""The state of an unfinished training run, as one safetensors file."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from heedful.sources.atomic import replacing


def save_checkpoint(path: Path, optimizer: torch.optim.Optimizer, steps_done: int) -> None:
    tensors = {"steps_done": torch.tensor(steps_done)}
    for index, weight in enumerate(optimizer.param_groups[0]["params"]):
        state = {"weight": weight.detach(), **optimizer.state.get(weight, {})}
        tensors |= {f"{index}.{name}": value for name, value in state.items()}
    with replacing(path) as draft:
        save_file(tensors, draft)


@torch.no_grad()
def restore_checkpoint(path: Path, optimizer: torch.optim.Optimizer) -> int:
    """Put the saved weights and optimizer state back, and return the number of steps done."""
    tensors = load_file(path)
    steps_done = int(tensors.pop("steps_done"))
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, value in tensors.items():
        index, name = key.split(".")
        if name == "weight":
            optimizer.param_groups[0]["params"][int(index)].copy_(value)
        else:
            state.setdefault(int(index), {})[name] = value.clone()
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return steps_done
