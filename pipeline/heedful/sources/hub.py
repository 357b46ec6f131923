"""Hub data sets and URLs as records, through `datasets`."""

from collections.abc import Iterator

import datasets
from datasets.exceptions import DatasetsError

from heedful.errors import InputError
from heedful.sources.records import Record
from heedful.sources.settings import HubSource


def read_hub(source: HubSource) -> Iterator[Record]:
    """Class labels come back as the data set's own names for them, and -1 as None."""
    name = source.url or source.id
    try:
        table = datasets.load_dataset(
            source.id,
            source.config,
            data_files=source.url and {source.split: source.url},
            split=source.split,
            revision=source.revision,
        )
    except (OSError, ValueError, DatasetsError) as error:
        raise InputError(
            f"cannot load the data set {name}: {error}\n"
            "Check its name and the network, or list a local copy under `sources.files`."
        ) from None
    classes = {
        column: dict(enumerate(feature.names))
        for column, feature in table.features.items()
        if isinstance(feature, datasets.ClassLabel)
    }
    for number, row in enumerate(table, 1):
        named = {column: names.get(row[column]) for column, names in classes.items()}
        yield Record.of(f"{name}, row {number}", row | named, source.columns)
