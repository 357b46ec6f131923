"""The state of a training run, as one safetensors file."""

from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from heedful.errors import InputError
from heedful.sources.atomic import replacing


def save_checkpoint(
    path: Path, optimizer: torch.optim.Optimizer, steps_done: int, loss: float
) -> None:
    """`loss` is the one that later losses are to be compared with."""
    tensors: dict[str, torch.Tensor] = {}
    for index, weight in enumerate(optimizer.param_groups[0]["params"]):
        state = {"weight": weight.detach(), **optimizer.state.get(weight, {})}
        tensors |= {f"{index}.{name}": value for name, value in state.items()}
    with replacing(path) as draft:
        save_file(tensors, draft, {"steps_done": str(steps_done), "loss": repr(loss)})


def checkpoint_loss(path: Path) -> float:
    return float(_notes(path)["loss"])


@torch.no_grad()
def restore_checkpoint(path: Path, optimizer: torch.optim.Optimizer) -> int:
    """Put the saved weights and optimizer state back, and return the number of steps done."""
    steps_done = int(_notes(path)["steps_done"])
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, value in load_file(path).items():
        index, name = key.split(".")
        if name == "weight":
            optimizer.param_groups[0]["params"][int(index)].copy_(value)
        else:
            state.setdefault(int(index), {})[name] = value.clone()
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return steps_done


def _notes(path: Path) -> dict[str, str]:
    try:
        with safe_open(path, "pt") as file:
            return dict(file.metadata())
    except SafetensorError as error:
        raise InputError(
            f"the checkpoint {path} is damaged ({error}); delete its folder to train from the start"
        ) from None
