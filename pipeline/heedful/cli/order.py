"""The commands of the word-order audit."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

import heedful
from heedful.cli import options as o


def permute(
    file: o.File,
    output: o.OutputFile,
    permutations: o.Count = 100,
    seed: o.Seed = 0,
    language: o.Language = None,
    sides: o.Sides = "both",
    share: o.Share = 1.0,
    column: o.Columns = None,
    labels: o.Labels = None,
    split: o.Split = None,
    config: o.Config = None,
) -> None:
    """Write scrambled copies of each text or pair."""
    heedful.permute(
        file,
        output,
        permutations=permutations,
        seed=seed,
        language=language,
        sides=sides,
        share=share,
        **o.reading(column, split, config, labels),
    )


def audit(
    model: o.Model,
    file: o.File,
    permutations: o.Count = 100,
    limit: o.Limit = None,
    exact: Annotated[bool, typer.Option("--exact", help="Predict every scramble.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    output: Annotated[
        str | None, typer.Option(metavar="DIR", help="Keep each prediction in this new folder.")
    ] = None,
    cue_free: Annotated[
        bool, typer.Option("--cue-free", help="Hide the case and spacing that betray a scramble.")
    ] = False,
    seed: o.Seed = 0,
    language: o.Language = None,
    sides: o.Sides = "both",
    share: o.Share = 1.0,
    column: o.Columns = None,
    labels: o.Labels = None,
    split: o.Split = None,
    config: o.Config = None,
    model_labels: o.ModelLabels = None,
    device: o.Device = "auto",
    precision: o.Precision = "auto",
) -> None:
    """Measure how often a classifier still gives the right label to scrambled text."""
    found = heedful.audit(
        model,
        file,
        permutations=permutations,
        limit=limit,
        exact=exact,
        output=output,
        cue_free=cue_free,
        seed=seed,
        language=language,
        sides=sides,
        share=share,
        model_labels=o.names(model_labels),
        device=device,
        precision=precision,
        **o.reading(column, split, config, labels),
    )
    typer.echo(json.dumps(found.to_dict()) if as_json else repr(found))


def harden(
    model: o.Model,
    file: o.File,
    output: o.OutputFolder,
    method: Annotated[
        Literal["abstain", "max-entropy", "control"],
        typer.Option(help="Call scrambled text unreadable, be unsure of it, or never see it."),
    ] = "abstain",
    limit: o.Limit = None,
    epochs: o.Epochs = None,
    lr: o.Rate = None,
    permutations: o.Count = 100,
    seed: o.Seed = 0,
    language: o.Language = None,
    column: o.Columns = None,
    labels: o.Labels = None,
    split: o.Split = None,
    config: o.Config = None,
    model_labels: o.ModelLabels = None,
    device: o.Device = "auto",
    precision: o.Precision = "auto",
) -> None:
    """Retrain a classifier not to accept scrambled text."""
    found = heedful.harden(
        model,
        file,
        output,
        method=method,
        limit=limit,
        epochs=epochs,
        lr=lr,
        permutations=permutations,
        seed=seed,
        language=language,
        model_labels=o.names(model_labels),
        device=device,
        precision=precision,
        **o.reading(column, split, config, labels),
    )
    typer.echo(repr(found))


def score_study(
    study: Annotated[Path, typer.Argument(metavar="DIR", help="What the `study` stage wrote.")],
    sheets: Annotated[list[Path], typer.Argument(metavar="SHEET...", help="One for each person.")],
) -> None:
    """Score the returned sheets of a human study, and print the figures as CSV."""
    from heedful.order.study import score_answers
    from heedful.order.study_sheets import read_answers, read_key

    scores = score_answers(read_key(study), {str(path): read_answers(path) for path in sheets})
    typer.echo(scores.round(4).to_csv(index=False, lineterminator="\n"), nl=False)
