"""Hub data sets and URLs as records, through `datasets`."""

from collections.abc import Iterator, Mapping
from typing import Any

import datasets
from datasets.exceptions import DatasetsError

from heedful.errors import InputError
from heedful.sources.records import Record, with_label_names
from heedful.sources.settings import HubSource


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
    return read_dataset(name, table, source.columns)


def load_hub(what: str, /, **arguments: Any) -> Any:
    try:
        return datasets.load_dataset(**arguments)
    except (OSError, ValueError, DatasetsError) as error:
        raise InputError(
            f"cannot load the data set {what}: {error}\n"
            "Check its name and the network, or use a local copy."
        ) from None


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
