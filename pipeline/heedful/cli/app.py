"""The command line. Each command imports its library call late, so that help is instant."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from heedful.errors import exit_on_input_error

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


class Preset(StrEnum):
    demo = "demo"
    small = "small"
    paper = "paper"


@app.callback()
def heedful() -> None:
    """Show and control what a language model pays heed to."""


@app.command()
def init(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="Where the workspace goes.")],
    preset: Annotated[Preset | None, typer.Option(help="Defaults to demo.")] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Local copies of the public data, in place of the Hub's."),
    ] = None,
) -> None:
    """Make a DVC workspace, or link one that exists to this installation of heedful."""
    from heedful.cli.workspace import init

    with exit_on_input_error():
        init(directory, preset and preset.value, data)
    typer.echo(f"{directory} is ready: edit its params.yaml, and run `dvc repro` there.")


@app.command()
def score_study(
    study: Annotated[Path, typer.Argument(metavar="DIR", help="What the `study` stage wrote.")],
    sheets: Annotated[list[Path], typer.Argument(metavar="SHEET...", help="One for each person.")],
) -> None:
    """Score the returned sheets of a human study, and print the figures as CSV."""
    from heedful.order.study import score_answers
    from heedful.order.study_sheets import read_answers, read_key

    with exit_on_input_error():
        scores = score_answers(read_key(study), {str(path): read_answers(path) for path in sheets})
    typer.echo(scores.round(4).to_csv(index=False, lineterminator="\n"), nl=False)
