"""Examples for the report, where a workspace's `data/` holds their text."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from heedful.focus.outputs import Output
from heedful.focus.ranking import Attribution
from heedful.order.acceptance import outcomes
from heedful.order.rows import Permuted, Prediction
from heedful.reporting.page import Panel, Passage
from heedful.reporting.samples import first_examples
from heedful.reporting.stored import Stored
from heedful.sources.examples import Example
from heedful.sources.parquet import read_rows

_SHOWN, _SEARCHED = 4, 200


def panels(stored: Stored, data: Path) -> list[Panel]:
    figures, found = stored.figures, list[Panel]()
    test = figures[figures.split == "test"]
    for task, rows in test[test.table.isin(["focus", "attribution"])].groupby("dataset"):
        if (file := data / f"focus/{task}/splits/test.parquet").is_file():
            examples, methods = list(read_rows(file, Example)), [*rows.method.unique()]
            found.append(_generations(task, examples, methods, data / f"focus/{task}/outputs"))
            found.append(_heat_maps(task, examples, methods, data / f"focus/{task}/attributions"))
    audited = figures.query("table == 'acceptance' and metric == 'omega_max'")
    bags = stored.params.get("order", {}).get("bags", {})
    for row in audited[~audited.model.isin([*bags])].drop_duplicates("model").itertuples():
        scrambles = [*islice(_scrambles(row.model, row.dataset, data / "order"), _SHOWN // 2)]
        title = f"Scrambles that {row.model} accepts, {row.dataset}"
        found.append(Panel("Word order", title, "It gives each the original's label.", scrambles))
    return [panel for panel in found if panel.examples]


def _generations(task: str, examples: list[Example], methods: list[str], folder: Path) -> Panel:
    texts: dict[str, dict[str, Passage]] = {}
    for file in filter(Path.is_file, (folder / method / "test.parquet" for method in methods)):
        for output in read_rows(file, Output):
            if output.generation is not None:
                texts.setdefault(output.id, {})[output.method] = [(output.generation, 0)]
    shown = [
        {"input": _highlighted(each), "reference": [(each.target, 0)], **texts[each.id]}
        for each in first_examples((each for each in examples if each.id in texts), _SHOWN)
    ]
    return Panel("Focus control", f"Generations, {task}", "Highlights are marked.", shown)


def _heat_maps(task: str, examples: list[Example], methods: list[str], folder: Path) -> Panel:
    scores: dict[str, dict[str, Attribution]] = {}
    for method in methods:
        if (file := folder / method / "test.parquet").is_file():
            for row in read_rows(file, Attribution):
                scores.setdefault(row.id, {})[method] = row
    shown = [
        {"target": [(each.target, 0)], "highlights": _highlighted(each)}
        | {
            method: [(f"{each.sentences[at]} ", shade) for at, shade in row.shades().items()]
            for method, row in scores[each.id].items()
        }
        for each in first_examples((each for each in examples if each.id in scores), _SHOWN // 2)
    ]
    note = "The darker a sentence, the more the target draws on it."
    return Panel("Focus control", f"Attribution, {task}", note, shown)


def _scrambles(model: str, dataset: str, folder: Path) -> Iterator[dict[str, Passage]]:
    files = (
        folder / f"permutations/{dataset}.parquet",
        folder / f"predictions/{model}/{dataset}.parquet",
    )
    if all(map(Path.is_file, files)):
        pairs = {row.id: row for row in islice(read_rows(files[0], Permuted), _SEARCHED)}
        for row, outcome in outcomes([*islice(read_rows(files[1], Prediction), _SEARCHED)]):
            if row.id in pairs and outcome.still_right:
                original, scrambled = outcome.example(pairs[row.id].texts(cue_free=False))
                yield {
                    "label": [(outcome.label, 0)],
                    "original": [(" / ".join(original), 0)],
                    "scrambled": [(" / ".join(scrambled), 0)],
                }


def _highlighted(example: Example) -> Passage:
    return [
        piece
        for at in range(len(example.sentences))
        for piece in (*example.pieces(at), (" ", False))
    ]
