"""Telling whether a file, or a folder's visible files, are still the same."""

import hashlib
from pathlib import Path


def digest(path: Path) -> str:
    """A hash of the content, and of the names within a folder."""
    if path.is_file():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    listing = "".join(f"{child.name} {digest(child)}\n" for child in _visible(path))
    return hashlib.sha256(listing.encode()).hexdigest()


def stamp(path: Path) -> object:
    """Sizes and times of change: instant for any size, but not the same for a copy."""
    if path.is_dir():
        return [(child.name, stamp(child)) for child in _visible(path)]
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else None


def _visible(folder: Path) -> list[Path]:
    return sorted(child for child in folder.iterdir() if not child.name.startswith("."))
