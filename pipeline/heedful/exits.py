"""How a command or a stage ends when it fails: with one message that says what to do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from heedful.errors import InputError, out_of_disk, out_of_memory

_AGAIN = "run the same command again, which resumes any long work"


@contextmanager
def explained() -> Iterator[None]:
    """The status is 2 for bad input, 1 if the machine is at fault, and 130 after Ctrl-C."""
    try:
        yield
    except InputError as error:
        _exit(2, str(error))
    except KeyboardInterrupt:
        _exit(130, f"interrupted; {_AGAIN}")
    except Exception as error:
        if out_of_disk(error):
            _exit(1, f"the disk is full; free some space and {_AGAIN}")
        if out_of_memory(error):
            _exit(1, "there is too little memory; free some, or use a smaller model or fewer rows")
        if isinstance(error, PermissionError):
            _exit(1, f"{error}; work in a folder that you can read and write")
        raise


def _exit(status: int, message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    raise SystemExit(status) from None
