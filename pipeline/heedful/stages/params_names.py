"""The names that a user chooses in params.yaml, and the checks on them."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import Field

# Keys become stage names, file names and words of a shell command.
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]


def unique(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"two {what} are named '{name}'; rename one")


def among(key: str, name: str, what: str, known: Collection[str]) -> None:
    if name not in known:
        raise ValueError(f"{key}: '{name}' must be among {what} ({', '.join(known) or 'none'})")
