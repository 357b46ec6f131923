"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from heedful.errors import InputError
from heedful.exits import explained
from heedful.runtime.memory import keep_freed_memory

if TYPE_CHECKING:
    from heedful.sources.given import Reading


Model = Annotated[str, typer.Argument(metavar="MODEL", help="A Hub id, or a checkpoint's folder.")]
File = Annotated[
    str,
    typer.Argument(metavar="FILE", help="CSV, TSV, JSON, JSON Lines, Parquet, Excel or a Hub id."),
]
OutputFile = Annotated[str, typer.Option(metavar="OUT", help="Its extension picks the format.")]
OutputFolder = Annotated[str, typer.Option(metavar="DIR", help="A new or empty folder.")]
Limit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Use only this many rows.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Epochs = Annotated[int | None, typer.Option(min=1, help="Passes over the rows.")]
Rate = Annotated[float | None, typer.Option(help="The learning rate.")]

Count = Annotated[int, typer.Option(min=1, max=1000, help="Scrambles of each row.")]
Language = Annotated[
    Literal["en", "zh"] | None, typer.Option(help="By default, told from the script.")
]
Sides = Annotated[Literal["both", "premise", "hypothesis"], typer.Option(help="What to scramble.")]
Share = Annotated[float, typer.Option(help="Move only this share of the words.")]

Method = Annotated[
    Literal["loo", "cross-loo", "gate-loo", "gate", "attention", "grad-norm", "grad-input"],
    typer.Option(help="How to attribute. Of the first four, each is faster than the one before."),
]
Focus = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="Trained vectors. Without them, an attention offset steers."),
]

Columns = Annotated[
    list[str] | None,
    typer.Option(
        metavar="OURS=YOURS", help="Your name for a column, as in text=review. May be repeated."
    ),
]
Labels = Annotated[str | None, typer.Option(metavar="A,B,…", help="What the labels 0, 1, … mean.")]
Split = Annotated[str | None, typer.Option(help="Of a Hub data set.")]
Config = Annotated[str | None, typer.Option(help="Of a Hub data set.")]

Prefix = Annotated[str | None, typer.Option(help='Text before each input, such as "summarize: ".')]
Suffix = Annotated[str | None, typer.Option(help='Text after each input, such as " TL;DR:".')]
Chat = Annotated[
    bool | None,
    typer.Option(help="Whether to use the model's chat template."),
]
InputTokens = Annotated[
    int | None, typer.Option(metavar="N", help="By default, as many as the model takes.")
]

Beams = Annotated[
    int | None, typer.Option(metavar="N", help="By default 4, or 1 for a decoder-only model.")
]
MinTokens = Annotated[int | None, typer.Option(metavar="N", help="By default 0.")]
MaxTokens = Annotated[int | None, typer.Option(metavar="N", help="By default 128.")]

ModelLabels = Annotated[
    str | None,
    typer.Option(metavar="A,B,…", help="Its outputs in order, if it calls them LABEL_0, …."),
]
Device = Annotated[str, typer.Option(help="auto, cpu, mps, cuda or cuda:N.")]
Precision = Annotated[Literal["auto", "bf16", "fp32"], typer.Option(help="auto is the fastest.")]


def exiting(command: Callable[..., None]) -> Callable[..., None]:
    """A failure that the user can mend ends the command with one message."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        keep_freed_memory()
        with explained():
            command(**arguments)

    return run


def names(listed: str | None) -> list[str] | None:
    return None if listed is None else [name.strip() for name in listed.split(",")]


def reading(
    columns: list[str] | None, split: str | None, config: str | None, labels: str | None = None
) -> Reading:
    renamed = {}
    for each in columns or ():
        ours, _, theirs = each.partition("=")
        if not theirs:
            raise InputError(f"--column {each} needs both names, as in --column text={each}")
        renamed[ours] = theirs
    return {"columns": renamed, "labels": names(labels), "split": split, "config": config}
