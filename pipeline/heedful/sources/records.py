"""A row as it was read, with typed access that names the row in every error."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from heedful.errors import InputError


@cache
def column_key(name: str) -> str:
    """A column's name without the case and spacing that people vary."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip()


@dataclass(frozen=True)
class Record:
    place: str
    fields: Mapping[str, Any]

    @classmethod
    def of(cls, place: str, row: object, columns: Mapping[str, str]) -> "Record":
        """Normalise the row's column names; `columns` maps our names to the table's."""
        if not isinstance(row, Mapping):
            raise InputError(f"{place}: expected an object with named fields, found {row!r:.60}")
        record = cls(place, {column_key(str(name)): value for name, value in row.items()})
        renamed = {ours: record.get(column_key(theirs)) for ours, theirs in columns.items()}
        return cls(place, {**record.fields, **renamed})

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")

    def get(self, *names: str) -> Any:
        """The value under the first of `names` that the row has."""
        for name in names:
            if name in self.fields:
                return self.fields[name]
        raise self.error(
            f"no column '{names[0]}' among {', '.join(self.fields)}; name yours under `columns`"
        )

    def text(self, *names: str) -> str:
        value = self.get(*names)
        if isinstance(value, list | dict):
            raise self.error(f"'{names[0]}' must be text, not {value!r:.60}")
        if value is None or not (text := clean(str(value))):
            raise self.error(f"'{names[0]}' is empty; fill it in or remove the row")
        return text

    def texts(self, *names: str) -> tuple[str, ...]:
        values = self.get(*names)
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            raise self.error(f"'{names[0]}' must be a list of texts, not {values!r:.60}")
        return tuple(map(clean, values))

    def indices(self, name: str, into: Sequence[str]) -> tuple[int, ...]:
        """Distinct, sorted 0-based positions in `into`; none if the value is null."""
        values = [] if self.get(name) is None else self.get(name)
        if not isinstance(values, list) or not all(
            type(each) is not bool and each in range(len(into)) for each in values
        ):
            raise self.error(
                f"'{name}' must be a list of numbers from 0 to {len(into) - 1}, not {values!r:.60}"
            )
        return tuple(sorted(set(map(int, values))))
