"""A classifier's stored probabilities → per-example scores, for the metrics and the analyses."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from heedful.order.acceptance import outcomes, score_predictions
from heedful.order.analyses import analysis_ratios
from heedful.order.rows import Prediction, Trait
from heedful.sources.parquet import read_metadata, read_rows, write_rows
from heedful.sources.scores import Score, Subject
from heedful.stages.run import Run


def main(run: Run, base: str, method: str | None = None) -> None:
    table, name = ("hardening", f"{base}-{method}") if method else ("acceptance", base)
    folder = run.input(f"data/order/predictions/{name}")

    def scores(each: str) -> Iterator[Score]:
        settings, path = run.param(f"order.sets.{each}"), folder / f"{each}.parquet"
        precision = read_metadata(path)["precision"]
        subject = Subject(table, each, settings.split, base, method or "original", precision)
        predictions, traits = list(read_rows(path, Prediction)), _traits(run, each)
        for row, ratios in score_predictions(predictions, permuted=settings.permutations.count > 0):
            yield from subject.scores(row, ratios)
        for row, outcome in outcomes(predictions):
            if outcome.predicted.size:
                yield from subject.scores(row, analysis_ratios(outcome, traits[row.id]))

    rows = (score for each in run.names(f"order.classifiers.{base}.sets") for score in scores(each))
    device = {"device": read_metadata(min(folder.glob("*.parquet")))["device"]}
    write_rows(Path(f"metrics/scores/{table}/{name}.parquet"), Score, rows, device)


def _traits(run: Run, name: str) -> dict[str, list[Trait]]:
    by_pair = defaultdict(list)
    for kind in ["overlap", "mini_trees"] if name in run.names("order.mini_trees") else ["overlap"]:
        for trait in read_rows(run.input(f"data/order/traits/{name}/{kind}.parquet"), Trait):
            by_pair[trait.id].append(trait)
    return by_pair
