"""The one inference loop."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING

from heedful.runtime.fan_out import fan_out
from heedful.runtime.progress import progress
from heedful.sources.parquet import read_rows, write_rows

if TYPE_CHECKING:
    from heedful.runtime.device import Runtime


_SHARDS_FOR_EACH_WORKER = 256  # held at once


@dataclass(frozen=True)
class Job[Row, Result]:
    """Work that can be done one shard of rows at a time."""

    name: str
    compute: Callable[[list[Row]], list[Result]]
    kind: type[Result]
    shard_size: int  # a kill loses one shard, so it should take two cores a minute or two at most


def run_job[Row, Result](
    job: Job[Row, Result], rows: Iterable[Row], total: int
) -> Iterator[Result]:
    """Stream the job's results, and keep nothing."""
    with progress(job.name, total, "row") as bar:
        for shard in _shards(job, rows):
            yield from job.compute(shard)
            bar.update(len(shard))


def run_shards[Row, Result](
    job: Job[Row, Result],
    rows: Iterable[Row],
    total: int,
    scratch: Path,
    runtime: Runtime | None = None,
) -> Iterator[Result]:
    """Stream the job's results, reusing the shards that an interrupted run left in `scratch`.

    The rows must come in a fixed order, and `scratch` must belong to these rows and this job.
    """

    def path(number: int) -> Path:
        return scratch / f"{number:06}.parquet"

    at_once = runtime.workers * _SHARDS_FOR_EACH_WORKER if runtime and runtime.workers else 1
    with progress(job.name, total, "row") as bar:
        for shards in map(dict, batched(enumerate(_shards(job, rows)), at_once, strict=False)):
            new = {number: each for number, each in shards.items() if not path(number).exists()}
            bar.update(sum(len(shards[number]) for number in shards.keys() - new))
            if runtime and runtime.workers and len(new) > 1:
                done = fan_out(job.compute, new, runtime.workers, runtime.device.type == "cuda")
            else:
                done = ((number, job.compute(each)) for number, each in new.items())
            for number, results in done:
                write_rows(path(number), job.kind, results)
                bar.update(len(new[number]))
            for number in shards:
                yield from read_rows(path(number), job.kind)


def _shards[Row, Result](job: Job[Row, Result], rows: Iterable[Row]) -> Iterator[list[Row]]:
    return map(list, batched(rows, job.shard_size, strict=False))
