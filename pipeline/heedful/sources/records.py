"""A row as it was read, with typed access that names the row in every error."""

import json
import re
import unicodedata
from ast import literal_eval
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from heedful.errors import InputError
from heedful.sources.limits import require_within

_SURROGATE = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A column's name without the case and spacing that people vary."""
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def clean(text: str) -> str:
    """Half of a surrogate pair, as a JSON file cut in mid-emoji has, is no text to a tokenizer."""
    return unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", text)).strip()


def with_label_names(row: Mapping[str, Any], names: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """`names` are the table's own for the integers in some of its columns. -1 becomes None."""
    named = {column: dict(enumerate(each)).get(row[column]) for column, each in names.items()}
    return {**row, **named}


@dataclass(frozen=True)
class Record:
    place: str
    fields: Mapping[str, Any]

    @classmethod
    def of(cls, place: str, row: object, columns: Mapping[str, str]) -> Record:
        """Normalise the row's column names; `columns` maps our names to the table's."""
        if not isinstance(row, Mapping):
            raise InputError(f"{place}: expected an object with named fields, found {row!r:.60}")
        record = cls(place, {column_key(str(name)): value for name, value in row.items()})
        renamed = {ours: record.get(column_key(theirs)) for ours, theirs in columns.items()}
        return cls(place, {**record.fields, **renamed})

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")

    def require_within(self, name: str, count: int, unit: str) -> None:
        require_within(f"{self.place}: '{name}'", count, unit)

    def get(self, *names: str) -> Any:
        """The value under the first of `names` that the row has."""
        for name in names:
            if name in self.fields:
                return self.fields[name]
        raise self.error(
            f"no column '{names[0]}' among {', '.join(self.fields):.200}; name yours under"
            f" `columns`, as in --column {names[0]}=NAME"
        )

    def text(self, *names: str) -> str:
        value = self.get(*names)
        if isinstance(value, list | dict):
            raise self.error(f"'{names[0]}' must be text, not {value!r:.60}")
        self.require_within(names[0], len(str(value)), "characters")
        # A table library writes NaN for a missing value, and NaN differs from itself.
        if value is None or value != value or not (text := clean(str(value))):
            raise self.error(f"'{names[0]}' is empty; fill it in or remove the row")
        return text

    def listed(self, *names: str) -> Any:
        """As `get`, for a list. A cell of text holds one as JSON or Python writes it."""
        value = self.get(*names)
        if isinstance(value, str):
            self.require_within(names[0], len(value), "characters")
            for read in (json.loads, literal_eval):
                with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                    # numpy prints a list without commas, and Python would join its texts into one.
                    if read is json.loads or not re.search(r"""['"]\s+['"]""", value):
                        value = read(value.strip() or "[]")
                        break
        value = value.tolist() if hasattr(value, "tolist") else value
        return [] if value is None else list(value) if isinstance(value, tuple) else value

    def texts(self, *names: str) -> tuple[str, ...]:
        values = self.listed(*names)
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            raise self.error(f"'{names[0]}' must be a list of texts, not {values!r:.60}")
        self.require_within(names[0], len(values), "sentences")
        self.require_within(names[0], sum(map(len, values)), "characters")
        return tuple(map(clean, values))

    def indices(self, name: str, into: Sequence[str]) -> tuple[int, ...]:
        """Distinct, sorted 0-based positions in `into`; none if the value is null."""
        values = self.listed(name)
        values = [values] if isinstance(values, int | float) else values
        if not isinstance(values, list) or not all(
            type(each) is not bool and each in range(len(into)) for each in values
        ):
            raise self.error(
                f"'{name}' must be a list of numbers from 0 to {len(into) - 1}, not {values!r:.60}"
            )
        return tuple(sorted(set(map(int, values))))
