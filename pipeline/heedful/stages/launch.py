"""Starting a stage. Nothing here can change a result, so no stage lists this file as a dep."""

import os
import sys
from importlib import import_module
from pathlib import Path

from heedful.errors import exit_on_input_error
from heedful.runtime.memory import keep_freed_memory
from heedful.runtime.processes import process_count
from heedful.stages.params import load_params
from heedful.stages.run import Run

_TRAINING = ("finetune", "train_focus", "train_classifier", "harden")


def launch(stage: str, *keys: str) -> None:
    """Check all of params.yaml, so that a slip in a late section is found before any work."""
    keep_freed_memory()
    with exit_on_input_error():
        params = load_params(Path("params.yaml"))
        if stage in _TRAINING and process_count() < (wanted := params.runtime.processes):
            torchrun = ["-m", "torch.distributed.run", "--standalone", f"--nproc-per-node={wanted}"]
            os.execv(sys.executable, [sys.executable, *torchrun, *sys.argv])
        run = Run("-".join([stage, *keys]), params)
        import_module(f"heedful.stages.{stage}").main(run, *keys)
