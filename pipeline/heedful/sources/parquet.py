"""The one Parquet writer and reader. A table's schema is declared as a frozen dataclass."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import batched
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import pyarrow as pa
import pyarrow.parquet as pq

from heedful.errors import InputError, require_format
from heedful.sources.atomic import replacing

FORMAT_VERSION = 1
ROW_GROUP_SIZE = 2048
_READ_AT_ONCE = 128
_SCALARS = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


def schema_of(kind: type) -> pa.Schema:
    """The schema of a dataclass whose fields are scalars, `tuple[X, ...]` or `X | None`."""
    return pa.schema(
        pa.field(name, _arrow_type(hint), nullable=isinstance(hint, UnionType))
        for name, hint in get_type_hints(kind).items()
    )


def write_rows[Row](
    path: Path, kind: type[Row], rows: Iterable[Row], metadata: Mapping[str, str] | None = None
) -> None:
    """Stream rows to a file whose bytes depend only on the rows, their order and `metadata`."""
    stamped = {**(metadata or {}), "format_version": str(FORMAT_VERSION)}
    schema = schema_of(kind).with_metadata(dict(sorted(stamped.items())))
    with replacing(path) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as writer:
        for group in batched(map(vars, rows), ROW_GROUP_SIZE, strict=False):
            writer.write_table(pa.Table.from_pylist(list(group), schema))


def read_rows[Row](path: Path, kind: type[Row]) -> Iterator[Row]:
    """Stream the rows that `write_rows` stored."""
    with _opened(path, path) as file:
        _require_kind(path, file, kind)
        for batch in file.iter_batches(_READ_AT_ONCE):
            for row in batch.to_pylist():
                yield kind(**{name: _frozen(value) for name, value in row.items()})


def read_table(name: object, content: bytes, kind: type) -> pa.Table:
    """All the rows at once, from the content of such a file."""
    with _opened(name, pa.BufferReader(content)) as file:
        _require_kind(name, file, kind)
        return file.read()


def read_metadata(path: Path) -> dict[str, str]:
    with _opened(path, path) as file:
        return {key.decode(): value.decode() for key, value in file.schema_arrow.metadata.items()}


def count_rows(path: Path) -> int:
    with _opened(path, path) as file:
        return int(file.metadata.num_rows)


@contextmanager
def _opened(name: object, source: Any) -> Iterator[Any]:
    try:
        with pq.ParquetFile(source) as file:
            version = (file.schema_arrow.metadata or {}).get(b"format_version", FORMAT_VERSION)
            require_format(name, int(version), FORMAT_VERSION)
            yield file
    except (pa.ArrowInvalid, OSError) as error:
        raise InputError(
            f"{name} is missing or damaged ({error}); delete what is there, and make it again"
        ) from None


def _require_kind(name: object, file: Any, kind: type) -> None:
    if not file.schema_arrow.equals(schema_of(kind)):
        raise InputError(f"{name} is not a table of {kind.__name__} rows: check its source")


def _arrow_type(hint: Any) -> pa.DataType:
    if get_origin(hint) is tuple:
        return pa.list_(_arrow_type(get_args(hint)[0]))
    if isinstance(hint, UnionType):
        return _arrow_type(get_args(hint)[0])
    return _SCALARS[hint]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
