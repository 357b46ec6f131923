"""Where a pretrained model comes from."""

from pathlib import Path

from heedful.settings import Settings


class HubModel(Settings):
    id: str
    revision: str = "main"
    labels: tuple[str, ...] | None = None  # a classifier's outputs, if it does not name them


class FolderModel(Settings):
    path: Path
    labels: tuple[str, ...] | None = None
