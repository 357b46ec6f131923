"""Folders for unfinished work, which only the very same work may resume from."""

import hashlib
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


def digest(path: Path) -> str:
    """A hash of a file's content, or of a folder's visible files and their names."""
    if path.is_file():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    children = sorted(child for child in path.iterdir() if not child.name.startswith("."))
    listing = "".join(f"{child.name} {digest(child)}\n" for child in children)
    return hashlib.sha256(listing.encode()).hexdigest()


@contextmanager
def scratch_folder(home: Path, key: str) -> Iterator[Path]:
    """`home/key`, held under a lock. It is removed on success, and kept after a failure.

    Whatever else lies in `home` is work under another key, and is removed first.
    """
    home.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{home}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        # A stage outlives a `dvc` that was killed.
        print(f"Waiting for another process that holds {lock.lock_file}", file=sys.stderr)
        lock.acquire()
    try:
        for other in home.iterdir():
            if other.name != key:
                shutil.rmtree(other)
        (folder := home / key).mkdir(exist_ok=True)
        yield folder
        shutil.rmtree(folder)
    finally:
        lock.release()
