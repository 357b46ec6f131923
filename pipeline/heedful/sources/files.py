"""Local files as records: CSV, TSV, JSON and JSON Lines (plain or gzipped), Parquet and Excel."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from heedful.errors import InputError
from heedful.sources.records import Record, column_key
from heedful.sources.settings import FileSource

Rows = Iterator[tuple[str, object]]  # where in the file, and what stands there

# Spreadsheets quote a TSV field that holds a quotation mark; GLUE and MNLI never do.
_TSV_FIELD = r'(?:"(?:[^"\t]|"")*+"|[^"\t\r\n]*+)'
_QUOTED_TSV = re.compile(rf"(?:{_TSV_FIELD}[\t\r\n])*+{_TSV_FIELD}")
_WHITESPACE = re.compile(r"\s*")


def read_file(source: FileSource) -> Iterator[Record]:
    path = source.path
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _READERS:
        raise InputError(f"{path}: cannot read '{suffix}' files; use {', '.join(_READERS)}")
    try:
        for place, row in _READERS[suffix](path):
            yield Record.of(f"{path}, {place}", row, source.columns)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text ({error.reason}); save it as UTF-8") from None
    except (OSError, EOFError, zlib.error, BadZipFile, pa.ArrowException) as error:
        raise InputError(f"{path} cannot be read: {error}") from None


def _text(path: Path) -> str:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        return file.read()


def _json(path: Path) -> Rows:
    """An array of objects, or objects one after another: either goes by either extension."""
    text, decoder = _text(path), json.JSONDecoder()
    end, line, counted = 0, 1, 0
    while (start := _WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg})") from None
        if isinstance(value, list):
            yield from ((f"item {number}", row) for number, row in enumerate(value, 1))
        else:
            yield f"line {line}", value


def _delimited(path: Path) -> Rows:
    text = _text(path)
    delimiter = max("\t,;", key=text.lstrip("\n").partition("\n")[0].count)
    literal = delimiter == "\t" and not _QUOTED_TSV.fullmatch(text)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    remedy = "remove tabs from the text" if delimiter == "\t" else f"quote text with {delimiter!r}"
    try:
        yield from _under_header(path, ((f"line {reader.line_num}", row) for row in reader), remedy)
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}; check its quotes") from None


def _under_header(path: Path, rows: Iterator[tuple[str, list[str]]], remedy: str) -> Rows:
    """Name each row's cells by the first row's. `remedy` is for a row of another length."""
    filled = ((place, cells) for place, cells in rows if any(map(str.strip, cells)))
    place, names = next(filled, ("", []))
    header = [column_key(name) for name in names]
    if repeated := {name for name in header if name and header.count(name) > 1}:
        raise InputError(f"{path}: two columns are named '{min(repeated)}'; rename one")
    if sum(map(bool, header)) == 1:
        raise InputError(
            f"{path}, {place}: expected column names, in cells or separated by commas,"
            " semicolons or tabs; remove any title above them"
        )
    for place, cells in filled:
        if len(cells) != len(header):
            raise InputError(
                f"{path}, {place}: {len(cells)} fields, but the first row has {len(header)};"
                f" {remedy}"
            )
        yield place, dict(zip(header, cells, strict=True))


def _parquet(path: Path) -> Rows:
    return ((f"row {number}", row) for number, row in enumerate(pq.read_table(path).to_pylist(), 1))


def _excel(path: Path) -> Rows:
    """The first sheet, with the values that formulas last had."""
    with path.open("rb") as file:
        sheet = openpyxl.load_workbook(file, data_only=True).worksheets[0]
    rows = (["" if cell is None else str(cell) for cell in row] for row in sheet.values)
    return _under_header(
        path, ((f"first sheet, row {at}", row) for at, row in enumerate(rows, 1)), ""
    )


_READERS = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".json": _json,
    ".jsonl": _json,
    ".parquet": _parquet,
    ".xlsx": _excel,
}
