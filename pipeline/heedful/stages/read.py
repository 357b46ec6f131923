"""A local file → a typed table."""

from pathlib import Path

from heedful.sources.files import read_file
from heedful.sources.formats import parse
from heedful.sources.parquet import write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    source = run.param(f"sources.files.{name}")
    table = parse(str(run.input(source.path)), read_file(source), source)
    write_rows(Path(f"data/sources/{name}.parquet"), table.kind, table.rows)
    run.note(str(table))
