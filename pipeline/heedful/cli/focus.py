"""The commands of focus control."""

import logging
from pathlib import Path
from typing import Annotated

import typer

import heedful
from heedful.cli import options as o
from heedful.errors import InputError


def attribute(
    model: o.Model,
    file: o.File,
    output: o.OutputFile,
    method: o.Method = "loo",
    limit: o.Limit = None,
    column: o.Columns = None,
    split: o.Split = None,
    config: o.Config = None,
    prefix: o.Prefix = None,
    suffix: o.Suffix = None,
    chat: o.Chat = None,
    max_input_tokens: o.InputTokens = None,
    device: o.Device = "auto",
    precision: o.Precision = "auto",
) -> None:
    """Score the sentences behind each target, or behind the model's own output."""
    found = heedful.attribute(
        model,
        file,
        output,
        method=method,
        limit=limit,
        prefix=prefix,
        suffix=suffix,
        chat=chat,
        max_input_tokens=max_input_tokens,
        device=device,
        precision=precision,
        **o.reading(column, split, config),
    )
    typer.echo(repr(found))


def train_focus(
    model: o.Model,
    file: o.File,
    output: o.OutputFolder,
    method: o.Method = "cross-loo",
    limit: o.Limit = None,
    epochs: o.Epochs = None,
    lr: o.Rate = None,
    seed: o.Seed = 0,
    column: o.Columns = None,
    split: o.Split = None,
    config: o.Config = None,
    prefix: o.Prefix = None,
    suffix: o.Suffix = None,
    chat: o.Chat = None,
    max_input_tokens: o.InputTokens = None,
    device: o.Device = "auto",
    precision: o.Precision = "auto",
) -> None:
    """Train focus vectors from inputs and targets, and try them on held-out rows."""
    found = heedful.train_focus(
        model,
        file,
        output,
        method=method,
        limit=limit,
        epochs=epochs,
        lr=lr,
        seed=seed,
        prefix=prefix,
        suffix=suffix,
        chat=chat,
        max_input_tokens=max_input_tokens,
        device=device,
        precision=precision,
        **o.reading(column, split, config),
    )
    typer.echo(repr(found))


def generate(
    model: o.Model,
    text: Annotated[str | None, typer.Argument(help="Plain text. [[A highlight.]]")] = None,
    focus: o.Focus = None,
    strength: Annotated[float, typer.Option(help="0 is the plain model.")] = 1.0,
    file: Annotated[
        Path | None, typer.Option("--input", metavar="FILE", help="Many texts, in place of TEXT.")
    ] = None,
    output: Annotated[
        str | None, typer.Option(metavar="OUT", help="Its extension picks the format.")
    ] = None,
    column: o.Columns = None,
    split: o.Split = None,
    config: o.Config = None,
    prefix: o.Prefix = None,
    suffix: o.Suffix = None,
    chat: o.Chat = None,
    max_input_tokens: o.InputTokens = None,
    beams: o.Beams = None,
    min_tokens: o.MinTokens = None,
    max_tokens: o.MaxTokens = None,
    device: o.Device = "auto",
    precision: o.Precision = "auto",
) -> None:
    """Write about the [[highlighted]] parts of a text."""
    if (text is None) == (file is None) or (file and not output):
        raise InputError("give either one TEXT, or --input FILE with --output OUT")
    written = heedful.generate(
        model,
        file or str(text),
        output,
        focus=focus,
        strength=strength,
        prefix=prefix,
        suffix=suffix,
        chat=chat,
        max_input_tokens=max_input_tokens,
        beams=beams,
        min_tokens=min_tokens,
        max_tokens=max_tokens,
        device=device,
        precision=precision,
        **o.reading(column, split, config),
    )
    if not file:
        typer.echo(written)


def serve(
    model: o.Model,
    focus: o.Focus = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 7860,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    prefix: o.Prefix = None,
    suffix: o.Suffix = None,
    chat: o.Chat = None,
    max_input_tokens: o.InputTokens = None,
    beams: o.Beams = None,
    min_tokens: o.MinTokens = None,
    max_tokens: o.MaxTokens = None,
    device: o.Device = "auto",
    precision: o.Precision = "auto",
) -> None:
    """Open a page, on this machine only, to try highlights by clicking."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    heedful.serve(
        model,
        focus,
        port=port,
        browser=browser,
        prefix=prefix,
        suffix=suffix,
        chat=chat,
        max_input_tokens=max_input_tokens,
        beams=beams,
        min_tokens=min_tokens,
        max_tokens=max_tokens,
        device=device,
        precision=precision,
    )
