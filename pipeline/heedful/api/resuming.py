"""Where a call keeps its unfinished work, so that the same call resumes it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from platformdirs import user_cache_path

from heedful.errors import InputError
from heedful.models.pointer import Pointer
from heedful.runtime.contents import stamp
from heedful.runtime.scratch import scratch_folder, work_key


@contextmanager
def resuming(model: object, loaded: Any, output: Path | None, *given: object) -> Iterator[Path]:
    """A folder beside the output, or else in the user's cache. `given` is all else that counts.

    `loaded` is what was made of the caller's `model`. Only one given by name can be told from
    another, so the others get a folder that is not kept.
    """
    with ExitStack() as held:
        folder = None
        if isinstance(model, str | os.PathLike):
            pointer = Pointer.to(os.fspath(model))
            files = sorted(filter(Path.is_file, pointer.folder().iterdir()))
            weights = (pointer, [(each.name, stamp(each)) for each in files], loaded.fingerprint())
            folder = _kept(held, output, work_key(weights, loaded.runtime.arithmetic, given))
        yield folder or Path(held.enter_context(TemporaryDirectory()))


def _kept(held: ExitStack, output: Path | None, key: str) -> Path | None:
    if output:
        home = output.with_name(f".{output.name}.unfinished")
        try:
            return held.enter_context(scratch_folder(home, key, wait=False))
        except TimeoutError:
            raise InputError(
                f"another run is writing {output}; wait for it, or choose another output"
            ) from None
    # With nothing to write, neither a read-only home nor the same call running twice is a fault.
    with suppress(OSError):
        (cache := user_cache_path("heedful")).mkdir(0o700, parents=True, exist_ok=True)
        return held.enter_context(scratch_folder(cache / key, key, wait=False))
    return None
