"""Starting a stage. Nothing here can change a result, so no stage lists this file as a dep."""

from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from heedful.errors import InputError
from heedful.exits import explained
from heedful.runtime.contents import stamp
from heedful.runtime.memory import keep_freed_memory
from heedful.runtime.processes import process_count, restart_as_several
from heedful.runtime.scratch import loaded_code
from heedful.stages.orphans import end_with_dvc
from heedful.stages.params import load_params
from heedful.stages.run import Run

_PARAMS = Path("params.yaml")
_TRAINING = ("finetune", "train_focus", "train_classifier", "harden")


def launch(stage: str, *keys: str) -> None:
    """Check all of params.yaml, so that a slip in a late section is found before any work."""
    end_with_dvc()
    keep_freed_memory()
    with explained(), ExitStack() as held:
        code = {file: stamp(file) for file in Path(__file__).parents[1].rglob("*.py")}
        params = load_params(_PARAMS)
        if stage in _TRAINING and process_count() < params.runtime.processes:
            restart_as_several(params.runtime.processes)
        run = Run("-".join([stage, *keys]), params, held)
        import_module(f"heedful.stages.{stage}").main(run, *keys)
        _require_unchanged(run, {file: code.get(file) for file in loaded_code()})


def _require_unchanged(run: Run, code: dict[Path, object]) -> None:
    """DVC records a stage's deps as they are when it ends, and would take old work for new."""
    before, after = run.read_from(run.params), run.read_from(load_params(_PARAMS))
    changed = [f"{key} in {_PARAMS}" for key in before if before[key] != after[key]]
    changed += [str(path) for path, was in (run.inputs | code).items() if stamp(path) != was]
    if changed:
        raise InputError(
            f"{changed[0]} changed while {run.name} ran, so its result does not count;"
            " run `dvc repro` again"
        )
