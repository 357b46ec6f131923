"""What a caller passes as data: a path, a Hub id, a DataFrame, a `Dataset` or a list."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from heedful.errors import InputError
from heedful.sources.files import READERS, file_kind, read_file
from heedful.sources.records import Record
from heedful.sources.settings import FileSource, Source

Data = str | os.PathLike[str] | Iterable[Any]

_COLUMNS = (
    "premise",
    "hypothesis",
    "label",
    "text",
    "sentences",
    "highlights",
    "target",
    "example_id",
)
_HUB_ID = re.compile(r"[\w-][\w.-]*/[\w.-]+")


class Reading(TypedDict, total=False):
    columns: Mapping[str, str] | None  # our name → the table's name
    labels: Sequence[str] | None  # what 0, 1, 2 stand for
    split: str | None  # of a Hub data set
    config: str | None


@dataclass(frozen=True)
class Given:
    name: str
    records: list[Record]
    source: Source

    @classmethod
    def read(
        cls,
        data: Data,
        columns: Mapping[str, str] | None = None,
        labels: Sequence[str] | None = None,
        split: str | None = None,
        config: str | None = None,
    ) -> Given:
        name = os.fspath(data) if isinstance(data, str | os.PathLike) else "the data"
        source = FileSource(format="examples", path=Path(name)).changed(
            columns=columns, labels=labels
        )
        if unknown := source.columns.keys() - set(_COLUMNS):
            raise InputError(
                f"heedful reads no column '{min(unknown)}'; put one of {', '.join(_COLUMNS)}"
                " first, and your name for it second"
            )
        if not isinstance(data, str | os.PathLike):
            records = _in_memory(name, data, source.columns)
        elif _is_dataset(source.path):
            from heedful.sources.hub import load_hub, read_dataset  # slow to import

            table = load_hub(name, path=name, name=config, split=split)
            records = read_dataset(name, table, source.columns)
        elif split or config:
            raise InputError(f"{name} is a file, so it has no --split or --config; remove that")
        elif source.path.exists():
            records = read_file(source)
        else:
            raise InputError(f"there is no file {name}; check the path")
        if not (found := list(records)):
            raise InputError(f"{name} has no rows under a header; check the file")
        return cls(name, found, source)

    def has(self, *columns: str) -> bool:
        """Whether any row has one of them."""
        return any(column in record.fields for record in self.records for column in columns)


def _is_dataset(path: Path) -> bool:
    if path.exists():
        return path.is_dir() and not any(path.glob("*.story"))
    return file_kind(path) not in READERS and bool(_HUB_ID.fullmatch(path.as_posix()))


def _in_memory(name: str, data: Any, columns: Mapping[str, str]) -> Iterator[Record]:
    library = type(data).__module__.partition(".")[0]
    if library == "datasets":
        from heedful.sources.hub import read_dataset

        return read_dataset(name, data, columns)
    if library == "pandas":
        data = data.astype(object).where(data.notna(), None)
        data = data.to_dict("records") if data.ndim == 2 else data.tolist()
    rows = ({"text": row} if isinstance(row, str) else row for row in data)
    if isinstance(data, Mapping):
        raise InputError("the data is a dict; give a list of dicts, one for each row")
    return (Record.of(f"{name}, row {at}", row, columns) for at, row in enumerate(rows))
