"""The tables of both papers, from stored scores."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from heedful.reporting.analyses import curves, dial
from heedful.reporting.cells import grid, left_out, only, span, subjects
from heedful.reporting.metrics import METRICS, better
from heedful.reporting.paired import shared_difference
from heedful.reporting.results import KEYS
from heedful.reporting.stored import Stored

_ACCEPTANCE = ["accuracy", "omega_max", "omega_rand", "p_c", "p_f"]
_HARDENING = ["accuracy_all", "abstained", "abstained_short", *_ACCEPTANCE[1:], "entropy"]
_QUALITY = ["perplexity", "perplexity_by_example", "rouge1", "rouge2", "rougeL", "bertscore"]
_CONTROL = ["swap_accuracy", "highlight_recall", "highlight_recall_non_lead"]
_BOLD = "Bold is better than every other row, by a paired test at 95%."


@dataclass(frozen=True)
class Table:
    name: str  # of its files
    section: str
    title: str
    caption: str
    cells: pd.DataFrame  # text, under row and column labels
    data: pd.DataFrame  # the same as numbers, one figure a row
    bold: set[tuple[str, str]] = field(default_factory=set)


def tables(stored: Stored) -> list[Table]:
    results = _with_references(stored)
    return [*_focus(stored, results), *_order(stored, results), *_analyses(stored, results)]


def _with_references(stored: Stored) -> pd.DataFrame:
    """Each figure with the paper's, and its standard deviation over seeds."""
    file = Path(__file__).with_name("published.csv")
    paper = pd.read_csv(file, comment="#").melt(["model", "dataset"], None, "metric", "published")
    results = stored.results.merge(paper.assign(table="acceptance"), how="left")
    if not stored.repeats:
        return results
    values = pd.concat([stored.results, *stored.repeats.values()]).groupby(KEYS).value
    spread = values.agg(seed_mean="mean", seed_sd="std").round(6).reset_index()
    return results.merge(spread, how="left")


def _focus(stored: Stored, results: pd.DataFrame) -> Iterator[Table]:
    test = results[results.split == "test"].assign(row=results.method, column=results.metric)
    kinds = [
        ("attribution", "attribution", "Attribution against the data's highlights", [*METRICS]),
        ("focus", "focus", "Focus control: quality", _QUALITY),
        ("focus", "control", "Focus control: following highlights", _CONTROL),
    ]
    for table, name, title, metrics in kinds:
        for (task, model), rows in only(test[test.table == table], metrics).groupby(
            ["dataset", "model"], sort=False
        ):
            note = "The paper found loo best, at about 0.62." * (name == "attribution")
            where = f"{title}, {task} (test), {model}"
            yield _table(stored, f"{name}-{task}", "Focus control", where, rows, note, metrics)
    if not (points := dial(results)).empty:
        rows = points.assign(row=points.dataset + ": " + points.method, column=points.metric)
        yield _table(stored, "dial", "Focus control", "Strength of steering (dev)", rows)


def _order(stored: Stored, results: pd.DataFrame) -> Iterator[Table]:
    named = results.assign(
        row=subjects(results), column=results.metric.str.removesuffix("_cue_free")
    )
    audited, hardened = (named[named.table == each] for each in ("acceptance", "hardening"))
    both = pd.concat([audited[audited.model.isin(hardened.model)], hardened])
    predicted = [*both.column[both.column.str.startswith("predicted_")].unique()]
    kinds = [
        ("acceptance", "Acceptance of permutations", audited, _ACCEPTANCE, ["accuracy"]),
        (
            "floor",
            "Acceptance over all examples",
            audited,
            ["accuracy_all", "p_c_all", "p_f_all"],
            [],
        ),
        ("hardening", "Hardening", both, _HARDENING, _HARDENING),
        ("predicted", "Labels given to permutations", both, predicted, []),
    ]
    for name, title, part, metrics, ranked in kinds:
        section = "Hardening" if part is both else "Word order"
        for suffix, words in [("", ""), ("_cue_free", ", cue-free")]:
            chosen = only(part, [metric + suffix for metric in metrics])
            for (dataset, split), rows in chosen.groupby(["dataset", "split"], sort=False):
                file, where = f"{name}{suffix}-{dataset}", f"{title}{words}, {dataset} ({split})"
                table = _table(stored, file, section, where, rows, ranked=ranked)
                table.cells["left out"] = left_out(results, dataset)
                table.cells.fillna("", inplace=True)
                yield table


def _analyses(stored: Stored, results: pd.DataFrame) -> Iterator[Table]:
    for analysis, points in curves(results):
        rows = points.assign(row=points.dataset + ": " + points.subject, column=points.x)
        note = f"Cells hold the {analysis.y}, by {analysis.x}."
        table = _table(stored, analysis.metric, "Analyses", analysis.title, rows, note, each_n=True)
        counts = [left_out(results, each).add_prefix(f"{each}: ") for each in rows.dataset.unique()]
        table.cells["left out"] = pd.concat(counts)
        yield table


def _table(
    stored: Stored,
    name: str,
    section: str,
    title: str,
    rows: pd.DataFrame,
    note: str = "",
    ranked: Any = (),
    *,
    each_n: bool = False,
) -> Table:
    """`rows` are results with a `row` and a `column` label. The `ranked` columns may get a best."""
    contested = rows[rows.column.isin(ranked)].groupby("column", sort=False)
    bold = {(best, column) for column, each in contested if (best := _best(stored, each))}
    cells = grid(rows, "row", "column", with_n=each_n)
    paper = rows.dropna(subset="published")
    for label, each in paper.groupby("row", sort=False):
        cells.loc[f"{label} (paper)"] = each.set_index("column").published.map("{:.3f}".format)
    order = [
        name for label in rows.sort_index().row.unique() for name in (label, f"{label} (paper)")
    ]
    cells = cells.reindex([name for name in order if name in cells.index]).fillna("")
    if not each_n:
        cells.loc["examples"] = rows.groupby("column").n.agg(span)
    seeds = f"± is the standard deviation over {len(stored.repeats) + 1} seeds." * bool(
        stored.repeats
    )
    source = f"{stored.origin} Brackets hold 95% intervals over examples."
    cited = "Rows marked (paper) are from Sinha et al. (2021)." * (not paper.empty)
    caption = " ".join(filter(None, [source, seeds, _BOLD * bool(bold), cited, note]))
    marked = [each in bold for each in zip(rows.row, rows.column, strict=True)]
    numbers = rows.filter(
        [*KEYS[1:], "value", "low", "high", "n", "published", "seed_mean", "seed_sd"]
    )
    data = numbers.assign(best=marked, preset=stored.preset)
    return Table(name, section, title, caption, cells, data, bold)


def _best(stored: Stored, column: pd.DataFrame) -> str | None:
    """The row that beats each of the others on the examples that the two share."""
    direction = better(column.metric.iloc[0])
    ranked = column.dropna(subset="value").sort_values("value", ascending=direction < 0)
    if not direction or len(ranked) < 2:
        return None
    first, *others = ranked.itertuples()
    gaps = (shared_difference(stored.of(first), stored.of(other)) for other in others)
    return first.row if all(gap and gap.sign() == direction for gap in gaps) else None
