"""How the headline figures changed between two runs, and whether chance explains it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from heedful.reporting.headlines import headline_rows
from heedful.reporting.metrics import better
from heedful.reporting.paired import Difference, difference, in_common
from heedful.reporting.results import KEYS
from heedful.reporting.settings import Report
from heedful.reporting.stored import Stored


@dataclass(frozen=True)
class Change:
    dataset: str
    model: str
    method: str
    metric: str
    before: float  # both on the examples that the two runs share
    after: float
    low: float | None  # of the change; None if there are too few examples
    high: float | None
    tolerance: float
    n: int
    verdict: str


def changes(before: Stored, after: Stored, settings: Report) -> tuple[list[Change], list[str]]:
    """The figures that can be compared, and notes on all that makes the runs unlike."""
    old, new = (
        {
            tuple(getattr(row, key) for key in KEYS): row
            for row in headline_rows(each.figures).itertuples()
        }
        for each in (before, after)
    )
    notes = [_about("Vanished", [row for key, row in old.items() if key not in new])]
    notes.append(_about("New, with no base", [row for key, row in new.items() if key not in old]))
    gaps: list[tuple[Any, Difference]] = []
    unlike: dict[str, list[Any]] = {}
    for row in (row for key, row in new.items() if key in old):
        now, then = after.of(row), before.of(row)
        shared = in_common(now, then)
        if gap := difference(*shared):
            gaps.append((row, gap))
        for reason in _unlike(now, then, len(shared[0]), bool(gap)):
            unlike.setdefault(reason, []).append(row)
    notes += [_about(reason, rows) for reason, rows in unlike.items()]
    return [_judged(row, gap, len(gaps), settings) for row, gap in gaps], [*filter(None, notes)]


def _unlike(now: pd.DataFrame, then: pd.DataFrame, shared: int, compared: bool) -> list[str]:
    reasons = []
    if shared != len(now) or shared != len(then):
        reasons.append(
            f"The examples changed, from {len(then)} to {len(now)} with {shared} in common"
        )
    if (old := then.precision.iloc[0]) != (new := now.precision.iloc[0]):
        reasons.append(f"The precision changed from {old} to {new}")
    if not compared and (now.denominator.any() or then.denominator.any()):
        reasons.append("Not compared, since no shared example counts in both runs")
    return reasons


def _judged(row: Any, gap: Difference, tests: int, settings: Report) -> Change:
    tolerance = settings.tolerance(row.metric, gap.second)
    # Steering by random highlights is a control: it is not meant to do well.
    direction = 0 if row.method.endswith("-random") else better(row.metric)
    testable = gap.error < float("inf")
    if gap.value == 0:
        verdict = "same"
    elif not gap.sign(tests):
        verdict = "noise" if testable else "too few examples"
    elif abs(gap.value) <= tolerance:
        verdict = "within tolerance"
    else:
        verdict = ["regression", "changed", "improvement"][gap.sign(tests) * direction + 1]
    low, high = gap.interval(tests) if testable else (None, None)
    names = (row.dataset, row.model, row.method, row.metric)
    return Change(*names, gap.second, gap.first, low, high, tolerance, gap.groups, verdict)


def _about(reason: str, rows: list[Any]) -> str:
    metrics: dict[str, list[str]] = {}
    for row in rows:
        metrics.setdefault(f"{row.dataset} / {row.model} / {row.method}", []).append(row.metric)
    listed = "; ".join(f"{name} ({', '.join(each)})" for name, each in metrics.items())
    return f"{reason}: {listed}." if rows else ""
