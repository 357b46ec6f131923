"""What a run leaves under `metrics/`: all that tables and diffs are made from."""

import io
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow as pa

from heedful.errors import InputError, require_format
from heedful.reporting.results import KEYS, read_results, results_table
from heedful.sources.parquet import read_table
from heedful.sources.scores import Score

RECORD = "run/record.json"
FORMAT_VERSION = 1

Key = tuple[str, ...]  # values of `KEYS`


@dataclass(frozen=True)
class Stored:
    scores: pd.DataFrame  # with the fields of `Score`
    devices: list[str]
    record: dict[str, Any]  # `params`, `models`, `data`, and the names of the `scores` files
    repeats: dict[int, pd.DataFrame]  # the results table of each further seed

    @classmethod
    def read(cls, names: Iterable[str], content: Callable[[str], bytes]) -> Self | None:
        """From the files under `metrics/`, by their paths in it. None if there are no scores."""
        listed = sorted(names)
        # DVC leaves the scores of a removed model on disk, so the record says which ones count.
        every = [
            name for name in listed if name.startswith("scores/") and name.endswith(".parquet")
        ]
        try:
            record: Any = json.loads(content(RECORD)) if RECORD in listed else {"scores": every}
            require_format(f"metrics/{RECORD}", record.get("format_version", 1), FORMAT_VERSION)
            if missing := set(record["scores"]) - set(listed):
                raise InputError(
                    f"metrics/{min(missing)} is missing; run `dvc repro`, and commit it"
                )
        except json.JSONDecodeError as error:
            raise InputError(f"metrics/{RECORD} is damaged ({error}); run `dvc repro`") from None
        tables = [read_table(f"metrics/{each}", content(each), Score) for each in record["scores"]]
        if not tables:
            return None
        notes = [table.schema.metadata or {} for table in tables]
        seeds = record.get("params", {}).get("report", {}).get("more_seeds", [])
        files = {seed: f"run/seed-{seed}.csv" for seed in seeds}
        return cls(
            pa.concat_tables(tables).to_pandas(),
            sorted({each[b"device"].decode() for each in notes if b"device" in each}),
            record,
            {
                seed: read_results(io.BytesIO(content(at)))
                for seed, at in files.items()
                if at in listed
            },
        )

    @classmethod
    def in_folder(cls, metrics: Path) -> Self:
        names = (path.relative_to(metrics).as_posix() for path in metrics.rglob("*"))
        if not (found := cls.read(names, lambda name: (metrics / name).read_bytes())):
            raise InputError(f"{metrics} holds no scores; run `dvc repro` in a workspace first")
        return found

    @property
    def params(self) -> dict[str, Any]:
        return dict(self.record.get("params", {}))

    @property
    def preset(self) -> str:
        return str(self.params.get("preset", "not recorded"))

    @property
    def origin(self) -> str:
        """For a caption, so that nobody takes the demo for a replication."""
        demo = ": small models on model-written data, which replicate nothing"
        return f"Preset {self.preset}{demo * (self.preset == 'demo')}."

    @cached_property
    def results(self) -> pd.DataFrame:
        return results_table(self.scores)

    @cached_property
    def figures(self) -> pd.DataFrame:
        """The `KEYS` of each figure."""
        return self.scores[KEYS].drop_duplicates()

    def of(self, figure: Any) -> pd.DataFrame:
        """The scores behind a row of `figures` or `results`."""
        return self.scores.take(self._rows[tuple(getattr(figure, key) for key in KEYS)])

    @cached_property
    def _rows(self) -> dict[Key, Any]:
        return dict(self.scores.groupby(KEYS, sort=False).indices)
