"""The analyses of the word-order audit, as curves and as a page of tables."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from heedful.report.cells import grid, left_out, subjects


@dataclass(frozen=True)
class Analysis:
    metric: str  # its points are the metrics `METRIC@X`
    title: str
    x: str
    y: str = "accepted share of permutations"


_BIN = " (lower edge)"
ANALYSES = [
    Analysis("omega_x", "The Ω_x curve", "x", "share of pairs with Pr above x"),
    Analysis("accepted_entropy", "Confidence", "the original's prediction", "entropy if accepted"),
    *(Analysis(f"by_bleu{n}", f"Local order: BLEU-{n}", f"BLEU-{n}{_BIN}") for n in (2, 3, 4)),
    Analysis("by_pos_ratio", "Part-of-speech mini-trees", f"permuted over original score{_BIN}"),
    Analysis("by_length", "Sentence length", f"tokens in a side{_BIN}"),
]


def curves(results: pd.DataFrame) -> Iterator[tuple[Analysis, pd.DataFrame]]:
    """Each analysis that has results, and its rows with a `subject` and an `x`, ordered by x."""
    for analysis in ANALYSES:
        rows = results[results.metric.str.startswith(f"{analysis.metric}@")]
        if not rows.empty:
            points = rows.assign(subject=subjects(rows), x=rows.metric.str.partition("@")[2])
            place = pd.to_numeric(points.x, errors="coerce")
            yield analysis, points.loc[points.assign(at=place).sort_values(["at", "x"]).index]


def analyses_page(results: pd.DataFrame, preset: str) -> str:
    lines = ["# Word-order analyses", "", f"Preset {preset}: value [95% interval] n=pairs."]
    for analysis, points in curves(results):
        lines += ["", f"## {analysis.title}", "", f"![{analysis.y}]({analysis.metric}.png)"]
        for dataset in points.sort_index().dataset.unique():
            table = grid(points[points.dataset == dataset], "subject", "x", with_n=True)
            table["left out"] = left_out(results, dataset)
            header = [[f"{dataset}; {analysis.x}", *table], ["---"] * (table.shape[1] + 1)]
            lines += ["", *(f"| {' | '.join(row)} |" for row in [*header, *table.itertuples()])]
    return "\n".join(lines) + "\n"
