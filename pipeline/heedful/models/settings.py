"""Where a pretrained model comes from, and what is changed as it loads."""

from pathlib import Path

from pydantic import PositiveInt

from heedful.settings import Settings


class Adjustments(Settings):
    labels: tuple[str, ...] | None = None  # a classifier's outputs, if it does not name them
    positions: PositiveInt | None = None  # lengthen a table of learned positions to this


class HubModel(Adjustments):
    id: str
    revision: str = "main"


class FolderModel(Adjustments):
    path: Path
