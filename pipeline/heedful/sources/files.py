"""Local files as records."""

import gzip
import json
import re
import zlib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from zipfile import BadZipFile

import pyarrow as pa
import pyarrow.parquet as pq

from heedful.errors import InputError
from heedful.sources.grid import Rows, delimited, spreadsheet
from heedful.sources.limits import ROW_SIZE, row_too_long
from heedful.sources.native import is_parlai, parlai_dialogues, story
from heedful.sources.records import Record, with_label_names
from heedful.sources.settings import FileSource

_WHITESPACE = re.compile(r"\s*")


def read_file(source: FileSource) -> Iterator[Record]:
    """A folder stands for the `.story` files in it."""
    for path in sorted(source.path.glob("*.story")) or [source.path]:
        if (suffix := file_kind(path)) not in READERS:
            raise InputError(f"{path}: cannot read '{suffix}' files; use {', '.join(READERS)}")
        try:
            for place, row in READERS[suffix](path, source.columns.values()):
                yield Record.of(f"{path}, {place}", row, source.columns)
        except UnicodeDecodeError as error:
            raise InputError(
                f"{path} is not UTF-8 text ({error.reason}); save it as UTF-8"
            ) from None
        except (OSError, EOFError, KeyError, zlib.error, BadZipFile, pa.ArrowException) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{path} cannot be read: {cause}") from None


def file_kind(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _text(path: Path) -> str:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    parts = []
    with opener(path, "rt", encoding="utf-8-sig") as file:
        while part := file.read(ROW_SIZE):
            # A row ends with its line, or with a brace in JSON that is all on one line.
            if len(part) == ROW_SIZE and "\n" not in part and "}" not in part:
                raise row_too_long(path)
            parts.append(part)
    return "".join(parts)


def _json(path: Path, named: Collection[str]) -> Rows:
    """An array of objects, or objects one after another: either goes by either extension."""
    text, decoder = _text(path), json.JSONDecoder()
    end, line, counted = 0, 1, 0
    while (start := _WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg})") from None
        except RecursionError:
            raise InputError(f"{path}, line {line}: the JSON is nested too deeply") from None
        if isinstance(value, list):
            yield from ((f"item {number}", row) for number, row in enumerate(value, 1))
        else:
            yield f"line {line}", value


def _table(path: Path, named: Collection[str]) -> Rows:
    return delimited(path, _text(path), named)


def _plain(path: Path, named: Collection[str]) -> Rows:
    text = _text(path)
    return parlai_dialogues(path, text) if is_parlai(text) else delimited(path, text, named)


def _parquet(path: Path, named: Collection[str]) -> Rows:
    """`datasets` keeps the names of integer labels in the file's metadata."""
    with pq.ParquetFile(path) as file:
        for group in map(file.metadata.row_group, range(file.num_row_groups)):
            if group.total_byte_size > ROW_SIZE * max(1, group.num_rows):
                raise row_too_long(path)
        table = file.read()
    stored = json.loads((table.schema.metadata or {}).get(b"huggingface", "{}"))
    features = stored.get("info", {}).get("features", {})
    names = {column: each["names"] for column, each in features.items() if "names" in each}
    for number, row in enumerate(table.to_pylist(), 1):
        yield f"row {number}", with_label_names(row, names)


READERS: dict[str, Callable[[Path, Collection[str]], Rows]] = {
    ".csv": _table,
    ".tsv": _table,
    ".json": _json,
    ".jsonl": _json,
    ".ndjson": _json,
    ".parquet": _parquet,
    ".xlsx": spreadsheet,
    ".txt": _plain,
    ".story": lambda path, named: iter([("its story", story(_text(path)))]),
}
