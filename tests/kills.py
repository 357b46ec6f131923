"""The ways in which a running `dvc repro` is stopped."""

import os
import signal
from contextlib import suppress

import psutil

WAYS = ["kill everything", "kill dvc", "kill the stage", "ctrl-c"]


def stages_of(process):
    with suppress(psutil.NoSuchProcess):
        children = psutil.Process(process.pid).children(recursive=True)
        return [each for each in children if "pipeline/stage.py" in each.cmdline()]
    return []


def stop(process, way):
    """Whether a stage was running. Between stages DVC rewrites its own files in place."""
    if not (stages := stages_of(process)):
        return False
    with suppress(psutil.NoSuchProcess):
        stages[0].suspend()  # so that it cannot end first
        if way == "kill dvc":
            process.kill()
        elif way == "kill the stage":
            stages[0].kill()
        else:
            os.killpg(process.pid, signal.SIGINT if way == "ctrl-c" else signal.SIGKILL)
        stages[0].resume()
    return True
