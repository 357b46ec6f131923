"""Hub data sets and URLs as records, through `datasets`."""

import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import datasets
from datasets.exceptions import DatasetGenerationError

from heedful.errors import InputError, out_of_disk, out_of_memory
from heedful.sources.records import Record, with_label_names
from heedful.sources.settings import HubSource

_log = logging.getLogger(__name__)

_COMMIT = re.compile(r"[0-9a-f]{40}")


def read_hub(source: HubSource) -> Iterator[Record]:
    name = source.url or source.id
    table = load_hub(
        name,
        path=source.id,
        name=source.config,
        data_files=source.url and {source.split: source.url},
        split=source.split,
        revision=source.revision,
    )
    _check_revision(source, table)
    return read_dataset(name, table, source.columns)


def load_hub(what: str, /, **arguments: Any) -> Any:
    try:
        return datasets.load_dataset(**arguments)
    except Exception as error:  # it lets through those of every library that it calls
        if out_of_memory(error) or out_of_disk(error):
            raise
        # One that it raises while reading the files says nothing but its cause.
        cause = error.__cause__ if isinstance(error, DatasetGenerationError) else error
        raise InputError(
            f"cannot load the data set {what}: {cause}\nCheck its name and the"
            " network, run `hf auth login` if it is gated, or use a local copy."
        ) from None


def _check_revision(source: HubSource, table: Any) -> None:
    """Offline, `datasets` ignores the revision and takes the copy that it cached last."""
    folders = (Path(each["filename"]).parent.name for each in table.cache_files)
    found = next(filter(_COMMIT.fullmatch, folders), None)  # a URL or a folder has no commit
    if found is None or found == source.revision:
        return
    if _COMMIT.fullmatch(source.revision or ""):
        raise InputError(
            f"the Hub cannot be reached, and the cached copy of {source.id} is of commit {found},"
            f" not {source.revision}; connect and run again"
        )
    _log.warning("%s is at commit %s; make that its `revision` to keep it", source.id, found)


def read_dataset(name: str, table: Any, columns: Mapping[str, str]) -> Iterator[Record]:
    """Class labels come back as the data set's own names for them."""
    if isinstance(table, datasets.DatasetDict):
        if len(table) > 1:
            raise InputError(f"{name} has the splits {', '.join(table)}; choose one with --split")
        (table,) = table.values()
    names = {
        column: feature.names
        for column, feature in table.features.items()
        if isinstance(feature, datasets.ClassLabel)
    }
    for number, row in enumerate(table.with_format(None), 1):
        yield Record.of(f"{name}, row {number}", with_label_names(row, names), columns)
