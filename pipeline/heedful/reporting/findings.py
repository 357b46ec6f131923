"""The headline results, in sentences."""

from collections.abc import Iterator

import pandas as pd

from heedful.reporting.cells import subjects


def headline_findings(results: pd.DataFrame) -> Iterator[str]:
    known = results.dropna(subset="value")
    test = known[known.split == "test"]
    for task, rows in test[test.metric == "precision_at_1"].groupby("dataset", sort=False):
        values = rows.set_index("method").value
        yield (
            f"On {task}, {values.idxmax()} most often picks a sentence that was highlighted:"
            f" {values.max():.0%} of the time, against {values['random']:.0%} by chance"
            f" (n={rows.n.max()})."
        )
    for task, rows in test[test.metric == "swap_accuracy"].groupby("dataset", sort=False):
        steered = rows[(rows.method != "vanilla") & ~rows.method.str.endswith("-random")]
        shares = ", ".join(f"{row.value:.0%} with {row.method}" for row in steered.itertuples())
        yield (
            f"On {task}, a reference is likelier under its own highlights than under others:"
            f" {shares}, where ignoring them gives 50% (n={rows.n.max()})."
        )
    accepted = known[known.metric == "omega_max"]
    first = accepted.groupby("model").dataset.transform("first")
    for dataset, rows in accepted[accepted.dataset == first].groupby("dataset", sort=False):
        each = zip(rows.value, subjects(rows), rows.n, strict=True)
        shares = "; ".join(f"{value:.0%} for {name} (n={n})" for value, name, n in each)
        yield f"On {dataset}, pairs with a scramble that still gets the right label: {shares}."
