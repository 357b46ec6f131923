"""`heedful.permute`"""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

import pandas as pd

from heedful.api.labelled import Labelled
from heedful.api.outputs import output_file
from heedful.errors import InputError
from heedful.order.permutations import permute_pair
from heedful.order.settings import Permutations
from heedful.runtime.progress import progress
from heedful.sources.export import export
from heedful.sources.given import Data, Given, Reading
from heedful.sources.labels import parse_label, written_label
from heedful.sources.pairs import Pair

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PairRow:
    example_id: str
    permutation: int
    premise: str
    hypothesis: str
    label: str


@dataclass(frozen=True)
class TextRow:
    example_id: str
    permutation: int
    text: str
    label: str


def permute(
    data: Data,
    output: str | Path | None = None,
    *,
    permutations: int = 100,
    seed: int = 0,
    language: str | None = None,
    sides: str = "both",
    share: float = 1.0,
    **reading: Unpack[Reading],
) -> pd.DataFrame | None:
    """Scramble each text or pair as the audit does. With `output`, write the rows as they come."""
    path = None if output is None else output_file(output, data)
    labelled = Labelled.of(Given.read(data, **reading))
    settings = labelled.permutations(
        count=permutations, language=language, sides=sides, share=share
    )
    rows = _rows(labelled, settings, seed)
    if path is None:
        return pd.DataFrame(map(vars, rows))
    export(path, PairRow if labelled.sides[0][1] else TextRow, rows)
    return None


def _rows(labelled: Labelled, settings: Permutations, seed: int) -> Iterator[PairRow | TextRow]:
    given, pairs, kept = labelled.given, dict[str, Pair](), 0
    for record, sides, label in zip(given.records, labelled.sides, _labels(given), strict=True):
        pair = Pair.of(*sides, label)
        name = record.text("example_id") if "example_id" in given.source.columns else pair.id
        if pairs.setdefault(name, pair) != pair:
            raise record.error(f"another row has the id {name}; give each its own")
    with progress("permute", len(pairs), "row") as bar:
        for name, pair in pairs.items():
            _, *permuted = permute_pair(pair, settings, seed).texts(cue_free=False)
            kind = PairRow if pair.hypothesis else TextRow
            yield from (kind(name, at, *texts, pair.label) for at, texts in enumerate(permuted))  # type: ignore[call-arg]
            kept += bool(permuted)
            bar.update()
    if not kept:
        raise labelled.nothing_to_permute(settings)
    if skipped := len(given.records) - kept:
        _log.warning(
            "%d of %d rows were left out: too short, repeated or unlabelled",
            skipped,
            len(given.records),
        )


def _labels(given: Given) -> list[str | None]:
    """NLI labels in their usual spelling, and any others as they were written."""
    records = given.records
    if not given.has("label", "gold_label"):
        return [""] * len(records)
    try:
        return [parse_label(record, given.source) for record in records]
    except InputError:
        return [written_label(record, given.source) for record in records]
