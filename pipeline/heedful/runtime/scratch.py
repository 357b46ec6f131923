"""Folders for unfinished work, which only the very same work may resume from."""

import hashlib
import logging
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

from heedful.runtime.contents import digest

_log = logging.getLogger(__name__)

_LIBRARIES = ("torch", "transformers", "tokenizers", "spacy", "rjieba", "numpy")
_LOCK = "lock"


def loaded_code() -> list[Path]:
    """The files of this package that the process has imported."""
    modules = (module for name, module in sys.modules.copy().items() if name.startswith("heedful."))
    return sorted(Path(module.__file__) for module in modules if module.__file__)


def work_key(*given: object) -> str:
    """A hash of the code, the libraries and the `repr` of all that the work is given."""
    parts = (given, list(map(digest, loaded_code())), list(map(version, _LIBRARIES)))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@contextmanager
def scratch_folder(home: Path, key: str, *, wait: bool) -> Iterator[Path]:
    """`home/key`, which is removed on success and kept after a failure.

    Work under another key is removed first. If another process holds `home`, this one will `wait`
    or raise `TimeoutError`.
    """
    home.mkdir(parents=True, exist_ok=True)
    lock, folder = FileLock(home / _LOCK), home / key
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise
        _log.warning("Waiting for another process that holds %s", lock.lock_file)
        lock.acquire()
    try:
        for other in home.iterdir():
            if other.name not in (key, _LOCK):
                shutil.rmtree(other)
        folder.mkdir(exist_ok=True)
        if _holds_work(folder):
            _log.warning("Resuming the unfinished work in %s", home)
        yield folder
        shutil.rmtree(folder)
    finally:
        if not _holds_work(folder):
            shutil.rmtree(home, ignore_errors=True)
        lock.release()


def _holds_work(folder: Path) -> bool:
    return any(map(Path.is_file, folder.rglob("*")))
