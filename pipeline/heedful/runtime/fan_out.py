"""Shards computed by a pool of workers, through Ray Data."""

import os
import pickle
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from sys import stderr
from typing import Any

from heedful.errors import InputError


def fan_out(
    compute: Callable[[list[Any]], list[Any]],
    shards: Mapping[int, list[Any]],
    workers: int,
    gpu: bool,
) -> Iterator[tuple[int, list[Any]]]:
    """Each shard's number and results, as they finish. Each worker loads the model once.

    This joins the cluster in RAY_ADDRESS, or else starts one on this machine.
    """
    try:
        import ray.data
    except ImportError:
        raise InputError("`runtime.workers` needs Ray: pip install 'ray[data]'") from None
    if not ray.is_initialized():
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        with redirect_stdout(stderr):
            ray.init(include_dashboard=False, log_to_driver=False, logging_level="error")
    needed, has = ("GPU" if gpu else "CPU"), ray.cluster_resources()
    if has.get(needed, 0) < workers:
        raise InputError(
            f"`runtime.workers` is {workers}, but Ray has {has.get(needed, 0):g} {needed}s;"
            " lower it"
        )
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    cores = max(1, min(int(has["CPU"]) // workers, os.cpu_count() or 1))
    items = [{"number": number, "rows": pickle.dumps(rows)} for number, rows in shards.items()]
    done = ray.data.from_items(items, override_num_blocks=len(items)).map(
        _Worker,
        fn_constructor_args=[ray.cloudpickle.dumps(compute)],
        compute=ray.data.ActorPoolStrategy(size=min(workers, len(items))),
        num_cpus=1 if gpu else cores,
        num_gpus=int(gpu),
    )
    for item in done.iter_rows():
        if isinstance(results := pickle.loads(item["results"]), InputError):
            raise results
        yield int(item["number"]), results


class _Worker:
    """What it unpickles was pickled by `fan_out`, never read from a file."""

    def __init__(self, compute: bytes) -> None:
        self.compute = pickle.loads(compute)

    def __call__(self, item: dict[str, Any]) -> dict[str, Any]:
        try:
            results = self.compute(pickle.loads(item["rows"]))
        except InputError as error:  # Ray would bury its message in tracebacks
            results = error
        return {"number": item["number"], "results": pickle.dumps(results)}
