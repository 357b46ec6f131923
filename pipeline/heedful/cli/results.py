"""The commands that read a workspace's stored scores."""

import json
from pathlib import Path
from typing import Annotated

import typer

import heedful


def report(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="A workspace.")] = Path(),
) -> None:
    """Rebuild the tables, figures and HTML report from stored scores."""
    typer.echo(f"Report: {heedful.report(directory)}")
    typer.echo(
        f"Tables and figures: {directory / 'metrics/tables'}, {directory / 'metrics/figures'}"
    )


def diff(
    rev: Annotated[str, typer.Argument(help="The commit to compare with.")] = "HEAD",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    fail: Annotated[
        bool,
        typer.Option(
            "--fail-on-regression", help="Exit 1 if one is significant and past tolerance."
        ),
    ] = False,
) -> None:
    """Tell regressions from noise, against a commit's scores."""
    found = heedful.diff(rev)
    typer.echo(json.dumps(found.to_dict(), default=str) if as_json else repr(found))
    if fail and found.regressions:
        raise typer.Exit(1)
