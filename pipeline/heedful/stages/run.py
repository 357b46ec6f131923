"""One run of one stage."""

import sys
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

from heedful.runtime.contents import digest, stamp
from heedful.runtime.processes import process_index
from heedful.runtime.scratch import scratch_folder, work_key

if TYPE_CHECKING:
    from heedful.runtime.device import Runtime

_SCRATCH = Path(".scratch")


@dataclass
class Run:
    """Hands a stage its params and inputs, and notes them.

    They decide what may be resumed, and whether the result still stands when the stage ends.
    """

    name: str
    params: Any
    held: ExitStack  # is left once the result stands
    values: set[str] = field(default_factory=set)  # the keys that were read
    listed: set[str] = field(default_factory=set)  # those of which only the names were
    inputs: dict[Path, object] = field(default_factory=dict)  # each with its `stamp`

    def param(self, key: str) -> Any:
        """The validated value at a dotted key."""
        # Of the runtime, only the precision is a dependency.
        self.values.add("runtime.precision" if key == "runtime" else key)
        return value_at(self.params, key)

    def names(self, key: str) -> list[str]:
        """The entries of a section, without their settings."""
        self.listed.add(key)
        return list(value_at(self.params, key))

    def input(self, path: str | Path) -> Path:
        self.inputs.setdefault(Path(path), stamp(Path(path)))
        return Path(path)

    def note(self, message: str) -> None:
        print(f"{self.name}: {message}", file=sys.stderr)

    def scratch(self, runtime: Runtime) -> Path:
        """A folder for unfinished work. Ask for it after every param and input."""
        inputs = {str(path): digest(path) for path in self.inputs}
        key = work_key(self.read_from(self.params), inputs, runtime.arithmetic)
        if process_index():  # only the first process writes
            return _SCRATCH / self.name / key
        return self.held.enter_context(scratch_folder(_SCRATCH / self.name, key, wait=True))

    def read_from(self, params: Any) -> dict[str, object]:
        """What the stage would have got from these params."""
        names = {key: list(value_at(params, key) or ()) for key in sorted(self.listed)}
        return names | {key: value_at(params, key) for key in sorted(self.values)}


def value_at(params: Any, key: str) -> Any:
    """None if there is no such key."""
    return reduce(lambda parent, part: dict(parent or {}).get(part), key.split("."), params)
