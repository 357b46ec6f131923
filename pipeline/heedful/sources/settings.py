"""Where data comes from, and which of its rows to use."""

from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from heedful.settings import Settings


class Source(Settings):
    """How to interpret a table."""

    format: Literal[
        "nli", "examples", "personachat", "persona-highlights", "cnn-dailymail", "news-highlights"
    ]
    columns: dict[str, str] = Field(default={})  # our name → the table's name
    labels: tuple[str, ...] | None = None  # what 0, 1, 2 stand for
    where: dict[str, str] = Field(default={})  # keep only the rows with these values


class FileSource(Source):
    path: Path


class HubSource(Source):
    """The arguments of `datasets.load_dataset`."""

    id: str
    config: str | None = None
    split: str = "train"
    revision: str | None = None
    url: str | None = None


class Selection(Settings):
    """Part of a source, chosen by `identity.subset`."""

    source: str
    limit: PositiveInt | None = None
    skip: NonNegativeInt = 0
