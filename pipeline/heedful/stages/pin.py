"""A Hub model → a pointer to one commit of it."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from heedful.errors import InputError
from heedful.models.pointer import Pointer
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    model = run.param(f"models.hub.{name}")
    try:
        config = Path(hf_hub_download(model.id, "config.json", revision=model.revision))
    except (OSError, ValueError) as error:
        raise InputError(f"models.hub.{name}: cannot fetch {model.id}: {error}") from None
    commit = config.parent.name  # the cache keeps each file under the commit that it came from
    Pointer(source=model.id, revision=commit, labels=model.labels, positions=model.positions).save(
        Path(f"data/models/{name}")
    )
