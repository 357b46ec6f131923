"""One training run as several processes, each with a device and a part of every batch."""

import os
from collections.abc import Sequence
from typing import Any


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def process_index() -> int:
    return int(os.environ.get("RANK", "0")) if process_count() > 1 else 0


def join(kind: str) -> Any:
    """Connect to the others, and return this process's device of that kind."""
    from accelerate import PartialState  # slow to import

    return PartialState(cpu=kind == "cpu").device


def sum_over_processes(tensors: Sequence[Any]) -> None:
    """In place."""
    from accelerate.utils import reduce

    for tensor in tensors:
        tensor.copy_(reduce(tensor, "sum"))
