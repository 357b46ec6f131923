"""A Hub model → a pointer to one commit of it."""

from pathlib import Path

from heedful.models.hub import fetch
from heedful.models.pointer import Pointer
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    model = run.param(f"models.hub.{name}")
    commit = fetch(model.id, "config.json", model.revision).parent.name
    if commit != model.revision:
        run.note(f"{model.id} is at commit {commit}; make that its `revision` to keep it")
    pointer = Pointer(
        source=model.id, revision=commit, labels=model.labels, positions=model.positions
    )
    pointer.save(Path(f"data/models/{name}"))
