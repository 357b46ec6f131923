"""The largest row that is read. Each limit is checked before the work that it bounds."""

from heedful.errors import InputError

LIMITS = {
    "characters": 1_000_000,  # in one text, or in one list of sentences
    "sentences": 10_000,
    "highlights": 10_000,
    "turns": 1_000,  # each reply in a dialogue is an example that holds all the turns before it
}
ROW_SIZE = 16_000_000  # of a row as its file stores it, with escapes and the columns that go unused


def require_within(what: str, count: int, unit: str) -> None:
    if count > LIMITS[unit]:
        raise InputError(f"{what} has more than the limit of {LIMITS[unit]:,} {unit}; split it up")


def row_too_long(file: object) -> InputError:
    return InputError(
        f"{file} has a row of over {ROW_SIZE // 10**6} MB, and a text may have"
        f" {LIMITS['characters']:,} characters; split it up"
    )
