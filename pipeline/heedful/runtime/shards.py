"""The one inference loop."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Generic, TypeVar

from heedful.runtime.progress import progress
from heedful.sources.parquet import read_rows, write_rows

Row = TypeVar("Row")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Job(Generic[Row, Result]):
    """Work that can be done one shard of rows at a time."""

    name: str
    compute: Callable[[list[Row]], list[Result]]
    kind: type[Result]
    shard_size: int


def run_shards(
    job: Job[Row, Result], rows: Iterable[Row], total: int, scratch: Path | None = None
) -> Iterator[Result]:
    """Stream the job's results, reusing the shards that an interrupted run left in `scratch`.

    The rows must come in a fixed order, and `scratch` must belong to these rows and this job.
    """
    remaining = iter(rows)
    with progress(job.name, total, "row") as bar:
        for number in count():
            if not (shard := list(islice(remaining, job.shard_size))):
                return
            if scratch is None:
                yield from job.compute(shard)
            else:
                if not (path := scratch / f"{number:06}.parquet").exists():
                    write_rows(path, job.kind, job.compute(shard))
                yield from read_rows(path, job.kind)
            bar.update(len(shard))
