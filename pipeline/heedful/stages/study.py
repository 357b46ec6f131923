"""The permutations that a classifier accepted → a blinded sheet for people to label."""

from collections import Counter
from pathlib import Path

from heedful.order.acceptance import outcomes
from heedful.order.rows import Permuted, Prediction
from heedful.order.study import GROUPS, draw_questions
from heedful.order.study_sheets import write_study
from heedful.sources.parquet import read_rows
from heedful.stages.run import Run


def main(run: Run, name: str) -> None:
    settings = run.param(f"order.studies.{name}")
    permuted = read_rows(run.input(f"data/order/permutations/{settings.set}.parquet"), Permuted)
    rows = {row.id: row for row in permuted}
    stored = run.input(f"data/order/predictions/{name}/{settings.set}.parquet")
    audited = [(rows[row.id], each) for row, each in outcomes(list(read_rows(stored, Prediction)))]
    questions = draw_questions(audited, settings.size, run.param("seed"))
    write_study(Path(f"data/order/studies/{name}"), questions)
    counts = Counter(question.group for question in questions)
    run.note(" and ".join(f"{counts[group]} from pairs {group}" for group in GROUPS.values()))
