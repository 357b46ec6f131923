"""Rows of cells under a header: delimited text and spreadsheets."""

import csv
import re
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path

from heedful.errors import InputError
from heedful.sources.limits import ROW_SIZE
from heedful.sources.records import column_key

Rows = Iterator[tuple[str, object]]  # where in the file, and what stands there

# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
FORMULA = r"'*[=+\-@](?![0-9.]*$)"

_LINES_ABOVE_HEADER = 20
_HEADINGS = {"premise", "sentence1", "context", "hypothesis", "sentence2", "label", "gold_label"}
_HEADINGS |= {"text", "sentence", "sentences", "target", "article", "highlights"}
# Spreadsheets quote a TSV field that holds a quotation mark; GLUE and MNLI never do.
_TSV_FIELD = r'(?:"(?:[^"\t]|"")*+"|[^"\t\r\n]*+)'
_QUOTED_TSV = re.compile(rf"(?:{_TSV_FIELD}[\t\r\n])*+{_TSV_FIELD}")
_GUARD = re.compile(rf"^'(?={FORMULA})")

csv.field_size_limit(max(ROW_SIZE, csv.field_size_limit()))


def delimited(path: Path, text: str, named: Collection[str]) -> Rows:
    """`named` are the columns that the user asked for."""
    lines = [line for line in islice(_lines(text), _LINES_ABOVE_HEADER) if line.strip()]
    header = (
        lines[_header_at([re.split(r'[\t,;|"]', line) for line in lines], named)] if lines else ""
    )
    usual = ",\t;|" if ".csv" in path.name.lower() else "\t,;|"
    delimiter = max(usual, key=header.count)
    literal = delimiter == "\t" and not _QUOTED_TSV.fullmatch(text)
    reader = csv.reader(
        _lines(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    rows = ((f"line {reader.line_num}", [_GUARD.sub("", cell) for cell in row]) for row in reader)
    remedy = "remove tabs from the text" if delimiter == "\t" else f"quote text with {delimiter!r}"
    try:
        yield from _under_header(path, rows, named, remedy)
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}; check its quotes") from None


def spreadsheet(path: Path, named: Collection[str]) -> Rows:
    """The first sheet that has a header we know, with the values that formulas last had."""
    import openpyxl  # slow to import

    with path.open("rb") as file:
        sheets = openpyxl.load_workbook(file, data_only=True).worksheets
    tables = [
        [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
        for sheet in sheets
    ]
    at = _header_at([list(chain(*table[:_LINES_ABOVE_HEADER])) for table in tables], named)
    rows = ((f"{sheets[at].title}, row {number}", row) for number, row in enumerate(tables[at], 1))
    return _under_header(path, rows, named, "")


def _lines(text: str) -> Iterator[str]:
    """A `StringIO` would copy the text, at four bytes a character."""
    return (line[0] for line in re.finditer(r".+\n?|\n", text))


def _header_at(rows: list[list[str]], named: Collection[str]) -> int:
    """The first row with a heading that we know, so that a title above it is passed over."""
    return next((at for at, row in enumerate(rows) if _known(row, named)), 0)


def _known(cells: list[str], named: Collection[str]) -> bool:
    return not {*_HEADINGS, *map(column_key, named)}.isdisjoint(map(column_key, cells))


def _under_header(
    path: Path, rows: Iterator[tuple[str, list[str]]], named: Collection[str], remedy: str
) -> Rows:
    """Name each row's cells by the header's. `remedy` is for a row of another length."""
    filled = ((place, cells) for place, cells in rows if any(map(str.strip, cells)))
    if not (first := list(islice(filled, _LINES_ABOVE_HEADER))):
        return
    at = _header_at([cells for _, cells in first], named)
    header = [column_key(name) for name in first[at][1]]
    if repeated := {name for name in header if name and header.count(name) > 1}:
        raise InputError(f"{path}: two columns are named '{min(repeated)}'; rename one")
    for place, cells in chain(first[at + 1 :], filled):
        # Empty cells at the end of a row are often added, or left off where nothing needs them.
        if any(map(str.strip, cells[len(header) :])) or _known(header[len(cells) :], named):
            raise InputError(
                f"{path}, {place}: {len(cells)} fields, but the header has {len(header)}; {remedy}"
            )
        if list(map(column_key, cells)) != header:  # as where files were joined end to end
            yield place, dict(zip(header, cells, strict=False))
