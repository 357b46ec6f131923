"""Checking, before any work, that a result can be written and that it destroys nothing."""

import os
from pathlib import Path

from heedful.errors import InputError
from heedful.sources.export import writer_for


def output_file(path: str | Path, *inputs: object) -> Path:
    """It may replace an earlier result, but none of the `inputs`."""
    path = Path(path)
    writer_for(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder; give the output a file's name")
    for each in inputs if path.exists() else ():
        # Unlike `Path.exists`, this takes a text of any length.
        found = isinstance(each, str | os.PathLike) and os.access(each, os.F_OK)
        if found and any(map(Path(str(each)).samefile, (path, path.parent))):
            raise InputError(f"{path} is an input; choose another name for the output")
    return _writable(path)


def output_folder(path: str | Path) -> Path:
    path = Path(path)
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise InputError(f"{path} exists and is not empty; remove it, or choose a new folder")
    # A result is moved into place, and the root of a volume cannot be replaced.
    if os.path.ismount(path.resolve()):
        raise InputError(f"{path} is the root of a volume; choose a new folder inside it")
    return _writable(path)


def _writable(path: Path) -> Path:
    parent = next(each for each in path.resolve().parents if each.exists())
    if not (parent.is_dir() and os.access(parent, os.W_OK | os.X_OK)):
        raise InputError(f"cannot write {path}: {parent} is not a folder that you can write to")
    return path.resolve()
