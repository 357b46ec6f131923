"""A classifier's stored probabilities → per-example scores."""

from pathlib import Path

from heedful.order.acceptance import score_predictions
from heedful.order.rows import Prediction
from heedful.sources.parquet import read_metadata, read_rows, write_rows
from heedful.sources.scores import Score, Subject
from heedful.stages.run import Run


def main(run: Run, base: str, method: str | None = None) -> None:
    table, name = ("hardening", f"{base}-{method}") if method else ("acceptance", base)
    predictions = run.input(f"data/order/predictions/{name}")
    scores: list[Score] = []
    for each, settings in run.param("order.sets").items():
        path = predictions / f"{each}.parquet"
        precision = read_metadata(path)["precision"]
        subject = Subject(table, each, settings.split, base, method or "original", precision)
        for row, ratios in score_predictions(list(read_rows(path, Prediction))):
            scores += subject.scores(row, ratios)
    write_rows(Path(f"metrics/scores/{table}/{name}.parquet"), Score, scores)
