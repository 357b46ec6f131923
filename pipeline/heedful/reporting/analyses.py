"""The results that are curves: the audit's analyses, and the strength of steering."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from heedful.reporting.cells import only, subjects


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


def dial(results: pd.DataFrame) -> pd.DataFrame:
    """Perplexity and swap accuracy on dev, for each way of steering at each strength tried."""
    rows = results[(results.table == "focus") & results.method.str.contains("@")]
    rows = only(rows, ["perplexity", "swap_accuracy"])
    return rows.assign(
        subject=rows.method.str.replace("@.*", "", regex=True),
        x=rows.method.str.replace(".*@", "", regex=True),
    )
