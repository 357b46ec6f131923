"""The error that the user can fix, and how to tell when it is the machine that gave out."""

import re

_MEMORY = re.compile(
    r"MemoryError|out of memory|can(no|')t allocate memory|bad_alloc"
    r"|could not create a primitive$",  # oneDNN's words for it
    re.I,
)
_DISK = re.compile(r"no space left|quota exceeded|file too large|not enough (disk )?space", re.I)


class InputError(ValueError):
    """A fault in the user's params, data or model. The message says where, and what to do."""


def require_format(what: object, version: int, known: int) -> None:
    """Refuse something stored by a later release."""
    if version > known:
        raise InputError(f"{what} has format version {version}: upgrade heedful to read it")


def out_of_memory(error: BaseException) -> bool:
    return _says(error, _MEMORY)


def out_of_disk(error: BaseException) -> bool:
    return _says(error, _DISK)


def _says(error: BaseException | None, words: re.Pattern[str]) -> bool:
    """Native libraries have no type for these errors, and others wrap them in their own."""
    if error is None or isinstance(error, InputError):
        return False
    return bool(words.search(f"{type(error).__name__} {error}")) or _says(error.__cause__, words)
