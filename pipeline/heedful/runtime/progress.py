"""Progress on standard error."""

import sys
from typing import NoReturn

from tqdm import tqdm

from heedful.runtime.processes import process_index


def progress(description: str, total: int, unit: str, done: int = 0) -> tqdm[NoReturn]:
    """A live bar in a terminal, and an update every half minute in a log."""
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(
        disable=process_index() > 0,
        desc=description,
        total=total,
        initial=done,
        unit=unit,
        mininterval=interval,
        maxinterval=2 * interval + 10,
    )
