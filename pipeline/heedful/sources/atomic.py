"""Writing that leaves either the whole result or what was there, even if the power fails."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

_PREFIX = ".partial-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a place to write a file or folder, which becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(path.parent)
    with (
        TemporaryDirectory(dir=path.parent, prefix=_PREFIX, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, "lock")),
    ):
        (draft := Path(folder, "new", path.name)).parent.mkdir()
        yield draft
        for file in filter(Path.is_file, draft.parent.rglob("*")):
            with file.open("rb+") as written:
                os.fsync(written)
        if path.is_dir():
            path.rename(Path(folder, "old"))
        draft.replace(path)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, "utf-8", newline="\n")


def _remove_abandoned(parent: Path) -> None:
    """A draft is begun under its lock, so one whose lock is free belongs to a killed process."""
    for draft in parent.glob(f"{_PREFIX}*/new"):
        with suppress(OSError), FileLock(draft.with_name("lock"), timeout=0):
            shutil.rmtree(draft.parent)
