"""The error that the user can fix, and how a front reports it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A fault in the user's params, data or model. The message says where, and what to do."""


def require_format(what: object, version: int, known: int) -> None:
    """Refuse something stored by a later release."""
    if version > known:
        raise InputError(f"{what} has format version {version}: upgrade heedful to read it")


@contextmanager
def exit_on_input_error() -> Iterator[None]:
    """Turn an `InputError` into one message on standard error and exit status 2."""
    try:
        yield
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        raise SystemExit(2) from None
