"""Where a model comes from, and what is changed as it loads."""

from pathlib import Path
from typing import Literal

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


class WordVectors(Settings):
    """A file in GloVe's text format, in a Hub model repository."""

    id: str
    file: str
    revision: str = "main"
    words: PositiveInt = 400_000


class Architecture(Settings):
    """Of a classifier that is to be trained."""

    kind: Literal["transformer", "infersent", "bilstm", "convnet"] = "transformer"
    hidden: PositiveInt = 2048  # the width of a non-transformer's layers
