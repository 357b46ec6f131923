"""A Hub data set or a URL → a typed table."""

from pathlib import Path

from heedful.sources.formats import parse
from heedful.sources.hub import read_hub
from heedful.sources.parquet import write_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    source = run.param(f"sources.hub.{name}")
    table = parse(source.url or source.id, read_hub(source), source)
    write_rows(Path(f"data/sources/{name}.parquet"), table.kind, table.rows)
    run.note(str(table))
