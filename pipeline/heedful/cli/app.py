"""The command line. The library calls are imported on first use, so that help is instant."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import heedful
from heedful.cli import focus, order, results
from heedful.cli.options import exiting

app = typer.Typer(
    help="Show and control what a language model pays heed to.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # plain help starts sooner, and leaves [[marks]] alone
)


def init(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="Where the workspace goes.")],
    preset: Annotated[
        Literal["demo", "small", "paper"] | None, typer.Option(help="Defaults to demo.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Local copies of the public data, in place of the Hub's."),
    ] = None,
) -> None:
    """Make a DVC workspace, or bring one up to this installation of heedful."""
    heedful.init(directory, preset, data)
    typer.echo(f"{directory} is ready: edit its params.yaml, and run `dvc repro` there.")


for command in (
    order.audit,
    order.harden,
    order.permute,
    focus.generate,
    focus.serve,
    focus.attribute,
    focus.train_focus,
    init,
    results.report,
    results.diff,
    order.score_study,
):
    app.command()(exiting(command))
