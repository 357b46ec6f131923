"""Row ids, and subsets that are the same for any copy of the data in any order."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol


class Identified(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def group_id(self) -> str: ...


def content_id(*content: object) -> str:
    """A 64-bit hash of JSON-serialisable content."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]


def distinct[Row: Identified](rows: Iterable[Row]) -> list[Row]:
    """One row for each id, sorted by id."""
    return sorted({row.id: row for row in rows}.values(), key=lambda row: row.id)


def lowest_groups(group_ids: Iterable[str], limit: int | None, skip: int = 0) -> set[str]:
    """Whole groups, lowest id first: pass over `skip` rows, then take until `limit` are in."""
    kept, skipped, taken = set(), 0, 0
    for group_id, size in sorted(Counter(group_ids).items()):
        if skipped < skip:
            skipped += size
        elif limit is None or taken < limit:
            kept.add(group_id)
            taken += size
    return kept


def subset[Row: Identified](rows: Sequence[Row], limit: int | None, skip: int = 0) -> list[Row]:
    """The rows of the `lowest_groups`, in their given order."""
    kept = lowest_groups((row.group_id for row in rows), limit, skip)
    return [row for row in rows if row.group_id in kept]


def without_leaks[Row: Identified](
    train: Iterable[Row], held_out: Iterable[Row], texts: Callable[[Row], Iterable[str]]
) -> list[Row]:
    """Training rows whose input is in no held-out row, ignoring case, spacing and punctuation."""

    def key(row: Row) -> str:
        return re.sub(r"\W+", "", "".join(texts(row)).casefold())

    seen = set(map(key, held_out))
    return [row for row in train if key(row) not in seen]
