"""A stage would outlive a `dvc` that was killed, and write into the next run's outputs."""

import os
import time
from contextlib import suppress
from threading import Thread

import psutil

_MARK = "DVC_STAGE"  # DVC gives it to the command, and any shell or launcher hands it down


def end_with_dvc() -> None:
    """Kill this process and its children as soon as the `dvc` that started it is gone."""
    if stage := os.environ.get(_MARK):
        with suppress(psutil.Error, StopIteration):  # DVC may be outside this container
            ancestors = psutil.Process().parents()
            dvc = next(each for each in ancestors if each.environ().get(_MARK) != stage)
            Thread(target=_watch, args=[dvc], daemon=True).start()


def _watch(dvc: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        while dvc.is_running() and dvc.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    for process in [*psutil.Process().children(recursive=True), psutil.Process()]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
