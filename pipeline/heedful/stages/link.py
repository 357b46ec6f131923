"""A model in a local folder → a pointer that changes when its files do."""

from pathlib import Path

from heedful.errors import InputError
from heedful.models.pointer import Pointer
from heedful.runtime.contents import digest
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    model = run.param(f"models.folders.{name}")
    if not (model.path / "config.json").is_file():
        raise InputError(f"models.folders.{name}: {model.path} has no config.json; check the path")
    pointer = Pointer(
        source=model.path.as_posix(),
        digest=digest(run.input(model.path)),
        labels=model.labels,
        positions=model.positions,
    )
    pointer.save(Path(f"data/models/{name}"))
