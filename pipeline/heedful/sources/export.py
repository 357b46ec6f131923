"""Tables for users, in the format that a file's extension names."""

import csv
import gzip
import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from heedful.errors import InputError
from heedful.sources.atomic import replacing
from heedful.sources.files import file_kind
from heedful.sources.grid import FORMULA
from heedful.sources.parquet import write_rows

_EXCEL_ROWS, _EXCEL_CHARACTERS = 1_048_575, 32_767
_UNGUARDED = re.compile(rf"^(?={FORMULA})")

Writer = Callable[[Path, type, Iterable[Any]], None]


def export(path: Path, kind: type, rows: Iterable[Any]) -> None:
    """Stream rows of a dataclass to a file, which appears whole or not at all."""
    write = writer_for(path)
    with replacing(path) as draft:
        write(draft, kind, rows)


def writer_for(path: Path) -> Writer:
    kind = file_kind(path)
    if kind not in _WRITERS or (path.suffix.lower() == ".gz" and kind in (".parquet", ".xlsx")):
        raise InputError(f"cannot write {path}; end its name in {', '.join(_WRITERS)}")
    return _WRITERS[kind]


def as_cell(value: object) -> object:
    """Text that a spreadsheet would run gets an apostrophe, which our reader takes off again."""
    return _UNGUARDED.sub("'", value) if isinstance(value, str) else value


def _open(path: Path) -> TextIO:
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    file: TextIO = opener(path, "wt", encoding="utf-8", newline="")
    return file


def _delimited(path: Path, kind: type, rows: Iterable[Any], delimiter: str) -> None:
    with _open(path) as file:
        table = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        table.writerow(field.name for field in fields(kind))
        table.writerows(map(as_cell, vars(row).values()) for row in rows)


def _json(path: Path, kind: type, rows: Iterable[Any], array: bool) -> None:
    with _open(path) as file:
        file.write("[\n" if array else "")
        for number, row in enumerate(rows):
            file.write((",\n" if array else "\n") if number else "")
            file.write(json.dumps(vars(row), ensure_ascii=False))
        file.write("\n]\n" if array else "\n")


def _excel(path: Path, kind: type, rows: Iterable[Any]) -> None:
    import openpyxl  # slow to import
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = openpyxl.Workbook()
    book.active.append([field.name for field in fields(kind)])
    for number, row in enumerate(rows, 1):
        texts = [value for value in vars(row).values() if isinstance(value, str)]
        if number > _EXCEL_ROWS or any(
            len(text) > _EXCEL_CHARACTERS or ILLEGAL_CHARACTERS_RE.search(text) for text in texts
        ):
            raise InputError(
                f"Excel cannot hold row {number} of {path.name}: it is too far down, too long, or"
                " has a control character; use .csv or .parquet"
            )
        for column, value in enumerate(vars(row).values(), 1):
            cell = book.active.cell(number + 1, column, value)
            if isinstance(value, str):
                cell.data_type = "s"
    book.save(path)


_WRITERS: Mapping[str, Writer] = {
    ".csv": partial(_delimited, delimiter=","),
    ".tsv": partial(_delimited, delimiter="\t"),
    ".json": partial(_json, array=True),
    ".jsonl": partial(_json, array=False),
    ".parquet": write_rows,
    ".xlsx": _excel,
}
