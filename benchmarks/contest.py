"""What every benchmark is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from heedful.runtime.device import Runtime
from heedful.runtime.settings import RuntimeSettings
from heedful.sources.files import read_file
from heedful.sources.formats import parse
from heedful.sources.settings import FileSource

GENERATOR = "facebook/bart-base"
CLASSIFIER = "cross-encoder/nli-MiniLM2-L6-H768"

# Rows → an answer that JSON can hold. In a contest with `held_out` rows, it prepares and returns
# the call to time, which returns a call that gives the answer.
Run = Callable[[list[Any]], Any]
# Loads a model, and returns the settings to try. The fastest counts.
Contender = Callable[[], Sequence[Run]]


@dataclass(frozen=True)
class Match:
    ours: str
    peers: tuple[str, ...]
    # Our answer and a peer's → whether they agree, and in what.
    check: Callable[[Any, Any], tuple[bool, str]]


@dataclass(frozen=True)
class Contest:
    rows: Callable[[Path], list[Any]]
    sizes: tuple[int, int]  # small and large
    contenders: dict[str, Contender]
    matches: list[Match]
    held_out: int = 0  # further rows at the end of each input


def read(path: Path, **source: Any) -> list[Any]:
    settings = FileSource(path=path, **source)
    return parse(str(path), read_file(settings), settings).rows


def runtime(precision: str = "auto") -> Runtime:
    return Runtime.pick(RuntimeSettings(precision=precision))
