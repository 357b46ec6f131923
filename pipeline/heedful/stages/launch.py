"""Starting a stage. Nothing here can change a result, so no stage lists this file as a dep."""

from importlib import import_module
from pathlib import Path

from heedful.errors import exit_on_input_error
from heedful.stages.params import load_params
from heedful.stages.run import Run


def launch(stage: str, *keys: str) -> None:
    """Check all of params.yaml, so that a slip in a late section is found before any work."""
    with exit_on_input_error():
        run = Run("-".join([stage, *keys]), load_params(Path("params.yaml")))
        import_module(f"heedful.stages.{stage}").main(run, *keys)
