"""Runs each contender in a process of its own, one after another, and prints a Markdown table."""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import audit, labels, search, training
from benchmarks.rates import rates
from heedful.runtime.memory import keep_freed_memory

CONTESTS = {
    "labels-dialogue": labels.DIALOGUE,
    "labels-news": labels.NEWS,
    "beam-search": search.NEWS,
    "audit": audit.MNLI,
    "finetune": training.FINETUNE,
    "train-focus": training.FOCUS,
    "harden": training.HARDEN,
}


@dataclass(frozen=True)
class Result:
    seconds: list[float]  # for each size
    answer: Any  # on the largest
    gibibytes: float


def measure(name: str, who: str, data: Path) -> Result:
    """Loading is not timed, nor a first run on other rows."""
    contest, tuned = CONTESTS[name], not who.endswith("docs")
    if tuned:
        keep_freed_memory()
    rows, runs = contest.rows(data), contest.contenders[who]()
    # A peer at its best has several tries, one for each setting.
    runs = [*runs] * (2 if tuned and len(runs) == 1 and not contest.held_out else 1)

    def timed(run: Any, some: list[Any]) -> tuple[float, Any]:
        work = run(some) if contest.held_out else partial(run, some)
        start = time.perf_counter()
        answer = work()
        return time.perf_counter() - start, answer() if contest.held_out else answer

    with redirect_stdout(sys.stderr):
        timed(runs[0], rows[-1 - contest.held_out :])
        fastest = [
            min((timed(run, rows[: size + contest.held_out]) for run in runs), key=lambda x: x[0])
            for size in contest.sizes
        ]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    unit = 2**30 if sys.platform == "darwin" else 2**20
    return Result([seconds for seconds, _ in fastest], fastest[-1][1], peak / unit)


def apart(*call: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(*call).result()


def lines(name: str, data: Path) -> Iterator[tuple[bool, str]]:
    contest = CONTESTS[name]
    results = {who: apart(measure, name, who, data) for who in contest.contenders}
    for match in contest.matches:
        for peer in match.peers:
            ours, theirs = results[match.ours], results[peer]
            agrees, how = match.check(ours.answer, theirs.answer)
            ratios = [b / a for a, b in zip(ours.seconds, theirs.seconds, strict=True)]
            cells = [
                f"{name}: {match.ours}".removesuffix(": ours"),
                peer,
                *(
                    f"{ratio:.1f}x ({size})"
                    for ratio, size in zip(ratios, contest.sizes, strict=True)
                ),
                f"{ours.seconds[-1]:.1f} / {theirs.seconds[-1]:.1f}",
                f"{ours.gibibytes:.1f} / {theirs.gibibytes:.1f}",
                how if agrees else f"**differ**: {how}",
            ]
            yield agrees, f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the public data, laid out as docs/data.md says")
    parser.add_argument("--only", nargs="+", choices=[*CONTESTS, "rates"])
    given = parser.parse_args()
    chosen, agreed = given.only or [*CONTESTS, "rates"], True
    print("| job | peer | small (rows) | large (rows) | seconds, large | peak GiB | answers |")
    print("| --- " * 7 + "|")
    for name in filter(CONTESTS.__contains__, chosen):
        for agrees, line in lines(name, given.data):
            agreed &= agrees
            print(line, flush=True)
    if "rates" in chosen:
        print("", *apart(rates, given.data), sep="\n")
    raise SystemExit(0 if agreed else 1)
