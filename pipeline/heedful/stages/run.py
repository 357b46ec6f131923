"""One run of one stage."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from heedful.runtime.processes import process_index
from heedful.runtime.scratch import digest, scratch_folder
from heedful.sources.identity import content_id

if TYPE_CHECKING:
    from heedful.runtime.device import Runtime

_SCRATCH = Path(".scratch")
_LIBRARIES = ("torch", "transformers", "tokenizers", "spacy")


@dataclass
class Run:
    """Hands a stage its params and inputs, and notes them: they decide what may be resumed."""

    name: str
    _params: Any
    _used: dict[str, Any] = field(default_factory=dict)

    def param(self, key: str) -> Any:
        """The validated value at a dotted key."""
        value = reduce(
            lambda parent, part: (
                parent[part] if isinstance(parent, dict) else getattr(parent, part)
            ),
            key.split("."),
            self._params,
        )
        self._used[key] = repr(value)
        return value

    def all_params(self) -> dict[str, Any]:
        """As plain data, with the defaults filled in."""
        return dict(self._params.model_dump(mode="json"))

    def input(self, path: str) -> Path:
        self._used[path] = Path(path)
        return Path(path)

    def note(self, message: str) -> None:
        print(f"{self.name}: {message}", file=sys.stderr)

    @contextmanager
    def scratch(self, runtime: "Runtime") -> Iterator[Path]:
        """A folder for unfinished work. Enter it after asking for every param and input."""
        used = {
            name: digest(value) if isinstance(value, Path) else value
            for name, value in self._used.items()
            if name != "runtime"
        }
        code = {
            name: digest(Path(module.__file__))
            for name, module in sorted(sys.modules.items())
            if name.startswith("heedful.") and module.__file__
        }
        key = content_id(used, code, list(map(version, _LIBRARIES)), runtime.arithmetic)
        if process_index():  # only the first process writes
            yield _SCRATCH / self.name / key
            return
        with scratch_folder(_SCRATCH / self.name, key) as folder:
            if any(folder.iterdir()):
                self.note("resuming unfinished work")
            yield folder
