"""One training run as several processes, each with a device and a part of every batch."""

import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

# Not torchrun's WORLD_SIZE: a cluster or the caller's own launcher may have set that.
_COUNT = "HEEDFUL_PROCESSES"


def restart_as_several(count: int) -> NoReturn:
    torchrun = ["-m", "torch.distributed.run", "--standalone", f"--nproc-per-node={count}"]
    command = [sys.executable, *torchrun, *sys.argv]
    os.execve(sys.executable, command, os.environ | {_COUNT: str(count)})


def process_count() -> int:
    return int(os.environ.get(_COUNT, "1"))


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
